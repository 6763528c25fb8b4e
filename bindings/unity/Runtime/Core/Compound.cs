using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    /// <summary>The shape of a character or a query. Characters keep it after it is disposed of.</summary>
    public sealed unsafe class Compound : IDisposable
    {
        CompoundHandle handle;

        /// <summary>
        /// Creates a shape of 1 to 16 parts. Each hull among them takes its share of <paramref name="points"/> in turn.
        /// </summary>
        public Compound(ReadOnlySpan<Part> parts, ReadOnlySpan<Vec3> points = default)
        {
            Verify();
            CompoundHandle created;
            fixed (Part* part = &First(parts))
            fixed (Vec3* point = &First(points))
                Check(fh_compound_create(
                    part, (nuint)parts.Length, SizeOf<Part>(), point, (nuint)points.Length, &created));
            handle = created;
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public CompoundHandle Handle => handle.IsNull ? throw new ObjectDisposedException(nameof(Compound)) : handle;

        /// <summary>Gives up the handle.</summary>
        public void Dispose()
        {
            if (!handle.IsNull)
                Check(fh_compound_destroy(handle));
            handle = default;
        }

        internal static CompoundHandle HandleOf(Compound compound) =>
            (compound ?? throw new ArgumentNullException(nameof(compound))).Handle;
    }
}
