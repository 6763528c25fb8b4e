using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Casts and overlap tests. With no filter they find everything but triggers.
    public sealed unsafe partial class World
    {
        /// <summary>Finds the first surface on the way from the origin to the origin plus the displacement.</summary>
        public bool CastRay(Position origin, Vec3 displacement, out Hit hit, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            uint found;
            fixed (Hit* result = &hit)
                Check(fh_world_cast_ray(Handle, &origin, &displacement, &given, result, SizeOf<Hit>(), &found));
            return found != 0;
        }

        /// <summary>As <see cref="CastRay"/>, for a sphere.</summary>
        public bool CastSphere(
            Position centre, float radius, Vec3 displacement, out Hit hit, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            uint found;
            fixed (Hit* result = &hit)
                Check(fh_world_cast_sphere(
                    Handle, &centre, radius, &displacement, &given, result, SizeOf<Hit>(), &found));
            return found != 0;
        }

        /// <summary>
        /// As <see cref="CastRay"/>, for a capsule whose caps are centred on <paramref name="a"/> and
        /// <paramref name="b"/>.
        /// </summary>
        public bool CastCapsule(
            Position a, Position b, float radius, Vec3 displacement, out Hit hit, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            uint found;
            fixed (Hit* result = &hit)
                Check(fh_world_cast_capsule(
                    Handle, &a, &b, radius, &displacement, &given, result, SizeOf<Hit>(), &found));
            return found != 0;
        }

        /// <summary>As <see cref="CastRay"/>, for a shape that starts at the origin with this rotation.</summary>
        public bool CastShape(
            Compound compound, Position origin, Quat rotation, Vec3 displacement, out Hit hit,
            QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            uint found;
            fixed (Hit* result = &hit)
                Check(fh_world_cast_shape(
                    Handle, Compound.HandleOf(compound), &origin, &rotation, &displacement, &given, result,
                    SizeOf<Hit>(), &found));
            return found != 0;
        }

        /// <summary>
        /// Lists where a ray first hits each collider and character, nearest first. Returns how many there are, which
        /// may be more than fit.
        /// </summary>
        public int CastRayAll(Position origin, Vec3 displacement, Span<Hit> hits, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_world_cast_ray_all(
                    Handle, &origin, &displacement, &given, first, (nuint)hits.Length, SizeOf<Hit>(), &count));
            return (int)count;
        }

        /// <summary>As <see cref="CastRayAll"/>, for a shape that starts at the origin with this rotation.</summary>
        public int CastShapeAll(
            Compound compound, Position origin, Quat rotation, Vec3 displacement, Span<Hit> hits,
            QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_world_cast_shape_all(
                    Handle, Compound.HandleOf(compound), &origin, &rotation, &displacement, &given, first,
                    (nuint)hits.Length, SizeOf<Hit>(), &count));
            return (int)count;
        }

        /// <summary>As <see cref="OverlapSphere"/>, for a shape at the origin with this rotation.</summary>
        public int OverlapShape(
            Compound compound, Position origin, Quat rotation, Span<Hit> hits, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_world_overlap_shape(
                    Handle, Compound.HandleOf(compound), &origin, &rotation, &given, first, (nuint)hits.Length,
                    SizeOf<Hit>(), &count));
            return (int)count;
        }

        /// <summary>
        /// Lists what a sphere overlaps, in order of key. Returns how many there are, which may be more than fit.
        /// </summary>
        public int OverlapSphere(Position centre, float radius, Span<Hit> hits, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_world_overlap_sphere(
                    Handle, &centre, radius, &given, first, (nuint)hits.Length, SizeOf<Hit>(), &count));
            return (int)count;
        }

        /// <summary>
        /// As <see cref="OverlapSphere"/>, for a capsule whose caps are centred on <paramref name="a"/> and
        /// <paramref name="b"/>.
        /// </summary>
        public int OverlapCapsule(Position a, Position b, float radius, Span<Hit> hits, QueryFilter? filter = null)
        {
            QueryFilter given = filter ?? QueryFilter.Default;
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_world_overlap_capsule(
                    Handle, &a, &b, radius, &given, first, (nuint)hits.Length, SizeOf<Hit>(), &count));
            return (int)count;
        }
    }
}
