using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

// A prefab or a saved scene is a hierarchy in no scene. An instance's value is an override if it differs from its
// prefab's.
namespace UnityEditor
{
    public sealed class AssetDatabase
    {
        /// <summary>A scene's roots, a prefab's root, or any other asset.</summary>
        internal static readonly Dictionary<string, Object[]> Files = new Dictionary<string, Object[]>();

        internal static readonly HashSet<string> Locked = new HashSet<string>(), Unsavable = new HashSet<string>();

        public static string[] FindAssets(string filter, string[] searchInFolders)
        {
            string ending = filter switch
            {
                "t:Prefab" or "t:GameObject" => ".prefab",
                "t:Scene" => ".unity",
                "t:ScriptableObject" => ".asset",
                "t:AnimationClip" => ".anim",
                _ => "",
            };
            return Files.Keys.Where(path => path.EndsWith(ending) && searchInFolders.Any(path.StartsWith)).ToArray();
        }

        public static string GUIDToAssetPath(string guid) => guid;
        public static string AssetPathToGUID(string path) => Hash128.Compute(path).ToString();
        public static Object[] LoadAllAssetsAtPath(string assetPath) => Files[assetPath];
        public static bool IsOpenForEdit(string assetOrMetaFilePath) => !Locked.Contains(assetOrMetaFilePath);
        public static string[] GetDependencies(string pathName) => GetDependencies(new[] { pathName });

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            Files.GetValueOrDefault(assetPath)?[0] as T;

        public static string GetAssetPath(Object assetObject) =>
            Find(assetObject) ?? (assetObject is Mesh ? $"Assets/{assetObject.GetHashCode()}.fbx" : "");

        public static string[] GetDependencies(string[] pathNames)
        {
            string[] found = pathNames.Union(
                from item in pathNames.Where(Files.ContainsKey).SelectMany(path => Files[path])
                from holder in item is GameObject root ? root.GetComponentsInChildren<Object>(true) : new[] { item }
                from used in Cloner.SerializedFields(holder).Select(it => it.GetValue(holder)).Append(holder.Source)
                where used as Object != null && Find((Object)used) != null
                select Find((Object)used)).ToArray();
            return found.Length > pathNames.Distinct().Count() ? GetDependencies(found) : found;
        }

        public static void CreateAsset(Object asset, string path) => Files[path] = new[] { asset };

        public static string GenerateUniqueAssetPath(string path) =>
            Files.ContainsKey(path) ? GenerateUniqueAssetPath(path.Insert(path.LastIndexOf('.'), " 1")) : path;

        public static bool DeleteAsset(string path)
        {
            bool exists = File.Exists(path);
            if (exists)
                File.Delete(path);
            return exists;
        }

        public static void SaveAssetIfDirty(Object obj)
        {
        }

        public static void ImportAsset(string path)
        {
        }

        public static void Refresh()
        {
        }

        internal static string Find(Object item)
        {
            item = item is Component component ? component.gameObject : item;
            while (item is GameObject child && child.transform.parent != null)
                item = child.transform.parent.gameObject;
            return Files.Keys.FirstOrDefault(path => Files[path].Contains(item));
        }
    }

    public sealed class PrefabUtility
    {
        // For the prefab that is loaded: each copy's original.
        static Dictionary<Object, Object> originals = new Dictionary<Object, Object>();

        public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject)
            where TObject : Object => (TObject)componentOrGameObject.Source;

        public static Object InstantiatePrefab(Object assetComponentOrGameObject)
        {
            var copies = Cloner.Clone(new[] { (GameObject)assetComponentOrGameObject }, SceneManager.Main);
            foreach ((Object original, Object copy) in copies)
                copy.Source = original;
            return copies[assetComponentOrGameObject];
        }

        public static GameObject LoadPrefabContents(string assetPath)
        {
            var root = AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
            Dictionary<Object, Object> copies = Cloner.Clone(new[] { root }, default);
            originals = copies.ToDictionary(pair => pair.Value, pair => pair.Key);
            return (GameObject)copies[root];
        }

        public static void UnloadPrefabContents(GameObject contentsRoot) => Object.DestroyImmediate(contentsRoot);

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) =>
            SaveAsPrefabAsset(instanceRoot, assetPath, out _);

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            if (!(success = !AssetDatabase.Unsavable.Contains(assetPath)))
                return null;
            if (originals.ContainsKey(instanceRoot))
                Merge(instanceRoot);
            else
                AssetDatabase.Files[assetPath] = new Object[] { Cloner.Clone(instanceRoot, default) };
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }

        public static void RecordPrefabInstancePropertyModifications(Object targetObject)
        {
        }

        // The prefab keeps its objects, so references to them hold.
        static void Merge(GameObject contents)
        {
            foreach (Object copy in originals.Keys.Where(copy => copy == null))
                Remove(originals[copy]);
            Component[] copies = contents.GetComponentsInChildren<Component>(true);
            foreach (Component copy in copies.Where(copy => !originals.ContainsKey(copy)))
                originals[copy] = Add((GameObject)originals[copy.gameObject], copy, null);
            foreach (Component copy in copies)
            {
                (copy as ISerializationCallbackReceiver)?.OnBeforeSerialize();
                foreach (FieldInfo field in Cloner.SerializedFields(copy))
                    Set(originals[copy], field, Cloner.Remap(field.GetValue(copy), originals));
            }
        }

        static Object[] Heirs(Object source) => Engine.Objects.SelectMany(o => o.Components.Append<Object>(o))
            .Where(item => ReferenceEquals(item.Source, source)).ToArray();

        static void Remove(Object component)
        {
            foreach (Object heir in Heirs(component))
                Remove(heir);
            Object.DestroyImmediate(component);
        }

        static Component Add(GameObject owner, Component like, Component source)
        {
            Component added = owner.Add(like.GetType());
            added.Source = source;
            foreach (Object heir in Heirs(owner))
                Add((GameObject)heir, like, added);
            return added;
        }

        static void Set(Object component, FieldInfo field, object value)
        {
            object before = field.GetValue(component);
            field.SetValue(component, value);
            if (!field.FieldType.IsValueType || Equals(before, value))
                return;
            foreach (Object heir in Heirs(component).Where(heir => Equals(field.GetValue(heir), before)))
                Set(heir, field, value);
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive }

    public sealed class PrefabStage
    {
    }

    public static class PrefabStageUtility
    {
        public static PrefabStage GetCurrentPrefabStage() => null;
    }

    public sealed class EditorSceneManager
    {
        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            Scene scene = SceneManager.CreateScene(scenePath, default);
            Cloner.Clone(AssetDatabase.Files[scenePath].Cast<GameObject>().ToArray(), scene);
            return scene;
        }

        public static bool SaveScene(Scene scene)
        {
            if (AssetDatabase.Unsavable.Contains(scene.path))
                return false;
            GameObject[] roots = scene.GetRootGameObjects();
            Dictionary<Object, Object> copies = Cloner.Clone(roots, default);
            AssetDatabase.Files[scene.path] = roots.Select(root => copies[root]).ToArray();
            return true;
        }

        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => true;
        public static bool CloseScene(Scene scene, bool removeScene) => SceneManager.UnloadSceneAsync(scene) != null;
    }
}

namespace UnityEditor.Compilation
{
    public static class CompilationPipeline
    {
        public static string GetAssemblyDefinitionFilePathFromAssemblyName(string assemblyName) =>
            $"Packages/{assemblyName}.asmdef";

        public static string GetAssemblyDefinitionFilePathFromScriptPath(string sourceFilePath) =>
            Path.GetDirectoryName(sourceFilePath) is { Length: > 0 } folder
                ? Directory.GetFiles(folder, "*.asmdef").FirstOrDefault()
                    ?? GetAssemblyDefinitionFilePathFromScriptPath(folder)
                : null;
    }
}
