using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>What a <see cref="FootholdSurface"/> says, in the library's units and the world's axes.</summary>
    struct Surface : IEquatable<Surface>
    {
        const ColliderFlags AllFlags = ColliderFlags.OneWay | ColliderFlags.NeverGround | ColliderFlags.NeverStep
            | ColliderFlags.Ladder | ColliderFlags.Water | ColliderFlags.NeverGrab;

        public ColliderFlags Flags;
        public Vector3 Velocity, AngularVelocity;
        public float Grip, SpeedScale;

        public static Surface Plain => new Surface { Grip = 1, SpeedScale = 1 };

        public bool Equals(Surface other) =>
            Flags == other.Flags && Velocity.Equals(other.Velocity) && AngularVelocity.Equals(other.AngularVelocity)
            && Grip == other.Grip && SpeedScale == other.SpeedScale;

        public void Describe(ref ColliderDesc desc)
        {
            desc.Flags = desc.Flags & ~AllFlags | Flags;
            (desc.SurfaceVelocity, desc.SurfaceAngularVelocity) = (Velocity.ToVec3(), AngularVelocity.ToVec3());
            (desc.Grip, desc.SpeedScale) = (Grip, SpeedScale);
        }
    }
}
