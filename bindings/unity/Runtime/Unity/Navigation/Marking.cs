using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>What a link or an area says.</summary>
    struct Marking
    {
        // Metres. On a platform that moves, rounding alone shifts a marker.
        const float Unnoticed = 0.01f;

        /// <summary>None for an area.</summary>
        public NavLinkKind Kind;

        /// <summary>A link's ends. An area's centre is its start.</summary>
        public Vector3 Start, End;

        public Quaternion Rotation;
        public Vector3 HalfExtents;
        public float Cost;
        public uint Flags, Priority;

        public bool IsArea => Kind == NavLinkKind.None;

        /// <summary>The same, along a frame's own axes.</summary>
        public Marking Within((Vector3 position, Quaternion rotation) frame)
        {
            Quaternion back = Quaternion.Inverse(frame.rotation);
            return From((back * -frame.position, back));
        }

        /// <summary>The same, given along a frame's own axes, in the world.</summary>
        public Marking From((Vector3 position, Quaternion rotation) frame)
        {
            Marking moved = this;
            moved.Start = frame.position + frame.rotation * Start;
            moved.End = frame.position + frame.rotation * End;
            moved.Rotation = frame.rotation * Rotation;
            return moved;
        }

        public bool IsLike(in Marking other) =>
            Kind == other.Kind && Cost.Equals(other.Cost) && Flags == other.Flags && Priority == other.Priority
            && IsNear(Start, other.Start) && IsNear(End, other.End) && IsNear(HalfExtents, other.HalfExtents)
            && IsNear(Arm(Vector3.right), other.Arm(Vector3.right)) && IsNear(Arm(Vector3.up), other.Arm(Vector3.up));

        public void Send(World world, NavmeshHandle navmesh, uint key)
        {
            if (IsArea)
            {
                world.SetNavmeshArea(navmesh, new NavArea
                {
                    Position = Start.ToPosition(), Rotation = Rotation.ToQuat(), HalfExtents = HalfExtents.ToVec3(),
                    Cost = Cost, Flags = (NavAreaFlags)Flags, Key = key,
                });
            }
            else
            {
                world.SetNavmeshLink(navmesh, new NavLink
                {
                    Start = Start.ToPosition(), End = End.ToPosition(), Kind = Kind,
                    Cost = Cost, Flags = (NavLinkFlags)Flags, Key = key,
                });
            }
        }

        Vector3 Arm(Vector3 axis) => Rotation * axis * HalfExtents.magnitude;

        static bool IsNear(Vector3 a, Vector3 b) => (a - b).magnitude < Unnoticed;
    }
}
