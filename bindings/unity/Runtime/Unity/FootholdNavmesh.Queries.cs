using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Searching and listing the mesh. Each place is one for a character's feet.
    public sealed partial class FootholdNavmesh
    {
        /// <summary>
        /// Finds the cheapest way, or with <see cref="SearchOutcome.Partial"/> the way to the nearest place that can be
        /// reached. The summary says how many corners there are, which may be more than fit.
        /// </summary>
        public PathSummary FindPath(Vector3 from, Vector3 to, Span<NavPoint> corners, NavPathFlags flags = default) =>
            Attach().World.FindNavmeshPath(instance.Handle, from.ToPosition(), to.ToPosition(), corners, flags);

        /// <summary>Finds the nearest place on the mesh. Returns whether there is one within the distance.</summary>
        public bool FindNearest(Vector3 position, float distance, out NavHit hit) =>
            IsFound(hit = Attach().World.FindNavmeshNearest(instance.Handle, position.ToPosition(), distance));

        /// <summary>
        /// Finds how far a character could walk straight. Returns true if it would not get there: it meets an edge, or
        /// starts off the mesh.
        /// </summary>
        public bool Raycast(Vector3 from, Vector3 to, out NavHit hit)
        {
            hit = Attach().World.CastNavmeshRay(instance.Handle, from.ToPosition(), to.ToPosition());
            return !IsFound(hit) || (hit.Flags & NavHitFlags.Blocked) != 0;
        }

        /// <summary>
        /// Finds a place within the radius that can be reached, and returns whether there is one. The same seed gives
        /// the same place.
        /// </summary>
        public bool FindRandom(Vector3 from, float radius, ulong seed, out NavHit hit, NavPathFlags flags = default) =>
            IsFound(hit = Attach().World.FindNavmeshRandom(instance.Handle, from.ToPosition(), radius, seed, flags));

        /// <summary>The link that has a key, as in a corner of a path; or null.</summary>
        public FootholdNavLink GetLink(uint key) => instance?.Markers.Find(key) as FootholdNavLink;

        /// <summary>The area that has a key, as in a hit; or null.</summary>
        public FootholdNavArea GetArea(uint key) => instance?.Markers.Find(key) as FootholdNavArea;

        /// <summary>Its open ground.</summary>
        public NavTriangle[] GetTriangles() => Attach().GetTriangles();

        /// <summary>The drops and jumps that were found, and then the scene's own links.</summary>
        public NavLink[] GetLinks() => Attach().GetLinks();

        static bool IsFound(in NavHit hit) => (hit.Flags & NavHitFlags.Found) != 0;
    }
}
