using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    /// <summary>
    /// Called after each new hit of a move, on the thread that asked for it. It may change the projection's velocity
    /// and grounding, and may not call the library. The latest hit is the last.
    /// </summary>
    public delegate void VelocityCallback(ref Projection projection, ReadOnlySpan<Hit> hits);

    // Velocity callbacks. The library sees one static method, which is all that IL2CPP allows.
    public sealed unsafe partial class World
    {
        static readonly fh_character_set_velocity_callback_callback_delegate trampoline = Trampoline;

        [ThreadStatic] static ExceptionDispatchInfo pendingException;

        readonly Dictionary<CharacterHandle, VelocityCallback> callbacks =
            new Dictionary<CharacterHandle, VelocityCallback>();
        GCHandle self;

        /// <summary>
        /// Sets its velocity callback, or with null removes it. If the callback throws, the move ends as if it had
        /// changed nothing, and the exception is thrown from the tick or move.
        /// </summary>
        public void SetVelocityCallback(CharacterHandle character, VelocityCallback callback)
        {
            WorldHandle world = Handle;
            lock (callbacks)
            {
                if (!self.IsAllocated)
                    self = GCHandle.Alloc(this);
            }

            Check(fh_character_set_velocity_callback(
                world, character, callback == null ? null : trampoline, (void*)GCHandle.ToIntPtr(self)));
            lock (callbacks)
                callbacks[character] = callback;
        }

        /// <summary>Checks a call that can run callbacks.</summary>
        static void CheckMove(Status status)
        {
            ExceptionDispatchInfo fault = pendingException;
            // The fault of a callback that is still running belongs to the call outside it.
            if (fault != null && status != Status.Busy)
            {
                pendingException = null;
                fault.Throw();
            }

            Check(status);
        }

        [MonoPInvokeCallback(typeof(fh_character_set_velocity_callback_callback_delegate))]
        static void Trampoline(void* user, Projection* projection, Hit* hits, nuint count, nuint stride)
        {
            try
            {
                var world = (World)GCHandle.FromIntPtr((IntPtr)user).Target;
                VelocityCallback callback;
                lock (world.callbacks)
                    world.callbacks.TryGetValue(projection->Character, out callback);

                // A newer library's hits can be larger than ours.
                Span<Hit> packed = stackalloc Hit[(int)count];
                for (int i = 0; i < packed.Length; i++)
                    packed[i] = *(Hit*)((byte*)hits + (nuint)i * stride);
                Projection answer = *projection;
                callback?.Invoke(ref answer, packed);
                *projection = answer;
            }
            catch (Exception error)
            {
                pendingException ??= ExceptionDispatchInfo.Capture(error);
            }
        }

        void RemoveCallback(CharacterHandle character)
        {
            lock (callbacks)
                callbacks.Remove(character);
        }

        void ReleaseCallbacks()
        {
            if (self.IsAllocated)
                self.Free();
        }

        // IL2CPP and Mono's AOT compiler know this attribute by its name alone.
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type)
            {
            }
        }
    }
}
