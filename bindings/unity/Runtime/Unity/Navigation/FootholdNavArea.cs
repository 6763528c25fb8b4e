using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// A box in which the ground of a navigation mesh costs more to cross, or cannot be crossed. Closing it or changing
    /// its cost bakes nothing. Moving, enabling or disabling it bakes the tiles that it touches.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Nav Area")]
    public sealed class FootholdNavArea : FootholdNavMarker
    {
        /// <summary>The box's centre, along the transform's axes.</summary>
        [Tooltip("The box's centre, along the transform's axes.")]
        public Vector3 center;

        /// <summary>Its size, before scale. The ground must be inside it.</summary>
        [Tooltip("Its size, before scale. The ground must be inside it.")]
        public Vector3 size = new Vector3(2, 2, 2);

        /// <summary>What each metre in it costs besides the metre itself, as metres of walking.</summary>
        [Min(0), Tooltip("What each metre in it costs besides the metre itself, as metres of walking.")]
        public float cost;

        /// <summary>No path enters it, as at a locked door.</summary>
        [Tooltip("No path enters it, as at a locked door.")]
        public bool closed;

        /// <summary>Where areas overlap, that with the highest counts.</summary>
        [Range(0, byte.MaxValue), Tooltip("Where areas overlap, that with the highest counts.")]
        public int priority;

        internal override Marking Read()
        {
            Vector3 middle = transform.TransformPoint(center);
            return new Marking
            {
                Start = middle, End = middle, Rotation = transform.rotation,
                HalfExtents = Vector3.Scale(size, transform.lossyScale).Abs() / 2, Cost = cost,
                Flags = closed ? (uint)NavAreaFlags.Closed : 0, Priority = (uint)Mathf.Clamp(priority, 0, byte.MaxValue),
            };
        }

        void OnDrawGizmosSelected()
        {
            Marking area = Read();
            NavGizmos.DrawBox(area.Start, area.Rotation, area.HalfExtents * 2, closed ? Color.red : NavGizmos.Area);
        }
    }
}
