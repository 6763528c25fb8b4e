using System;

namespace Foothold.Core
{
    // What is written by hand for the generated records.

    public partial struct Position
    {
        /// <summary>The place with these coordinates.</summary>
        public Position(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>The place that is <paramref name="offset"/> from another.</summary>
        public static Position operator +(Position from, Vec3 offset) =>
            new Position(from.X + offset.X, from.Y + offset.Y, from.Z + offset.Z);

        /// <summary>The way from one place to another.</summary>
        public static Vec3 operator -(Position to, Position from) =>
            new Vec3((float)(to.X - from.X), (float)(to.Y - from.Y), (float)(to.Z - from.Z));

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Vec3
    {
        /// <summary>The vector with these components.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>The rotation with these components.</summary>
        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    public partial struct CharacterInput
    {
        /// <summary>The wish to move at <paramref name="velocity"/>.</summary>
        public CharacterInput(Vec3 velocity, InputFlags flags = InputFlags.None) : this() =>
            (Velocity, Flags) = (velocity, flags);
    }

    public partial struct ColliderPose
    {
        /// <summary>A pose that the collider travels to, unless the flags say otherwise.</summary>
        public ColliderPose(Position position, Quat rotation, PoseFlags flags = PoseFlags.None) : this() =>
            (Position, Rotation, Flags) = (position, rotation, flags);
    }

    public partial struct Part
    {
        /// <summary>A sphere at the origin.</summary>
        public static Part Sphere(float radius) => new Part { Kind = PartKind.Sphere, Radius = radius };

        /// <summary>A capsule along Y. Its height includes its caps.</summary>
        public static Part Capsule(float radius, float height) =>
            new Part { Kind = PartKind.Capsule, Radius = radius, Height = height };

        /// <summary>A box.</summary>
        public static Part Box(Vec3 halfExtents) => new Part { Kind = PartKind.Box, HalfExtents = halfExtents };

        /// <summary>A cylinder along Y.</summary>
        public static Part Cylinder(float radius, float height) =>
            new Part { Kind = PartKind.Cylinder, Radius = radius, Height = height };

        /// <summary>The hull of the next <paramref name="pointCount"/> points.</summary>
        public static Part Hull(int pointCount) =>
            new Part { Kind = PartKind.Hull, PointCount = checked((uint)pointCount) };

        /// <summary>A ray down from the origin.</summary>
        public static Part Stilt(float height) => new Part { Kind = PartKind.Stilt, Height = height };

        /// <summary>The same part, somewhere else. With no rotation given, it has none.</summary>
        public readonly Part At(Vec3 position, Quat rotation = default)
        {
            Part placed = this;
            (placed.Position, placed.Rotation) = (position, rotation);
            return placed;
        }
    }

    public partial struct Hit
    {
        /// <summary>The triangle index of a shape that is neither a mesh nor a heightfield.</summary>
        public const uint NoTriangle = Native.NoTriangle;
    }
}
