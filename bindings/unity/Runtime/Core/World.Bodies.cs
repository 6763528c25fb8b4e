using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Rigid bodies.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes a rigid body, at rest, of colliders that are in no other. They keep their places relative to it.
        /// </summary>
        public BodyHandle CreateBody(BodyDesc desc, ReadOnlySpan<ColliderHandle> colliders)
        {
            BodyHandle body;
            fixed (ColliderHandle* first = &First(colliders))
                Check(fh_body_create(Handle, &desc, first, (nuint)colliders.Length, &body));
            return body;
        }

        /// <summary>Removes a body. Its colliders stay where they are.</summary>
        public void DestroyBody(BodyHandle body) => Check(fh_body_destroy(Handle, body));

        /// <summary>Reads its settings, with its key and its present pose.</summary>
        public BodyDesc GetDesc(BodyHandle body)
        {
            BodyDesc desc;
            Check(fh_body_get_desc(Handle, body, &desc, SizeOf<BodyDesc>()));
            return desc;
        }

        /// <summary>Replaces its settings, all but the pose.</summary>
        public void SetDesc(BodyHandle body, BodyDesc desc) => Check(fh_body_set_desc(Handle, body, &desc));

        /// <summary>Replaces its colliders by these, as they now lie.</summary>
        public void SetColliders(BodyHandle body, ReadOnlySpan<ColliderHandle> colliders)
        {
            fixed (ColliderHandle* first = &First(colliders))
                Check(fh_body_set_colliders(Handle, body, first, (nuint)colliders.Length));
        }

        /// <summary>The body that a collider is in, or a null handle.</summary>
        public BodyHandle GetBody(ColliderHandle collider)
        {
            BodyHandle body;
            Check(fh_collider_get_body(Handle, collider, &body));
            return body;
        }

        /// <summary>Reads where it is and how it moves.</summary>
        public BodyState GetState(BodyHandle body)
        {
            BodyState state;
            Check(fh_body_get_state(Handle, body, &state, SizeOf<BodyState>()));
            return state;
        }

        /// <summary><see cref="GetState(BodyHandle)"/> for many. If one is refused, nothing is written.</summary>
        public void GetStates(ReadOnlySpan<BodyHandle> bodies, Span<BodyState> states)
        {
            CheckSameLength(bodies.Length, states.Length, nameof(states));
            fixed (BodyHandle* body = &First(bodies))
            fixed (BodyState* state = states)
                Check(fh_bodies_get_states(Handle, body, (nuint)bodies.Length, state, SizeOf<BodyState>()));
        }

        /// <summary>
        /// Tells of a step that a body has taken. Call it after each step in which the body was awake.
        /// </summary>
        public void SetState(BodyHandle body, BodyState state, float dt) =>
            Check(fh_body_set_state(Handle, body, &state, SizeOf<BodyState>(), dt));

        /// <summary><see cref="SetState"/> for many. If one is refused, none is set.</summary>
        public void SetStates(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<BodyState> states, float dt)
        {
            CheckSameLength(bodies.Length, states.Length, nameof(states));
            fixed (BodyHandle* body = &First(bodies))
            fixed (BodyState* state = &First(states))
                Check(fh_bodies_set_states(Handle, body, (nuint)bodies.Length, state, SizeOf<BodyState>(), dt));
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
