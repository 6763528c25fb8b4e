using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    /// <summary>
    /// A set of colliders and characters. Dispose of it: the garbage collector does not.
    /// A call that the library refuses throws <see cref="FootholdException"/> and changes nothing.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        WorldHandle handle;

        /// <summary>Creates an empty world with the default settings.</summary>
        public World() : this(WorldDesc.Default)
        {
        }

        /// <summary>Creates an empty world.</summary>
        public World(WorldDesc desc)
        {
            Verify();
            WorldHandle created;
            Check(fh_world_create(&desc, &created));
            handle = created;
        }

        /// <summary>For calls to <see cref="Native"/>, as from a Burst job.</summary>
        public WorldHandle Handle => handle.IsNull ? throw new ObjectDisposedException(nameof(World)) : handle;

        /// <summary>Metres per second squared, for every character without a gravity of its own.</summary>
        public Vec3 Gravity
        {
            get
            {
                Vec3 gravity;
                Check(fh_world_get_gravity(Handle, &gravity));
                return gravity;
            }
            set => Check(fh_world_set_gravity(Handle, &value));
        }

        /// <summary>Destroys the world and all that is in it, and joins its threads.</summary>
        public void Dispose()
        {
            if (handle.IsNull)
                return;
            Check(fh_world_destroy(handle));
            handle = default;
            ReleaseCallbacks();
        }

        /// <summary>Sets how many threads a tick uses. The number never changes a result.</summary>
        public void SetThreads(int threads) => Check(fh_world_set_threads(Handle, checked((uint)threads)));

        /// <summary>
        /// Moves every character that is not host-moved by its input, for <paramref name="dt"/> seconds.
        /// </summary>
        public void Tick(float dt) => CheckMove(fh_world_tick(Handle, dt));

        /// <summary>Takes the oldest events from the queue, and returns how many were written. The rest wait.</summary>
        /// <param name="events">Where to write them.</param>
        /// <param name="dropped">How many events a full queue has lost since the last poll.</param>
        public int PollEvents(Span<CharacterEvent> events, out ulong dropped)
        {
            nuint count;
            ulong lost;
            fixed (CharacterEvent* first = events)
                Check(
                    fh_world_poll_events(Handle, first, (nuint)events.Length, SizeOf<CharacterEvent>(), &count, &lost));
            dropped = lost;
            return (int)count;
        }

        /// <summary>
        /// Takes what characters have done to the host's bodies, and returns how many were written. The rest wait.
        /// </summary>
        public int PollBodyImpulses(Span<BodyImpulse> impulses)
        {
            nuint count;
            fixed (BodyImpulse* first = impulses)
                Check(
                    fh_world_poll_body_impulses(Handle, first, (nuint)impulses.Length, SizeOf<BodyImpulse>(), &count));
            return (int)count;
        }
    }
}
