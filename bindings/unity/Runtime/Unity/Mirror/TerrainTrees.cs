using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>Which of a terrain's trees stand in each tile. Their colliders are read a tile at a time.</summary>
    sealed class TerrainTrees
    {
        // How many trees of each kind are probed, and the radius of a probe in metres. It is tiny so that it does not
        // find the ground under the tree.
        const int TreesProbed = 8;
        const float ProbeRadius = 0.001f;

        readonly TerrainCollider terrain;
        readonly PhysicsScene physics;
        readonly Collider[] probed = new Collider[32];
        readonly Kind[] kinds;
        readonly Vector3 origin, size;

        // A list through the trees for each tile. Indices count from 1, and 0 ends a list.
        readonly int[] first, next;
        readonly bool areSolid;

        public TerrainTrees(TerrainCollider terrain, PhysicsScene physics, int tiles, Func<Vector3, int> tileAt)
        {
            TerrainData data = terrain.terrainData;
            (this.terrain, this.physics, origin, size) = (terrain, physics, terrain.transform.position, data.size);
            kinds = Array.ConvertAll(data.treePrototypes, Read);
            TreeInstance[] trees = data.treeInstances;
            (first, next) = (new int[tiles], new int[trees.Length]);
            for (int i = trees.Length - 1; i >= 0; i--)
            {
                TreeInstance tree = trees[i];
                Kind kind = kinds[tree.prototypeIndex];
                if (kind.Parts.Count == 0)
                    continue;
                if (kind.Probes++ < TreesProbed)
                    areSolid |= Probe(tree, kind);
                Overhang = Mathf.Max(Overhang, kind.Reach * Mathf.Max(tree.widthScale, tree.heightScale));
                int tile = tileAt(Foot(tree));
                (next[i], first[tile]) = (first[tile], i + 1);
            }
        }

        public int Count => next.Length;

        /// <summary>Metres that a tree can stick out of its tile.</summary>
        public float Overhang { get; }

        /// <summary>Why some of the trees were left out, or null.</summary>
        public string SkipReason { get; private set; }

        public IEnumerable<Placement> InTile(int tile)
        {
            for (int link = areSolid ? first[tile] : 0; link != 0; link = next[link - 1])
            {
                TreeInstance tree = terrain.terrainData.GetTreeInstance(link - 1);
                // A script may have added a prototype since the list was read.
                if (tree.prototypeIndex >= kinds.Length)
                    continue;
                Kind kind = kinds[tree.prototypeIndex];
                foreach (Collider part in kind.Parts)
                    yield return Place(tree, part, kind.FoundTurned >= kind.FoundUnturned);
            }
        }

        // Enable Tree Colliders cannot be read, and Unity turns only some kinds of tree. So this asks Unity whether
        // there is terrain inside a tree, both turned and unturned.
        bool Probe(in TreeInstance tree, Kind kind)
        {
            foreach (Collider part in kind.Parts)
            {
                kind.FoundTurned += IsSolid(Place(tree, part, turned: true)) ? 1 : 0;
                kind.FoundUnturned += IsSolid(Place(tree, part, turned: false)) ? 1 : 0;
            }

            return kind.FoundTurned + kind.FoundUnturned > 0;
        }

        bool IsSolid(in Placement part)
        {
            // Towards a corner or an end, which a turn moves even if the part is centred on the tree.
            Vector3 arm = part.Kind == ShapeKind.Box ? part.Size * 0.9f
                : part.Kind == ShapeKind.Capsule ? Vector3.up * (part.Size.y / 2 - part.Size.x)
                : Vector3.zero;
            int count = physics.OverlapSphere(
                part.Position + part.Rotation * arm, ProbeRadius, probed, 1 << terrain.gameObject.layer,
                QueryTriggerInteraction.Ignore);
            return Array.IndexOf(probed, terrain, 0, count) >= 0;
        }

        Kind Read(TreePrototype prototype)
        {
            var kind = new Kind();
            if (prototype.prefab == null)
                return kind;
            kind.Root = prototype.prefab.transform.position;
            foreach (Collider part in prototype.prefab.GetComponentsInChildren<Collider>(true))
            {
                if (!part.enabled || part.isTrigger)
                    continue;
                if (!(part is CapsuleCollider || part is BoxCollider || part is SphereCollider))
                {
                    SkipReason = $"its tree '{prototype.prefab.name}' has a {part.GetType().Name}; " +
                        "use capsules, boxes or spheres";
                    continue;
                }

                Placement placed = Placement.Of(part, part.transform.localToWorldMatrix, part.transform.rotation);
                kind.Reach = Mathf.Max(kind.Reach, (placed.Position - kind.Root).magnitude + placed.Size.magnitude);
                kind.Parts.Add(part);
            }

            return kind;
        }

        Vector3 Foot(in TreeInstance tree) => origin + Vector3.Scale(tree.position, size);

        Placement Place(in TreeInstance tree, Collider part, bool turned)
        {
            var scale = new Vector3(tree.widthScale, tree.heightScale, tree.widthScale);
            Quaternion turn = Quaternion.Euler(0, turned ? tree.rotation * Mathf.Rad2Deg : 0, 0);
            Vector3 position = Foot(tree) - turn * Vector3.Scale(kinds[tree.prototypeIndex].Root, scale);
            Matrix4x4 toWorld = Matrix4x4.TRS(position, turn, scale) * part.transform.localToWorldMatrix;
            return Placement.Of(part, toWorld, turn * part.transform.rotation);
        }

        /// <summary>A prototype's colliders, which are within <see cref="Reach"/> metres of its root.</summary>
        sealed class Kind
        {
            public readonly List<Collider> Parts = new List<Collider>();
            public Vector3 Root;
            public float Reach;
            public int Probes, FoundTurned, FoundUnturned;
        }
    }
}
