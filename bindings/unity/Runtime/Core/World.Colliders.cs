using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The calls on colliders that need more than World.g.cs would give them.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Creates a heightfield from heights given row by row. There is one hole for each cell, or none at all.
        /// </summary>
        public ColliderHandle CreateHeightfield(
            ColliderDesc desc, HeightfieldDesc grid, ReadOnlySpan<float> heights, ReadOnlySpan<Hole> holes = default)
        {
            ColliderHandle collider;
            fixed (float* height = &First(heights))
            fixed (Hole* hole = &First(holes))
                Check(fh_collider_create_heightfield(
                    Handle, &desc, &grid, height, (nuint)heights.Length, (byte*)hole, (nuint)holes.Length, &collider));
            return collider;
        }

        /// <summary>A disabled collider neither blocks nor is found by queries.</summary>
        public void SetEnabled(ColliderHandle collider, bool enabled) =>
            Check(fh_collider_set_enabled(Handle, collider, enabled ? 1u : 0));
    }
}
