using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>Bakes the colliders' meshes that have no Read/Write, before each build and on request.</summary>
    sealed class MeshBaker : BuildPlayerProcessor
    {
        const string Folder = "Assets/Foothold/Resources/" + BakedMesh.Folder;

        public override void PrepareForBuild(BuildPlayerContext context)
        {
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
            // A build that names no scenes is of the open one.
            List<string> open = ProjectAssets.OpenScenes().Select(scene => scene.path).ToList();
            List<string> scenes = scenePaths.Where(path => !string.IsNullOrEmpty(path)).ToList();
            scenes = scenes.Count == 0 ? open : scenes;
            string[] entries = scenes.Where(path => path != "")
                .Concat(ProjectAssets.Paths("t:Object").Where(path => path.Contains("/Resources/"))).ToArray();
            var inBuild = new HashSet<string>(AssetDatabase.GetDependencies(entries).Concat(scenes));

            var batch = new Batch();
            foreach (Mesh mesh in selected)
                batch.Add(mesh, isNeeded: true);
            foreach (string path in scenes.Union(open).Union(ProjectAssets.Paths("t:GameObject")))
            {
                ProjectAssets.Read(path, roots => ProjectAssets.Components<MeshCollider>(roots)
                    .ForEach(collider => batch.Add(collider.sharedMesh, inBuild.Contains(path))));
            }

            return batch.Write();
        }

        sealed class Batch
        {
            readonly Dictionary<Mesh, Baked> meshes = new Dictionary<Mesh, Baked>();

            public void Add(Mesh mesh, bool isNeeded)
            {
                if (mesh == null || mesh.isReadable)
                    return;
                if (!meshes.TryGetValue(mesh, out Baked baked))
                {
                    meshes[mesh] = baked = new Baked
                    {
                        Path = $"{Folder}/{BakedMesh.NameOf(mesh)}.bytes",
                        Source = $"'{mesh.name}' in '{AssetDatabase.GetAssetPath(mesh)}'",
                        Bytes = BakedMesh.ToBytes(MeshGeometry.Of(mesh)),
                    };
                }

                baked.IsNeeded |= isNeeded;
            }

            /// <summary>Old files stay: they may be for scenes and meshes that this run did not see.</summary>
            public bool Write()
            {
                List<IGrouping<string, Baked>> files = meshes.Values.GroupBy(baked => baked.Path).ToList();
                if (files.Count(file => !IsUsable(file)) > 0)
                    return false;
                foreach (IGrouping<string, Baked> file in files)
                {
                    // With no file, a look-alike that is loaded after all is named in an error, and not given the
                    // other's triangles.
                    Baked chosen = file.FirstOrDefault(it => it.IsNeeded) ?? (Differ(file) ? null : file.First());
                    if (chosen == null)
                    {
                        AssetDatabase.DeleteAsset(file.Key);
                    }
                    else if (!File.Exists(file.Key) || !File.ReadAllBytes(file.Key).SequenceEqual(chosen.Bytes))
                    {
                        Directory.CreateDirectory(Folder);
                        File.WriteAllBytes(file.Key, chosen.Bytes);
                    }
                }

                AssetDatabase.Refresh();
                Debug.Log($"Foothold: meshes baked in {Folder}: {files.Count(file => File.Exists(file.Key))}.");
                return true;
            }

            static bool Differ(IEnumerable<Baked> alike) =>
                alike.Skip(1).Any(baked => !baked.Bytes.SequenceEqual(alike.First().Bytes));

            /// <summary>Meshes that share a file are an error only if the build has more than one of them.</summary>
            static bool IsUsable(IEnumerable<Baked> alike)
            {
                if (!Differ(alike))
                    return true;
                string clash = $"Foothold cannot tell the meshes named {string.Join(" and ", alike.Select(Name))} " +
                    "apart in a build, since they differ but have the same counts and bounds. " +
                    "Rename one, or turn on its Read/Write.";
                bool stopsBuild = Differ(alike.Where(baked => baked.IsNeeded));
                if (stopsBuild)
                    Debug.LogError(clash);
                else
                    Debug.LogWarning($"{clash} Until then, do not load an unused one from an asset bundle.");
                return !stopsBuild;
            }

            static string Name(Baked baked) => baked.Source + (baked.IsNeeded ? "" : " (unused)");

            sealed class Baked
            {
                public string Path, Source;
                public byte[] Bytes;
                public bool IsNeeded;
            }
        }
    }
}
