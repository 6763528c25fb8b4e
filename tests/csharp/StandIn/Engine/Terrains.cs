using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
    }

    public static class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);

        public delegate void TextureChangedCallback(
            Terrain terrain, string textureName, RectInt texelRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;
        public static event TextureChangedCallback textureChanged;

        internal static void Raise(TerrainData data, bool holes, RectInt region, bool synched = true)
        {
            IEnumerable<Terrain> all = Engine.Objects.SelectMany(o => o.Components).OfType<Terrain>();
            foreach (Terrain terrain in all.Where(terrain => terrain.terrainData == data))
            {
                if (holes)
                    textureChanged?.Invoke(terrain, TerrainData.HolesTextureName, region, synched);
                else
                    heightmapChanged?.Invoke(terrain, region, synched);
            }
        }
    }

    public sealed class TerrainData : Object
    {
        readonly Dictionary<(int x, int z), float> heights = new Dictionary<(int, int), float>();
        readonly Dictionary<(int x, int z), bool> solid = new Dictionary<(int, int), bool>();

        public static string HolesTextureName => "holes";

        public int heightmapResolution { get; set; } = 33;
        public Vector3 size { get; set; }
        public TreePrototype[] treePrototypes { get; set; } = new TreePrototype[0];
        public int treeInstanceCount => Trees.Length;

        public TreeInstance[] treeInstances
        {
            get => Enumerable.Range(0, Trees.Length).Select(GetTreeInstance).ToArray();
            set => Trees = (TreeInstance[])value.Clone();
        }

        internal TreeInstance[] Trees { get; private set; } = new TreeInstance[0];

        public TreeInstance GetTreeInstance(int index)
        {
            Engine.TreesRead++;
            return Trees[index];
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Get(heights, xBase, yBase, width, height, heightmapResolution, 0);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Get(solid, xBase, yBase, width, height, heightmapResolution - 1, true);

        public void SetHeights(int xBase, int yBase, float[,] heights) => Set(this.heights, xBase, yBase, heights);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => Set(solid, xBase, yBase, holes);

        static T[,] Get<T>(Dictionary<(int, int), T> map, int x, int z, int width, int depth, int side, T unset)
        {
            if (x < 0 || z < 0 || x + width > side || z + depth > side)
                throw new System.ArgumentException("The region is outside the terrain.");
            Engine.TerrainSamplesRead += width * depth;
            var values = new T[depth, width];
            for (int i = 0; i < values.Length; i++)
                values[i / width, i % width] = map.TryGetValue((x + i % width, z + i / width), out T value)
                    ? value : unset;
            return values;
        }

        void Set<T>(Dictionary<(int, int), T> map, int x, int z, T[,] values)
        {
            int width = values.GetLength(1);
            for (int i = 0; i < values.Length; i++)
                map[(x + i % width, z + i / width)] = values[i / width, i % width];
            TerrainCallbacks.Raise(this, holes: values is bool[,], new RectInt(x, z, width, values.GetLength(0)));
        }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }

        internal bool TreeCollidersAreOn { get; set; } = true;

        /// <summary>Unity does not document whether a tree's colliders turn with it, so tests try both.</summary>
        internal bool TurnsTrees { get; set; } = true;

        internal override bool Touches(Vector3 centre, float radius)
        {
            Vector3 size = terrainData.size, local = centre - transform.position;
            if (!new Bounds(size / 2, size).Touches(local, radius))
                return false;
            // Only a small sphere needs an answer finer than the box: it is a probe of a tree.
            return radius > 0.1f || (TreeCollidersAreOn && IsInsideATree(local));
        }

        bool IsInsideATree(Vector3 point) => terrainData.Trees.Any(tree => IsInside(tree, point));

        bool IsInside(TreeInstance tree, Vector3 point)
        {
            GameObject prefab = terrainData.treePrototypes[tree.prototypeIndex].prefab;
            point = prefab.transform.position + Matrix4x4.TRS(
                Vector3.Scale(tree.position, terrainData.size),
                Quaternion.Euler(0, TurnsTrees ? tree.rotation * Mathf.Rad2Deg : 0, 0),
                new Vector3(tree.widthScale, tree.heightScale, tree.widthScale)).Inverse.MultiplyPoint3x4(point);
            return prefab.GetComponentsInChildren<Collider>(true).Any(
                part => part.LocalBounds.Touches(part.transform.localToWorldMatrix.Inverse.MultiplyPoint3x4(point), 0));
        }
    }
}
