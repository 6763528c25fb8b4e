using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Foothold.Editor
{
    /// <summary>Reads and edits scenes and prefabs by their paths. An open scene that was never saved has "".</summary>
    static class ProjectAssets
    {
        /// <summary>The paths of the assets under Assets that match a search such as "t:Prefab".</summary>
        public static IEnumerable<string> Paths(string filter) =>
            AssetDatabase.FindAssets(filter, new[] { "Assets" }).Select(AssetDatabase.GUIDToAssetPath).Distinct();

        public static IEnumerable<Scene> OpenScenes() =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded);

        public static bool IsOpen(string path) => OpenScenes().Any(scene => scene.path == path);

        public static bool IsScene(string path) => path.EndsWith(".unity", StringComparison.Ordinal) || IsOpen(path);

        public static string PathOf(Object item) =>
            EditorUtility.IsPersistent(item)
                ? AssetDatabase.GetAssetPath(item) : ((Component)item).gameObject.scene.path;

        /// <summary>Inactive objects count too. A script that is missing does not.</summary>
        public static List<T> Components<T>(IEnumerable<GameObject> roots) where T : Component =>
            roots.SelectMany(root => root.GetComponentsInChildren<T>(true)).Where(found => found != null).ToList();

        /// <summary>The roots of a prefab or of an open scene.</summary>
        public static GameObject[] Roots(string path) => IsOpen(path)
            ? OpenScenes().First(scene => scene.path == path).GetRootGameObjects()
            : new[] { AssetDatabase.LoadAssetAtPath<GameObject>(path) }.Where(root => root != null).ToArray();

        /// <summary>Opens a closed scene for as long as <paramref name="use"/> takes.</summary>
        public static void Read(string path, Action<GameObject[]> use)
        {
            if (IsScene(path) && !IsOpen(path))
                WithClosedScene(path, scene => use(scene.GetRootGameObjects()));
            else
                use(Roots(path));
        }

        /// <summary>Saves a prefab or a closed scene afterwards. An open scene is the user's to save.</summary>
        /// <exception cref="IOException">It could not be saved.</exception>
        public static void Edit(string path, Action<GameObject[]> change)
        {
            bool saved = true;
            if (IsOpen(path))
            {
                change(Roots(path));
            }
            else if (IsScene(path))
            {
                WithClosedScene(path, scene =>
                {
                    change(scene.GetRootGameObjects());
                    saved = EditorSceneManager.SaveScene(scene);
                });
            }
            else
            {
                GameObject contents = PrefabUtility.LoadPrefabContents(path);
                try
                {
                    change(new[] { contents });
                    PrefabUtility.SaveAsPrefabAsset(contents, path, out saved);
                }
                finally
                {
                    PrefabUtility.UnloadPrefabContents(contents);
                }
            }

            if (!saved)
                throw new IOException($"Unity could not save '{path}'");
        }

        /// <summary>Why an edit to it could not be saved, or null.</summary>
        public static string WhyFixed(string path)
        {
            if (IsOpen(path))
                return null;
            if (!path.StartsWith("Assets/", StringComparison.Ordinal))
                return $"'{path}' is in a package. Copy it to Assets, or unpack its instances";
            if (!AssetDatabase.IsOpenForEdit(path) || (File.Exists(path) && new FileInfo(path).IsReadOnly))
                return $"'{path}' is read-only, or not checked out";
            bool lacksScript = !IsScene(path) && Roots(path).Any(
                root => root.GetComponentsInChildren<Component>(true).Any(component => component == null));
            return lacksScript ? $"'{path}' has a missing script, so Unity would not save it" : null;
        }

        static void WithClosedScene(string path, Action<Scene> use)
        {
            bool wasListed = SceneManager.GetSceneByPath(path).IsValid();
            Scene scene = EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
            try
            {
                use(scene);
            }
            finally
            {
                EditorSceneManager.CloseScene(scene, removeScene: !wasListed);
            }
        }
    }
}
