using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The calls on navigation meshes that have optional arguments.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Bakes it, or bakes again the tiles in which colliders have changed. It stops soon after it has used
        /// <paramref name="budget"/>, of which a unit takes about a microsecond, and goes on at the next call.
        /// </summary>
        public NavmeshStatus UpdateNavmesh(NavmeshHandle navmesh, uint budget = uint.MaxValue)
        {
            NavmeshStatus status;
            Check(fh_navmesh_update(Handle, navmesh, budget, &status, SizeOf<NavmeshStatus>()));
            return status;
        }

        /// <summary>
        /// Adds a saved mesh, which serves at once. Updates then bake those tiles again in which this world's colliders
        /// differ. <paramref name="platform"/> is the collider that it goes with, if it was made with one.
        /// </summary>
        public NavmeshHandle LoadNavmesh(ReadOnlySpan<byte> bytes, ColliderHandle platform = default)
        {
            NavmeshHandle navmesh;
            fixed (byte* first = &First(bytes))
                Check(fh_navmesh_load(Handle, first, (nuint)bytes.Length, platform, &navmesh));
            return navmesh;
        }

        /// <summary>
        /// Finds the cheapest way for a character's feet, or the way to the nearest place that can be reached. The
        /// summary says which, and how many corners there are, which may be more than fit.
        /// </summary>
        public PathSummary FindNavmeshPath(
            NavmeshHandle navmesh, Position from, Position to, Span<NavPoint> points, NavPathFlags flags = default)
        {
            PathSummary summary;
            fixed (NavPoint* first = points)
                Check(fh_navmesh_find_path(
                    Handle, navmesh, &from, &to, (uint)flags, &summary, SizeOf<PathSummary>(),
                    first, (nuint)points.Length, SizeOf<NavPoint>()));
            return summary;
        }

        /// <summary>
        /// Finds a place within <paramref name="radius"/> across the map that can be reached, with all such ground
        /// equally likely. The same seed gives the same place.
        /// </summary>
        public NavHit FindNavmeshRandom(
            NavmeshHandle navmesh, Position from, float radius, ulong seed, NavPathFlags flags = default)
        {
            NavHit hit;
            Check(fh_navmesh_find_random(Handle, navmesh, &from, radius, (uint)flags, seed, &hit, SizeOf<NavHit>()));
            return hit;
        }
    }
}
