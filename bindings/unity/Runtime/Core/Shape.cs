using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    /// <summary>Geometry that colliders in any world can share. They keep it after it is disposed of.</summary>
    public sealed unsafe class Shape : IDisposable
    {
        ShapeHandle handle;

        Shape(ShapeHandle handle) => this.handle = handle;

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public ShapeHandle Handle => handle.IsNull ? throw new ObjectDisposedException(nameof(Shape)) : handle;

        /// <summary>Creates the convex hull of the points.</summary>
        public static Shape CreateHull(ReadOnlySpan<Vec3> points)
        {
            Verify();
            ShapeHandle shape;
            fixed (Vec3* first = &First(points))
                Check(fh_shape_create_hull(first, (nuint)points.Length, &shape));
            return new Shape(shape);
        }

        /// <summary>Creates a triangle mesh, with three indices to a triangle.</summary>
        public static Shape CreateMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices)
        {
            Verify();
            ShapeHandle shape;
            fixed (Vec3* vertex = &First(vertices))
            fixed (uint* index = &First(indices))
                Check(fh_shape_create_mesh(vertex, (nuint)vertices.Length, index, (nuint)indices.Length, &shape));
            return new Shape(shape);
        }

        /// <summary>
        /// Creates a heightfield from heights given row by row. There is one hole for each cell, or none at all.
        /// </summary>
        public static Shape CreateHeightfield(
            HeightfieldDesc grid, ReadOnlySpan<float> heights, ReadOnlySpan<Hole> holes = default)
        {
            Verify();
            ShapeHandle shape;
            fixed (float* height = &First(heights))
            fixed (Hole* hole = &First(holes))
                Check(fh_shape_create_heightfield(
                    &grid, height, (nuint)heights.Length, (byte*)hole, (nuint)holes.Length, &shape));
            return new Shape(shape);
        }

        /// <summary>Gives up the handle.</summary>
        public void Dispose()
        {
            if (!handle.IsNull)
                Check(fh_shape_destroy(handle));
            handle = default;
        }

        internal static ShapeHandle HandleOf(Shape shape) =>
            (shape ?? throw new ArgumentNullException(nameof(shape))).Handle;
    }
}
