using System;
using System.IO;
using System.Linq;
using Foothold.Core;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    [CustomEditor(typeof(FootholdNavmesh), false), CanEditMultipleObjects]
    sealed class NavmeshInspector : UnityEditor.Editor
    {
        // Microseconds of baking between two looks at the progress bar.
        const uint Slice = 50_000;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (Application.isPlaying)
            {
                foreach (FootholdNavmesh navmesh in targets)
                    EditorGUILayout.HelpBox(Summary(navmesh.status), MessageType.Info);
            }
            else if (GUILayout.Button("Bake"))
            {
                foreach (FootholdNavmesh navmesh in targets)
                    Bake(navmesh);
            }
        }

        static string Summary(NavmeshStatus status) =>
            $"{100 * status.Progress:F0}% baked: {status.Polygons} polygons in {status.Tiles} tiles, {status.Links} links.";

        static void Bake(FootholdNavmesh navmesh)
        {
            try
            {
                if (!navmesh.gameObject.activeInHierarchy)
                    throw new ArgumentException("it must be active, in an open scene or prefab, to be baked");
                Physics.SyncTransforms();
                navmesh.InOwnWorld(null, (instance, markers) =>
                {
                    instance.ReadAll(markers, trackedSince: long.MaxValue);
                    if (Finish(instance, navmesh.name) is NavmeshStatus status)
                        Save(navmesh, instance, status);
                });
            }
            catch (Exception error) when (FootholdNavmesh.IsRefusal(error))
            {
                Debug.LogError($"{Names.Of(navmesh)}: {error.Message}", navmesh);
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        /// <summary>Null if the user cancels.</summary>
        static NavmeshStatus? Finish(NavmeshInstance instance, string name)
        {
            NavmeshStatus status;
            while ((status = instance.World.UpdateNavmesh(instance.Handle, Slice)).Progress < 1)
            {
                if (EditorUtility.DisplayCancelableProgressBar($"Baking {name}", Summary(status), status.Progress))
                    return null;
            }

            return status;
        }

        static void Save(FootholdNavmesh navmesh, NavmeshInstance instance, NavmeshStatus status)
        {
            // Beside the scene, in a folder of its name, as Unity keeps its own baked data.
            string scene = navmesh.gameObject.scene.path ?? "";
            string folder = scene.StartsWith("Assets/") ? Path.ChangeExtension(scene, null) : "Assets/Foothold/Navmeshes";
            FootholdNavmeshData data = navmesh.data;
            // A copy of an object or of a scene starts with the original's asset, which must be left alone.
            bool isOwn = data != null && AssetDatabase.GetAssetPath(data).StartsWith(folder + "/")
                && Objects.Active<FootholdNavmesh>().Count(other => other.data == data) == 1;
            if (!isOwn)
                data = CreateInstance<FootholdNavmeshData>();
            instance.SaveTo(data);
            if (isOwn)
            {
                EditorUtility.SetDirty(data);
                AssetDatabase.SaveAssetIfDirty(data);
            }
            else
            {
                Directory.CreateDirectory(folder);
                AssetDatabase.Refresh();
                AssetDatabase.CreateAsset(data, AssetDatabase.GenerateUniqueAssetPath($"{folder}/Navmesh.asset"));
                Undo.RecordObject(navmesh, "Bake Navmesh");
                navmesh.data = data;
                PrefabUtility.RecordPrefabInstancePropertyModifications(navmesh);
            }

            string report = $"{Names.Of(navmesh)} is in {AssetDatabase.GetAssetPath(data)}, {Summary(status)}";
            if (status.Polygons > 0)
                Debug.Log(report);
            else
                Debug.LogWarning($"{report} No collider on its layers, within its size, can be stood on.", navmesh);
        }
    }
}
