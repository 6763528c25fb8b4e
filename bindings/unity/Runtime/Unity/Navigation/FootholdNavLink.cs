using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// A way between two places on a navigation mesh that is not over the mesh, such as a lift or a teleporter. Nothing
    /// checks that it can be crossed. Disable it to shut it.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Nav Link")]
    public sealed class FootholdNavLink : FootholdNavMarker
    {
        /// <summary>Where the feet set off, along the transform's axes.</summary>
        [Tooltip("Where the feet set off, along the transform's axes.")]
        public Vector3 startPoint = new Vector3(0, 0, -1);

        /// <summary>Where they arrive.</summary>
        [Tooltip("Where they arrive.")]
        public Vector3 endPoint = new Vector3(0, 0, 1);

        /// <summary>How it is crossed. With Host, an agent waits until a script has brought it to the end.</summary>
        [Tooltip("How it is crossed. With Host, an agent waits until a script has brought it to the end.")]
        public NavLinkKind kind = NavLinkKind.Walk;

        /// <summary>It leads back from its end to its start too.</summary>
        [Tooltip("It leads back from its end to its start too.")]
        public bool bidirectional = true;

        /// <summary>What it costs besides its length across the map, as metres of walking.</summary>
        [Min(0), Tooltip("What it costs besides its length across the map, as metres of walking.")]
        public float cost;

        /// <summary>Raised after the tick in which an agent starts across it.</summary>
        public event Action<FootholdSteering> started;

        /// <summary>Raised once that agent is across, or has given up.</summary>
        public event Action<FootholdSteering> ended;

        /// <summary>The end that is farther from a place, in the world: where an agent that is there is going.</summary>
        public Vector3 FarEnd(Vector3 from)
        {
            (Vector3 start, Vector3 end) = (transform.TransformPoint(startPoint), transform.TransformPoint(endPoint));
            return (start - from).sqrMagnitude > (end - from).sqrMagnitude ? start : end;
        }

        internal void Raise(FootholdSteering agent, bool hasStarted) => (hasStarted ? started : ended)?.Invoke(agent);

        internal override Marking Read() => new Marking
        {
            // None would be taken for an area.
            Kind = kind == NavLinkKind.None ? NavLinkKind.Walk : kind,
            Start = transform.TransformPoint(startPoint), End = transform.TransformPoint(endPoint),
            Rotation = Quaternion.identity, Cost = cost, Flags = bidirectional ? (uint)NavLinkFlags.Both : 0,
        };

        void OnDrawGizmosSelected()
        {
            Marking link = Read();
            Gizmos.color = NavGizmos.ColorOf(NavLinkKind.Host);
            Gizmos.DrawLine(link.Start, link.End);
            Gizmos.DrawWireSphere(link.Start, 0.2f);
        }
    }
}
