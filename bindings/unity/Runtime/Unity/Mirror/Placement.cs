using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    enum ShapeKind
    {
        Unknown,
        Box,
        Sphere,
        Capsule,
        Hull,
        Mesh,
    }

    /// <summary>A collider's shape and pose in the world, with scale applied as Unity applies it.</summary>
    struct Placement
    {
        // Unity allows flat boxes and zero scales, and the library does not. The size is in metres.
        const float MinSize = 1e-4f;
        const float MinScale = 1e-5f;

        // The squared relative error, about (3e-6)^2, that rotating a transform leaves in its axes.
        const float SquaredRounding = 1e-11f;

        // The sine of the angle by which an axis must be off to count as shear. Less is rounding.
        const float MinShear = 1e-4f;

        public ShapeKind Kind;
        public Vector3 Position;
        public Quaternion Rotation;

        /// <summary>
        /// A box's half extents, a sphere's (r, r, r), a capsule's (r, height, r), or a mesh's scale.
        /// </summary>
        public Vector3 Size;

        public Mesh Mesh;

        /// <summary>
        /// Whether a mesh is sheared, by a rotation under a non-uniform scale. Its axes then differ from its size.
        /// </summary>
        public bool IsSheared;

        /// <summary>The transform's scaled axes, with its rotation taken out.</summary>
        public Vector3 AxisX, AxisY, AxisZ;

        /// <summary>
        /// The scale that the library gives the shape from <see cref="CreatePrimitive"/>, or the mesh.
        /// </summary>
        public Vector3 Scale => Kind == ShapeKind.Capsule || IsSheared ? Vector3.one : Size;

        /// <summary>Reads a collider whose transform has this matrix and rotation.</summary>
        public static Placement Of(Collider collider, in Matrix4x4 toWorld, Quaternion rotation)
        {
            // Quaternion.Inverse is a call into the engine.
            var inverse = new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
            var placement = new Placement
            {
                Rotation = rotation,
                AxisX = inverse * toWorld.MultiplyVector(Vector3.right),
                AxisY = inverse * toWorld.MultiplyVector(Vector3.up),
                AxisZ = inverse * toWorld.MultiplyVector(Vector3.forward),
            };
            Vector3 scale = new Vector3(placement.AxisX.x, placement.AxisY.y, placement.AxisZ.z).Abs();
            Vector3 centre = Vector3.zero;
            switch (collider)
            {
                case BoxCollider box:
                    centre = box.center;
                    placement.SetPrimitive(ShapeKind.Box, Vector3.Scale(box.size, scale) / 2);
                    break;
                case MeshCollider mesh:
                    placement.SetMesh(mesh);
                    break;
                case SphereCollider sphere:
                    centre = sphere.center;
                    float largest = Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
                    placement.SetPrimitive(ShapeKind.Sphere, Vector3.one * (sphere.radius * largest));
                    break;
                case CapsuleCollider capsule:
                    centre = capsule.center;
                    placement.SetCapsule(capsule.radius, capsule.height, capsule.direction, scale);
                    break;
                case CharacterController stock:
                    centre = stock.center;
                    placement.Rotation = Quaternion.identity;
                    placement.SetCapsule(stock.radius, stock.height, 1, scale);
                    break;
            }

            placement.Position = toWorld.MultiplyPoint3x4(centre);
            return placement;
        }

        /// <summary>Whether they are equal, apart from rounding.</summary>
        public static bool Near(Vector3 a, Vector3 b) => (a - b).sqrMagnitude <= SquaredRounding * a.sqrMagnitude;

        /// <summary>Whether the library's shape for one would do for the other.</summary>
        public bool HasSameShape(in Placement other) =>
            Kind == other.Kind
            && ReferenceEquals(Mesh, other.Mesh)
            && IsSheared == other.IsSheared
            && (Kind != ShapeKind.Capsule || Near(Size, other.Size))
            && (!IsSheared || (Near(AxisX, other.AxisX) && Near(AxisY, other.AxisY) && Near(AxisZ, other.AxisZ)));

        public void Describe(ref ColliderDesc desc)
        {
            desc.Position = Position.ToPosition();
            desc.Rotation = Rotation.ToQuat();
            desc.Scale = Scale.ToVec3();
            if (Kind == ShapeKind.Mesh)
                desc.Flags |= ColliderFlags.OneSided;
        }

        /// <summary>Boxes and spheres are of unit size, so that resizing one keeps its handle and its riders.</summary>
        public ColliderHandle CreatePrimitive(World world, in ColliderDesc desc) => Kind switch
        {
            ShapeKind.Box => world.CreateBox(desc, new Vec3(1, 1, 1)),
            ShapeKind.Sphere => world.CreateSphere(desc, 1),
            _ => world.CreateCapsule(desc, Size.x, Size.y),
        };

        static float AwayFromZero(float scale) => Mathf.Abs(scale) < MinScale ? MinScale : scale;

        void SetPrimitive(ShapeKind kind, Vector3 size)
        {
            Kind = kind;
            Size = Vector3.Max(size.Abs(), Vector3.one * MinSize);
        }

        void SetCapsule(float radius, float height, int axis, Vector3 scale)
        {
            radius = Mathf.Max(Mathf.Abs(radius) * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]), MinSize);
            height = Mathf.Max(Mathf.Abs(height) * scale[axis], 2 * radius);
            SetPrimitive(ShapeKind.Capsule, new Vector3(radius, height, radius));
            if (axis != 1)
                Rotation *= Quaternion.AngleAxis(90, axis == 0 ? Vector3.forward : Vector3.right);
        }

        void SetMesh(MeshCollider collider)
        {
            Kind = collider.convex ? ShapeKind.Hull : ShapeKind.Mesh;
            Mesh = collider.sharedMesh;
            Size = new Vector3(AwayFromZero(AxisX.x), AwayFromZero(AxisY.y), AwayFromZero(AxisZ.z));
            IsSheared = IsOffAxis(AxisX, 0) || IsOffAxis(AxisY, 1) || IsOffAxis(AxisZ, 2);
        }

        static bool IsOffAxis(Vector3 axis, int along)
        {
            float length = axis.magnitude;
            axis[along] = 0;
            return axis.magnitude > MinShear * length;
        }
    }
}
