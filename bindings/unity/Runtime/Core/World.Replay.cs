using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The replay call that needs more than World.g.cs would give it.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes an empty world the first tick of a recording, whose bytes it copies. The world is then read like any
        /// other. If part of the bytes is damaged, the rest still plays.
        /// </summary>
        public void OpenReplay(ReadOnlySpan<byte> bytes, ReplayFlags flags = ReplayFlags.None)
        {
            fixed (byte* first = &First(bytes))
                Check(fh_world_open_replay(Handle, first, (nuint)bytes.Length, (uint)flags));
        }
    }
}
