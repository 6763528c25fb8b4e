using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A terrain, mirrored a tile at a time as characters come near, so that its size costs nothing.</summary>
    sealed class MirroredTerrain : Mirrored
    {
        // Cells along a tile's side: small enough to build in the frame in which a character comes near.
        const int TileCells = 64;

        readonly TerrainCollider terrain;
        readonly HashSet<int> builtTiles = new HashSet<int>();
        readonly List<ColliderHandle> handles = new List<ColliderHandle>();
        TerrainTrees trees;
        Vector3 origin, size;
        int cells, treeCount, layer;

        public MirroredTerrain(SceneMirror mirror, TerrainCollider terrain) : base(mirror, terrain) =>
            this.terrain = terrain;

        /// <summary>What the tiles were built from, or null.</summary>
        public TerrainData Data { get; private set; }

        public override bool IsInWorld => handles.Count > 0;

        int TilesAcross => (cells + TileCells - 1) / TileCells;

        public override void Update(in Sphere reach, long trackedSince)
        {
            TerrainData data = IsPresent ? terrain.terrainData : null;
            if (data == null)
            {
                Release();
                return;
            }

            // Unity ignores a terrain's rotation and scale.
            Vector3 position = terrain.transform.position;
            if (!ReferenceEquals(data, Data) || !position.Equals(origin) || !data.size.Equals(size)
                || data.heightmapResolution - 1 != cells || data.treeInstanceCount != treeCount || Rules.Layer != layer)
            {
                Release();
                (Data, origin, size, layer) = (data, position, data.size, Rules.Layer);
                (cells, treeCount) = (data.heightmapResolution - 1, data.treeInstanceCount);
                trees = new TerrainTrees(terrain, mirror.Physics, TileAt);
                if (trees.SkipReason != null)
                    ReportUnmirrored(trees.SkipReason);
            }

            float radius = reach.Radius + trees.Overhang;
            Vector3 local = reach.Centre - origin;
            for (int z = TileAlong(local.z - radius, size.z); z <= TileAlong(local.z + radius, size.z); z++)
            {
                for (int x = TileAlong(local.x - radius, size.x); x <= TileAlong(local.x + radius, size.x); x++)
                {
                    if (builtTiles.Add(z * TilesAcross + x))
                        BuildTile(x, z);
                }
            }
        }

        public override void Invalidate() => Release();

        public override void SetIgnoredBy(CharacterHandle character, bool ignored)
        {
            foreach (ColliderHandle handle in handles)
                mirror.World.Ignore(character, handle, ignored);
        }

        public override void AddHandlesTo(List<ColliderHandle> colliders) => colliders.AddRange(handles);

        public override void Release()
        {
            foreach (ColliderHandle handle in handles)
                mirror.World.DestroyCollider(handle);
            handles.Clear();
            builtTiles.Clear();
            Data = null;
            Version++;
        }

        int TileAlong(float metres, float length) =>
            (int)Mathf.Clamp(metres / length * cells / TileCells, 0, TilesAcross - 1);

        int TileAt(Vector3 point) =>
            TileAlong(point.z - origin.z, size.z) * TilesAcross + TileAlong(point.x - origin.x, size.x);

        // The part number of a tile's heightfield, for its key. The tile's trees take the numbers after it.
        static ulong Part(int firstX, int firstZ) => (ulong)firstZ << 48 | (ulong)firstX << 32;

        void BuildTile(int x, int z)
        {
            Version++;
            try
            {
                BuildGround(x * TileCells, z * TileCells);
                ulong part = Part(x * TileCells, z * TileCells);
                foreach (Placement tree in trees.InTile(z * TilesAcross + x))
                {
                    ColliderDesc desc = Describe(++part);
                    tree.Describe(ref desc);
                    handles.Add(tree.CreatePrimitive(mirror.World, desc));
                }
            }
            catch (FootholdException error)
            {
                ReportUnmirrored(error.Message);
            }
        }

        void BuildGround(int firstX, int firstZ)
        {
            int across = Mathf.Min(TileCells, cells - firstX), along = Mathf.Min(TileCells, cells - firstZ);
            var heights = new float[(across + 1) * (along + 1)];
            var holes = new Hole[across * along];
            // Both of Unity's arrays are indexed [z, x], which is the library's order too.
            int next = 0;
            foreach (float height in Data.GetHeights(firstX, firstZ, across + 1, along + 1))
                heights[next++] = height * size.y;
            next = 0;
            foreach (bool solid in Data.GetHoles(firstX, firstZ, across, along))
                holes[next++] = solid ? Hole.None : Hole.Cell;

            HeightfieldDesc grid = HeightfieldDesc.Default;
            (grid.Columns, grid.Rows) = ((uint)across + 1, (uint)along + 1);
            (grid.SpacingX, grid.SpacingZ) = (size.x / cells, size.z / cells);
            ColliderDesc desc = Describe(Part(firstX, firstZ));
            desc.Flags = ColliderFlags.OneSided;
            desc.Position = new Position(
                origin.x + (double)firstX * grid.SpacingX, origin.y, origin.z + (double)firstZ * grid.SpacingZ);
            handles.Add(mirror.World.CreateHeightfield(desc, grid, heights, holes));
        }
    }
}
