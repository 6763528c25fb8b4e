using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foothold.Editor
{
    static class ProjectAssets
    {
        /// <summary>The paths of the assets under Assets that match a search such as "t:Prefab".</summary>
        public static IEnumerable<string> Paths(string filter) =>
            AssetDatabase.FindAssets(filter, new[] { "Assets" }).Select(AssetDatabase.GUIDToAssetPath);

        public static IEnumerable<GameObject> OpenRoots() =>
            Enumerable.Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects());

        /// <summary>Inactive objects count too. A script that is missing does not.</summary>
        public static List<T> Components<T>(IEnumerable<GameObject> roots) where T : Component =>
            roots.SelectMany(root => root.GetComponentsInChildren<T>(true)).Where(found => found != null).ToList();
    }
}
