using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>Replaces the project's CharacterControllers with FootholdControllers: all of them, or none.</summary>
    static class ControllerConverter
    {
        const string Question =
            "Replace the CharacterControllers in the open scenes and in every prefab under Assets?\n\n" +
            "First open all the scenes that have one: a closed scene loses its overrides of a prefab's controller, " +
            "and its references to it. Changes to prefabs cannot be undone.";

        [MenuItem("Tools/Foothold/Convert CharacterControllers")]
        static void ConvertAll()
        {
            if (Application.isPlaying)
            {
                Debug.LogError("Foothold: leave play mode before converting.");
                return;
            }

            if (!EditorUtility.DisplayDialog("Foothold", Question, "Convert", "Cancel"))
                return;

            // All is noted before anything changes, since converting a prefab changes its instances.
            List<Conversion> inScenes = Conversion.Plan(ProjectAssets.OpenRoots().ToList());
            var inPrefabs = ProjectAssets.Paths("t:Prefab")
                .Select(
                    path => (path, plan: Conversion.Plan(new[] { AssetDatabase.LoadAssetAtPath<GameObject>(path) })))
                .Where(prefab => prefab.plan.Count > 0)
                // A variant or an outer prefab has more dependencies than its source, so it comes later.
                .OrderBy(prefab => AssetDatabase.GetDependencies(prefab.path).Count(path => path.EndsWith(".prefab")))
                .ToList();

            List<Conversion> all = inScenes.Concat(inPrefabs.SelectMany(prefab => prefab.plan)).ToList();
            if (all.Count(conversion => conversion.ReportObstacles()) > 0)
            {
                Debug.LogError("Foothold converted nothing. Rename the types in those scripts, and convert again.");
            }
            else
            {
                foreach ((string path, List<Conversion> plan) in inPrefabs)
                    ConvertPrefab(path, plan);
                foreach (Conversion conversion in inScenes)
                    conversion.Apply(place => place.gameObject);
                Debug.Log($"Foothold: controllers converted: {all.Count}.");
            }

            StockUses.List();
        }

        static void ConvertPrefab(string path, List<Conversion> plan)
        {
            GameObject contents = PrefabUtility.LoadPrefabContents(path);
            try
            {
                foreach (Conversion conversion in plan)
                    conversion.Apply(place => place.Within(contents));
                PrefabUtility.SaveAsPrefabAsset(contents, path);
            }
            finally
            {
                PrefabUtility.UnloadPrefabContents(contents);
            }
        }
    }
}
