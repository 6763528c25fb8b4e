using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Layered motions. Each is swept like any move, is relative to its reference frame, and outlives a change of mode.
    public sealed partial class FootholdCharacter
    {
        /// <summary>Raised with the tag of a motion that has come to its end, if that lasted more than a tick.</summary>
        public event Action<ulong> motionEnded;

        /// <summary>Layers any motion on its ticks, from the next. It can have eight, and a teleport ends them.</summary>
        public void AddMotion(in MotionDesc motion) => ActiveWorld().AddMotion(handle, motion);

        /// <summary>Ends the motion with this tag, or by default all, as if the time had run out.</summary>
        public void StopMotion(ulong tag = 0) => ActiveWorld().StopMotion(handle, tag);

        /// <summary>Throws it. The level part of the velocity holds until it is no longer in the air.</summary>
        public void Launch(Vector3 velocity, ulong tag = 0) => AddMotion(Motion(MotionKind.Launch, velocity, 0, tag));

        /// <summary>Throws it, with a level part that fades to nothing over these seconds.</summary>
        public void Knockback(Vector3 velocity, float duration, ulong tag = 0) =>
            AddMotion(Motion(MotionKind.Knockback, velocity, duration, tag));

        /// <summary>Moves it evenly by a displacement over these seconds, in place of its wish and gravity.</summary>
        public void Dash(Vector3 displacement, float duration, ulong tag = 0) =>
            AddMotion(Motion(MotionKind.Dash, displacement, duration, tag));

        /// <summary>Takes it to a place in these seconds. The place goes with <paramref name="on"/>, if given.</summary>
        public void MoveTo(Vector3 position, float duration, Collider on = null, ulong tag = 0)
        {
            MotionDesc motion = Motion(MotionKind.MoveTo, Vector3.zero, duration, tag);
            if (on != null)
            {
                motion.Collider = KeepMirrored(on);
                // The caller saw the collider where it is drawn.
                (Vector3 origin, Quaternion rotation) = on.InPhysics();
                Transform drawn = on.transform;
                position = origin + rotation * (Quaternion.Inverse(drawn.rotation) * (position - drawn.position));
            }

            motion.Position = position.ToPosition();
            AddMotion(motion);
        }

        /// <summary>Takes it to this offset from another character in these seconds, wherever that goes.</summary>
        public void MoveTo(FootholdBody target, Vector3 offset, float duration, ulong tag = 0)
        {
            if (target == null || !target.Attach())
                throw new ArgumentException("It must be an active character.", nameof(target));
            MotionDesc motion = Motion(MotionKind.MoveTo, offset, duration, tag);
            motion.Character = target.handle;
            AddMotion(motion);
        }

        /// <summary>
        /// Adds an animation's displacement in this frame or fixed step, in place of its wish. It keeps to the ground,
        /// falls and jumps as usual, unless the animation <paramref name="leavesGround"/>.
        /// </summary>
        public void AddRootMotion(Vector3 displacement, bool leavesGround = false)
        {
            float duration = Time.inFixedTimeStep ? 0 : Time.deltaTime;
            MotionDesc motion = Motion(MotionKind.Root, displacement, duration, 0);
            motion.Mix = leavesGround ? MotionMix.Override : MotionMix.Auto;
            AddMotion(motion);
        }

        static MotionDesc Motion(MotionKind kind, Vector3 vector, float duration, ulong tag)
        {
            MotionDesc motion = MotionDesc.Default;
            (motion.Kind, motion.Vector, motion.Duration, motion.Tag) = (kind, vector.ToVec3(), duration, tag);
            return motion;
        }
    }
}
