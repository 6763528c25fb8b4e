using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foothold.Editor
{
    /// <summary>Bakes the colliders' meshes that have no Read/Write, before each build and on request.</summary>
    sealed class MeshBaker : BuildPlayerProcessor
    {
        const string Folder = "Assets/Foothold/Resources/" + BakedMesh.Folder;

        public override void PrepareForBuild(BuildPlayerContext context)
        {
            // A build that names no scenes is of the open one, which is always baked.
            if (!Bake(context.BuildPlayerOptions.scenes ?? new string[0], Enumerable.Empty<Mesh>()))
                throw new BuildFailedException(
                    "Foothold could not bake every collider's mesh. The console names them.");
        }

        [MenuItem("Tools/Foothold/Bake Meshes")]
        static void BakeFromMenu() => Bake(
            EditorBuildSettings.scenes.Where(scene => scene.enabled).Select(scene => scene.path),
            Selection.objects.OfType<Mesh>());

        static bool Bake(IEnumerable<string> scenePaths, IEnumerable<Mesh> selected)
        {
            var batch = new Batch();
            foreach (Mesh mesh in selected)
                batch.Add(mesh);
            batch.Add(ProjectAssets.OpenRoots());
            foreach (string path in ProjectAssets.Paths("t:GameObject"))
                batch.Add(new[] { AssetDatabase.LoadAssetAtPath<GameObject>(path) }.Where(root => root != null));

            foreach (string path in scenePaths.Where(path => !string.IsNullOrEmpty(path)))
            {
                Scene listed = SceneManager.GetSceneByPath(path);
                if (listed.isLoaded)
                    continue;
                bool wasListed = listed.IsValid();
                Scene scene = EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
                try
                {
                    batch.Add(scene.GetRootGameObjects());
                }
                finally
                {
                    EditorSceneManager.CloseScene(scene, removeScene: !wasListed);
                }
            }

            return batch.Write();
        }

        sealed class Batch
        {
            readonly HashSet<Mesh> seen = new HashSet<Mesh>();
            readonly Dictionary<string, (string source, byte[] bytes)> files =
                new Dictionary<string, (string, byte[])>();
            bool hasClash;

            public void Add(IEnumerable<GameObject> roots)
            {
                foreach (MeshCollider collider in ProjectAssets.Components<MeshCollider>(roots))
                    Add(collider.sharedMesh);
            }

            public void Add(Mesh mesh)
            {
                if (mesh == null || mesh.isReadable || !seen.Add(mesh))
                    return;
                string name = BakedMesh.NameOf(mesh), source = AssetDatabase.GetAssetPath(mesh);
                byte[] bytes = BakedMesh.ToBytes(MeshGeometry.Of(mesh));
                if (files.TryAdd(name, (source, bytes)) || files[name].bytes.SequenceEqual(bytes))
                    return;
                hasClash = true;
                Debug.LogError(
                    $"Foothold cannot tell the meshes named '{mesh.name}' in '{source}' and " +
                    $"'{files[name].source}' apart in a build, since they differ but have the same counts and " +
                    "bounds. Rename one, or turn on its Read/Write.",
                    mesh);
            }

            /// <summary>Old files stay: they may be for scenes and meshes that this run did not see.</summary>
            public bool Write()
            {
                if (hasClash)
                    return false;
                foreach (KeyValuePair<string, (string source, byte[] bytes)> file in files)
                {
                    string path = $"{Folder}/{file.Key}.bytes";
                    if (File.Exists(path) && File.ReadAllBytes(path).SequenceEqual(file.Value.bytes))
                        continue;
                    Directory.CreateDirectory(Folder);
                    File.WriteAllBytes(path, file.Value.bytes);
                }

                AssetDatabase.Refresh();
                Debug.Log($"Foothold: meshes baked in {Folder}: {files.Count}.");
                return true;
            }
        }
    }
}
