using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    /// <summary>Memory that holds one saved state of a world. See <see cref="World.Save"/>.</summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        SnapshotHandle handle;

        /// <summary>Creates an empty snapshot.</summary>
        public Snapshot()
        {
            Verify();
            SnapshotHandle created;
            Check(fh_snapshot_create(&created));
            handle = created;
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public SnapshotHandle Handle => handle.IsNull ? throw new ObjectDisposedException(nameof(Snapshot)) : handle;

        /// <summary>Frees it.</summary>
        public void Dispose()
        {
            if (!handle.IsNull)
                Check(fh_snapshot_destroy(handle));
            handle = default;
        }

        internal static SnapshotHandle HandleOf(Snapshot snapshot) =>
            (snapshot ?? throw new ArgumentNullException(nameof(snapshot))).Handle;
    }
}
