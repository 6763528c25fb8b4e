using System;
using System.Collections.Generic;
using System.Collections;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("UnityTests")]

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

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
        /// <summary>The button that is pressed: 0 agrees, 1 cancels and 2 is the alternative.</summary>
        internal static int Answer { get; set; }

        internal static string Question { get; set; }

        public static bool DisplayDialog(string title, string message, string ok, string cancel) =>
            DisplayDialogComplex(title, message, ok, cancel, null) != 1;

        public static int DisplayDialogComplex(string title, string message, string ok, string cancel, string alt)
        {
            Question = message;
            return Answer;
        }

        public static bool DisplayCancelableProgressBar(string title, string info, float progress) => Answer == 1;

        public static void ClearProgressBar()
        {
        }

        public static void SetDirty(Object target)
        {
        }

        public static bool IsPersistent(Object target) => AssetDatabase.Find(target) != null;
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

    public class Undo
    {
        public static T AddComponent<T>(GameObject gameObject) where T : Component => gameObject.AddComponent<T>();
        public static void DestroyObjectImmediate(Object objectToUndo) => Object.DestroyImmediate(objectToUndo);

        public static void RecordObject(Object objectToUndo, string name)
        {
        }
    }

    public static class TypeCache
    {
        public static TypeCollection GetTypesDerivedFrom<T>() => new TypeCollection
        {
            Types = AppDomain.CurrentDomain.GetAssemblies().Where(assembly => !assembly.FullName.StartsWith("System"))
                .SelectMany(assembly => assembly.GetTypes()).Where(type => type.IsSubclassOf(typeof(T))),
        };

        public struct TypeCollection : IEnumerable<Type>
        {
            internal IEnumerable<Type> Types;

            IEnumerator<Type> IEnumerable<Type>.GetEnumerator() => Types.GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => Types.GetEnumerator();
        }
    }

    public struct EditorCurveBinding
    {
        public Type type { get; set; }
    }

    public class AnimationUtility
    {
        public static EditorCurveBinding[] GetCurveBindings(AnimationClip clip) =>
            Array.ConvertAll(clip.Animated, type => new EditorCurveBinding { type = type });
    }

    public enum MessageType { Info = 1, Warning = 2 }

    public class CustomEditor : Attribute
    {
        internal readonly Type Inspected;

        public CustomEditor(Type inspectedType, bool editorForChildClasses) => Inspected = inspectedType;
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    public class Editor : ScriptableObject
    {
        public Object[] targets { get; internal set; }

        public bool DrawDefaultInspector() => false;
        public virtual void OnInspectorGUI() => DrawDefaultInspector();
    }

    public sealed class EditorGUILayout
    {
        internal static readonly List<string> Boxes = new List<string>();

        public static void HelpBox(string message, MessageType type) => Boxes.Add(message);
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
