using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Colliders. The next move or query sees every change.
    public sealed unsafe partial class World
    {
        /// <summary>Creates a box centred on its position.</summary>
        public ColliderHandle CreateBox(ColliderDesc desc, Vec3 halfExtents)
        {
            ColliderHandle collider;
            Check(fh_collider_create_box(Handle, &desc, &halfExtents, &collider));
            return collider;
        }

        /// <summary>Creates a sphere centred on its position.</summary>
        public ColliderHandle CreateSphere(ColliderDesc desc, float radius)
        {
            ColliderHandle collider;
            Check(fh_collider_create_sphere(Handle, &desc, radius, &collider));
            return collider;
        }

        /// <summary>
        /// Creates a capsule along its own Y axis, centred on its position. The height includes both caps.
        /// </summary>
        public ColliderHandle CreateCapsule(ColliderDesc desc, float radius, float height)
        {
            ColliderHandle collider;
            Check(fh_collider_create_capsule(Handle, &desc, radius, height, &collider));
            return collider;
        }

        /// <summary>Creates a cylinder along its own Y axis, centred on its position.</summary>
        public ColliderHandle CreateCylinder(ColliderDesc desc, float radius, float height)
        {
            ColliderHandle collider;
            Check(fh_collider_create_cylinder(Handle, &desc, radius, height, &collider));
            return collider;
        }

        /// <summary>Creates an endless plane. All that is below its own y = 0 is solid.</summary>
        public ColliderHandle CreatePlane(ColliderDesc desc)
        {
            ColliderHandle collider;
            Check(fh_collider_create_plane(Handle, &desc, &collider));
            return collider;
        }

        /// <summary>Creates the convex hull of the points.</summary>
        public ColliderHandle CreateHull(ColliderDesc desc, ReadOnlySpan<Vec3> points)
        {
            ColliderHandle collider;
            fixed (Vec3* first = &First(points))
                Check(fh_collider_create_hull(Handle, &desc, first, (nuint)points.Length, &collider));
            return collider;
        }

        /// <summary>Creates a triangle mesh, with three indices to a triangle.</summary>
        public ColliderHandle CreateMesh(ColliderDesc desc, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices)
        {
            ColliderHandle collider;
            fixed (Vec3* vertex = &First(vertices))
            fixed (uint* index = &First(indices))
                Check(fh_collider_create_mesh(
                    Handle, &desc, vertex, (nuint)vertices.Length, index, (nuint)indices.Length, &collider));
            return collider;
        }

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

        /// <summary>Creates a collider that uses the shape without copying it.</summary>
        public ColliderHandle CreateCollider(ColliderDesc desc, Shape shape)
        {
            ColliderHandle collider;
            Check(fh_collider_create_shared(Handle, &desc, Shape.HandleOf(shape), &collider));
            return collider;
        }

        /// <summary>Removes a collider.</summary>
        public void DestroyCollider(ColliderHandle collider) => Check(fh_collider_destroy(Handle, collider));

        /// <summary>Reads its settings, with its key and its present pose.</summary>
        public ColliderDesc GetDesc(ColliderHandle collider)
        {
            ColliderDesc desc;
            Check(fh_collider_get_desc(Handle, collider, &desc, SizeOf<ColliderDesc>()));
            return desc;
        }

        /// <summary>Replaces its settings. A changed pose is a teleport, which carries no one.</summary>
        public void SetDesc(ColliderHandle collider, ColliderDesc desc) =>
            Check(fh_collider_set_desc(Handle, collider, &desc));

        /// <summary>A disabled collider neither blocks nor is found by queries.</summary>
        public void SetEnabled(ColliderHandle collider, bool enabled) =>
            Check(fh_collider_set_enabled(Handle, collider, enabled ? 1u : 0));

        /// <summary>
        /// Moves it as a platform that took <paramref name="dt"/> seconds to get there, carrying and pushing.
        /// </summary>
        public void SetPose(ColliderHandle collider, ColliderPose pose, float dt) =>
            Check(fh_collider_set_pose(Handle, collider, &pose, SizeOf<ColliderPose>(), dt));

        /// <summary><see cref="SetPose"/> for many. If one is refused, none is moved.</summary>
        public void SetPoses(ReadOnlySpan<ColliderHandle> colliders, ReadOnlySpan<ColliderPose> poses, float dt)
        {
            CheckSameLength(colliders.Length, poses.Length, nameof(poses));
            fixed (ColliderHandle* collider = &First(colliders))
            fixed (ColliderPose* pose = &First(poses))
                Check(fh_colliders_set_poses(
                    Handle, collider, (nuint)colliders.Length, pose, SizeOf<ColliderPose>(), dt));
        }
    }
}
