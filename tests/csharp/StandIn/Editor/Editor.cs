using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("UnityTests")]

// Prefabs are plain hierarchies in no scene: instances, variants and overrides are not modelled.
namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public enum SerializedPropertyType { Generic = -1, ObjectReference = 5 }

    public class InitializeOnLoadMethodAttribute : Attribute
    {
    }

    public sealed class MenuItem : Attribute
    {
        internal readonly string Path;

        public MenuItem(string itemName) => Path = itemName;
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        internal static void Raise(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok, string cancel) => true;
    }

    public sealed class Handles
    {
        internal static readonly List<(Vector3 position, string text)> Labels = new List<(Vector3, string)>();

        public static void Label(Vector3 position, string text) => Labels.Add((position, text));
    }

    public class MeshUtility
    {
        public static Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new Mesh.MeshDataArray(mesh);
    }

    public sealed class Selection
    {
        public static Object[] objects { get; set; } = new Object[0];
    }

    public class EditorBuildSettingsScene
    {
        public string path { get; set; }
        public bool enabled { get; set; }
    }

    public class EditorBuildSettings
    {
        public static EditorBuildSettingsScene[] scenes { get; set; } = new EditorBuildSettingsScene[0];
    }

    public struct BuildPlayerOptions
    {
        public string[] scenes { get; set; }
    }

    public sealed class AssetDatabase
    {
        internal static readonly Dictionary<string, GameObject> Prefabs = new Dictionary<string, GameObject>();

        public static string[] FindAssets(string filter, string[] searchInFolders) => Prefabs.Keys.ToArray();
        public static string GUIDToAssetPath(string guid) => guid;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Prefabs[assetPath] as T;
        public static string GetAssetPath(Object assetObject) => $"Assets/{assetObject.GetHashCode()}.fbx";
        public static string[] GetDependencies(string pathName) => new[] { pathName };

        public static void Refresh()
        {
        }
    }

    public sealed class PrefabUtility
    {
        public static GameObject LoadPrefabContents(string assetPath) =>
            Cloner.Clone(AssetDatabase.Prefabs[assetPath], default);
        public static void UnloadPrefabContents(GameObject contentsRoot) => Object.DestroyImmediate(contentsRoot);

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            if (AssetDatabase.Prefabs.TryGetValue(assetPath, out GameObject old))
                Object.DestroyImmediate(old);
            return AssetDatabase.Prefabs[assetPath] = Cloner.Clone(instanceRoot, default);
        }

        public static void RecordPrefabInstancePropertyModifications(Object targetObject)
        {
        }
    }

    public class Undo
    {
        public static T AddComponent<T>(GameObject gameObject) where T : Component => gameObject.AddComponent<T>();
        public static void DestroyObjectImmediate(Object objectToUndo) => Object.DestroyImmediate(objectToUndo);

        public static void RecordObject(Object objectToUndo, string name)
        {
        }
    }

    public class SerializedObject : IDisposable
    {
        internal readonly Component Target;
        internal readonly FieldInfo[] Fields;
        internal Action Pending;

        public SerializedObject(Object obj) => Fields = Cloner.SerializedFields(Target = (Component)obj).ToArray();

        public SerializedProperty GetIterator() => new SerializedProperty(this, -1);
        public SerializedProperty FindProperty(string propertyPath) =>
            new SerializedProperty(this, Array.FindIndex(Fields, f => f.Name == propertyPath));

        public bool ApplyModifiedProperties()
        {
            Pending?.Invoke();
            return Pending != null;
        }

        public void Dispose() => Pending = null;
    }

    public class SerializedProperty
    {
        readonly SerializedObject owner;
        int index;

        internal SerializedProperty(SerializedObject owner, int index) => (this.owner, this.index) = (owner, index);

        public string propertyPath => Field.Name;
        public string type => $"PPtr<${Field.FieldType.Name}>";

        public SerializedPropertyType propertyType =>
            typeof(Object).IsAssignableFrom(Field.FieldType)
                ? SerializedPropertyType.ObjectReference : SerializedPropertyType.Generic;

        public Object objectReferenceValue
        {
            get => (Object)Field.GetValue(owner.Target);
            set => owner.Pending += () => Field.SetValue(owner.Target, value);
        }

        FieldInfo Field => owner.Fields[index];

        public bool NextVisible(bool enterChildren) => ++index < owner.Fields.Length;
    }
}

namespace UnityEditor.Build
{
    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message)
        {
        }
    }

    public sealed class BuildPlayerContext
    {
        internal BuildPlayerContext(string[] scenes) => BuildPlayerOptions = new BuildPlayerOptions { scenes = scenes };

        public BuildPlayerOptions BuildPlayerOptions { get; }
    }

    public abstract class BuildPlayerProcessor
    {
        public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
    }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive }

    public sealed class EditorSceneManager
    {
        /// <summary>Each scene file, as the code that makes its root.</summary>
        internal static readonly Dictionary<string, Func<GameObject>> Files =
            new Dictionary<string, Func<GameObject>>();

        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            Scene scene = SceneManager.CreateScene(scenePath, default);
            SceneManager.MoveGameObjectToScene(Files[scenePath](), scene);
            return scene;
        }

        public static bool CloseScene(Scene scene, bool removeScene) => SceneManager.UnloadSceneAsync(scene) != null;
    }
}
