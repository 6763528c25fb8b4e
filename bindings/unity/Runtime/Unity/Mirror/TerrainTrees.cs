using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>The colliders of a terrain's trees, sorted into tiles.</summary>
    sealed class TerrainTrees
    {
        // How many trees IsSolid tries before it takes tree colliders to be off, and the radius of its query in metres.
        // The query is tiny so that it does not find the ground under the tree.
        const int TreesProbed = 8;
        const float ProbeRadius = 0.001f;

        readonly Dictionary<int, List<(TreeInstance tree, Collider part)>> tiles =
            new Dictionary<int, List<(TreeInstance, Collider)>>();

        readonly TreePrototype[] prototypes;
        readonly Vector3 origin, size;

        public TerrainTrees(TerrainCollider terrain, PhysicsScene physics, Func<Vector3, int> tileAt)
        {
            TerrainData data = terrain.terrainData;
            (prototypes, origin, size) = (data.treePrototypes, terrain.transform.position, data.size);
            Collider[][] parts = Array.ConvertAll(prototypes, SolidParts);

            int probed = 0;
            bool areSolid = false;
            foreach (TreeInstance tree in data.treeInstances)
            {
                foreach (Collider part in parts[tree.prototypeIndex])
                {
                    Placement placement = Place(tree, part);
                    if (!areSolid && probed++ < TreesProbed)
                        areSolid = IsSolid(terrain, physics, placement);
                    Overhang = Mathf.Max(Overhang, placement.Size.magnitude);
                    int tile = tileAt(placement.Position);
                    if (!tiles.ContainsKey(tile))
                        tiles.Add(tile, new List<(TreeInstance, Collider)>());
                    tiles[tile].Add((tree, part));
                }
            }

            if (!areSolid)
                tiles.Clear();
        }

        /// <summary>Metres that a tree can stick out of its tile.</summary>
        public float Overhang { get; }

        /// <summary>Why some of the trees were left out, or null.</summary>
        public string SkipReason { get; private set; }

        public IEnumerable<Placement> InTile(int tile)
        {
            if (!tiles.TryGetValue(tile, out var trees))
                yield break;
            foreach ((TreeInstance tree, Collider part) in trees)
                yield return Place(tree, part);
        }

        // Enable Tree Colliders cannot be read, so this asks Unity whether there is terrain inside a tree.
        static bool IsSolid(TerrainCollider terrain, PhysicsScene physics, in Placement tree)
        {
            var found = new Collider[32];
            int count = physics.OverlapSphere(
                tree.Position, ProbeRadius, found, 1 << terrain.gameObject.layer, QueryTriggerInteraction.Ignore);
            return Array.IndexOf(found, terrain, 0, count) >= 0;
        }

        Collider[] SolidParts(TreePrototype prototype)
        {
            var solid = new List<Collider>();
            if (prototype.prefab == null)
                return solid.ToArray();
            foreach (Collider part in prototype.prefab.GetComponentsInChildren<Collider>(true))
            {
                if (!part.enabled || part.isTrigger)
                    continue;
                if (part is CapsuleCollider || part is BoxCollider || part is SphereCollider)
                    solid.Add(part);
                else
                    SkipReason = $"its tree '{prototype.prefab.name}' has a {part.GetType().Name}; " +
                        "use capsules, boxes or spheres";
            }

            return solid.ToArray();
        }

        // A tree's random turn is not applied: Unity turns only what it draws.
        Placement Place(in TreeInstance tree, Collider part)
        {
            var scale = new Vector3(tree.widthScale, tree.heightScale, tree.widthScale);
            Vector3 root = prototypes[tree.prototypeIndex].prefab.transform.position;
            Vector3 position = origin + Vector3.Scale(tree.position, size) - Vector3.Scale(root, scale);
            Matrix4x4 toWorld = Matrix4x4.TRS(position, Quaternion.identity, scale) * part.transform.localToWorldMatrix;
            return Placement.Of(part, toWorld, part.transform.rotation);
        }
    }
}
