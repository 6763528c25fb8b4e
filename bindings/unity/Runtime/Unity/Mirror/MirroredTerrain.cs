using System.Collections.Generic;
using System.Linq;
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
        readonly Dictionary<int, Tile> tiles = new Dictionary<int, Tile>();
        readonly HashSet<ColliderHandle> handles = new HashSet<ColliderHandle>();
        TerrainTrees trees;
        Vector3 origin, size;
        Surface surface;
        int cells, layer;
        bool isSolid, hasNewHeights;

        // Edits that Unity has made on the GPU, and has yet to read back.
        RectInt unsyncedHeights, unsyncedHoles;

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
            bool solid = terrain.TryGetComponent(out FootholdSolidTerrain marker) && marker.enabled;
            Surface nextSurface = ReadSurface(Quaternion.identity);
            // Each tile would turn round its own corner.
            nextSurface.AngularVelocity = Vector3.zero;
            if (!ReferenceEquals(data, Data) || !position.Equals(origin) || !data.size.Equals(size) || solid != isSolid
                || data.heightmapResolution - 1 != cells || Rules.Layer != layer || !nextSurface.Equals(surface))
            {
                Release();
                (Data, origin, size, layer) = (data, position, data.size, Rules.Layer);
                (cells, isSolid, surface) = (data.heightmapResolution - 1, solid, nextSurface);
            }

            if (trees == null || trees.Count != data.treeInstanceCount)
                ReadTrees();
            if (hasNewHeights)
                RewriteHeights();

            float radius = reach.Radius + trees.Overhang;
            Vector3 local = reach.Centre - origin;
            for (int z = TileAlong(local.z - radius, size.z); z <= TileAlong(local.z + radius, size.z); z++)
            {
                for (int x = TileAlong(local.x - radius, size.x); x <= TileAlong(local.x + radius, size.x); x++)
                {
                    if (!tiles.ContainsKey(z * TilesAcross + x))
                        BuildTile(x, z);
                }
            }
        }

        /// <summary>Notes the samples to rewrite in its next update, so that many edits cost one rewrite.</summary>
        public void OnHeightsChanged(RectInt region, bool synced)
        {
            region = region.With(unsyncedHeights);
            (unsyncedHeights, hasNewHeights) = (synced ? default : region, true);
            foreach (Tile tile in tiles.Values)
                tile.Stale = tile.Stale.With(region.Within(tile.Samples));
        }

        /// <summary>Drops the tiles that have any of these cells, to be built again when they are needed.</summary>
        public void OnHolesChanged(RectInt region, bool synced)
        {
            region = region.With(unsyncedHoles);
            unsyncedHoles = synced ? default : region;
            foreach (Tile tile in tiles.Values.Where(tile => !region.Within(tile.Cells).IsEmpty()).ToList())
            {
                FellTrees(tile);
                Destroy(tile.Ground);
                tiles.Remove(tile.Index);
            }
        }

        public override void Invalidate() => Release();

        public override void SetIgnoredBy(CharacterHandle character, bool ignored)
        {
            foreach (ColliderHandle handle in handles)
                mirror.World.Ignore(character, handle, ignored);
        }

        public override void AddHandlesTo(List<ColliderHandle> colliders)
        {
            foreach (ColliderHandle handle in handles)
                colliders.Add(handle);
        }

        public override void Release()
        {
            foreach (ColliderHandle handle in handles)
                mirror.World.DestroyCollider(handle);
            handles.Clear();
            tiles.Clear();
            hasNewHeights = false;
            (Data, trees) = (null, null);
            Version++;
        }

        int TileAlong(float metres, float length) =>
            (int)Mathf.Clamp(metres / length * cells / TileCells, 0, TilesAcross - 1);

        int TileAt(Vector3 point) =>
            TileAlong(point.z - origin.z, size.z) * TilesAcross + TileAlong(point.x - origin.x, size.x);

        void BuildTile(int x, int z)
        {
            (int firstX, int firstZ) = (x * TileCells, z * TileCells);
            int across = Mathf.Min(TileCells, cells - firstX), along = Mathf.Min(TileCells, cells - firstZ);
            var samples = new RectInt(firstX, firstZ, across + 1, along + 1);
            var tile = new Tile { Index = z * TilesAcross + x, Samples = samples };
            tiles.Add(tile.Index, tile);
            try
            {
                BuildGround(tile);
            }
            catch (FootholdException error)
            {
                ReportUnmirrored(error.Message);
            }

            PlantTrees(tile);
        }

        void BuildGround(Tile tile)
        {
            RectInt samples = tile.Samples;
            var holes = new Hole[(samples.width - 1) * (samples.height - 1)];
            int next = 0;
            foreach (bool solid in Data.GetHoles(samples.x, samples.y, samples.width - 1, samples.height - 1))
                holes[next++] = solid ? Hole.None : Hole.Cell;

            HeightfieldDesc grid = HeightfieldDesc.Default;
            (grid.Columns, grid.Rows) = ((uint)samples.width, (uint)samples.height);
            (grid.SpacingX, grid.SpacingZ) = (size.x / cells, size.z / cells);
            grid.Flags = isSolid ? HeightfieldFlags.Solid : HeightfieldFlags.None;
            ColliderDesc desc = Describe(tile.Part);
            desc.Flags = ColliderFlags.OneSided;
            surface.Describe(ref desc);
            desc.Position = new Position(
                origin.x + (double)samples.x * grid.SpacingX, origin.y, origin.z + (double)samples.y * grid.SpacingZ);
            handles.Add(tile.Ground = mirror.World.CreateHeightfield(desc, grid, Heights(samples), holes));
            Version++;
        }

        void ReadTrees()
        {
            trees = new TerrainTrees(terrain, mirror.Physics, TilesAcross * TilesAcross, TileAt);
            if (trees.SkipReason != null)
                ReportUnmirrored(trees.SkipReason);
            foreach (Tile tile in tiles.Values)
                PlantTrees(tile);
        }

        void PlantTrees(Tile tile)
        {
            FellTrees(tile);
            try
            {
                foreach (Placement tree in trees.InTile(tile.Index))
                {
                    ColliderDesc desc = Describe(tile.Part + 1 + (ulong)tile.Trees.Count);
                    tree.Describe(ref desc);
                    tile.Trees.Add(tree.CreatePrimitive(mirror.World, desc));
                    handles.Add(tile.Trees[tile.Trees.Count - 1]);
                    Version++;
                }
            }
            catch (FootholdException error)
            {
                ReportUnmirrored(error.Message);
            }
        }

        void FellTrees(Tile tile)
        {
            foreach (ColliderHandle tree in tile.Trees)
                Destroy(tree);
            tile.Trees.Clear();
        }

        void Destroy(ColliderHandle handle)
        {
            if (handles.Remove(handle))
                mirror.World.DestroyCollider(handle);
        }

        void RewriteHeights()
        {
            hasNewHeights = false;
            foreach (Tile tile in tiles.Values)
            {
                RectInt stale = tile.Stale;
                tile.Stale = default;
                if (stale.IsEmpty() || tile.Ground.IsNull)
                    continue;
                try
                {
                    mirror.World.SetHeights(
                        tile.Ground, (uint)(stale.x - tile.Samples.x), (uint)(stale.y - tile.Samples.y),
                        (uint)stale.width, (uint)stale.height, Heights(stale));
                }
                catch (FootholdException error)
                {
                    ReportUnmirrored(error.Message);
                }

                // They may have gone up or down with the ground.
                PlantTrees(tile);
            }
        }

        float[] Heights(RectInt samples)
        {
            var heights = new float[samples.width * samples.height];
            // Unity's arrays are indexed [z, x], which is the library's order too.
            int next = 0;
            foreach (float height in Data.GetHeights(samples.x, samples.y, samples.width, samples.height))
                heights[next++] = height * size.y;
            return heights;
        }

        sealed class Tile
        {
            public readonly List<ColliderHandle> Trees = new List<ColliderHandle>();
            public int Index;
            public ColliderHandle Ground;

            // It shares those along its edges with its neighbours.
            public RectInt Samples, Stale;

            public RectInt Cells => new RectInt(Samples.x, Samples.y, Samples.width - 1, Samples.height - 1);

            // The part number of its heightfield, for its key. Its trees take the numbers after it.
            public ulong Part => (ulong)Samples.y << 48 | (ulong)Samples.x << 32;
        }
    }
}
