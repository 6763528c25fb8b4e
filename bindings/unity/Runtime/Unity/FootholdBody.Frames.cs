using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Going with a collider.
    public abstract partial class FootholdBody
    {
        /// <summary>
        /// Metres per second of its reference frame: its ground's, the one that it left the ground with, or that of
        /// the collider that it is attached to.
        /// </summary>
        public Vector3 frameVelocity => current.FrameVelocity.ToVector3();

        /// <summary>The collider that it is attached to, or null.</summary>
        public Collider attachment => AttachedEntry()?.Collider;

        /// <summary>Radians by which its platform turned it in the last move or tick, if that is allowed.</summary>
        private protected float PlatformTurn =>
            (applied.Flags & CharacterFlags.NoPlatformTurn) == 0 ? current.PlatformYaw : 0;

        /// <summary>
        /// Makes it go with a collider whatever it stands on, flying too. Its velocity and its moves are then relative
        /// to that. Null frees it, and so does disabling this component or destroying the collider.
        /// </summary>
        public void AttachTo(Collider collider)
        {
            World world = ActiveScene().world;
            if (collider == null)
            {
                world.Attach(handle, default);
                nearby.Frame = null;
            }
            else if (collider != attachment)
            {
                MirroredShape frame = PoseNow(collider);
                // After the pose, since a script that has put it somewhere saw the collider where that is now.
                Sync();
                world.Attach(handle, frame.Handle);
                nearby.Enter(frame, footholdScene.Mirror);
                MirrorWithin(0);
            }

            current.Velocity = world.GetState(handle).Velocity;
        }

        internal void AttachGoalTo(Collider collider)
        {
            MirroredShape frame = PoseNow(collider);
            footholdScene.world.AttachGoal(handle, frame.Handle);
            nearby.GoalFrame = frame;
        }

        internal void OnGoalChanged() => nearby.GoalFrame = null;

        /// <summary>Has a collider that a motion goes to followed at any distance, until the next such motion.</summary>
        private protected ColliderHandle KeepMirrored(Collider collider)
        {
            ActiveScene();
            MirroredShape frame = PoseNow(collider);
            nearby.MotionFrame = frame;
            return frame.Handle;
        }

        /// <summary>Teleports it into a frame, before the mirror is brought up to date for a tick.</summary>
        private protected void Board(MirroredShape frame, Vector3 localFeet)
        {
            // Since the frame was chosen, it may have been attached to another, or this one switched off.
            if ((AttachedEntry() ?? frame) != frame || !frame.PoseAsFrame(nearby.TrackedSince(footholdScene.Mirror)))
                return;
            frame.AnnounceMotion();
            World world = footholdScene.world;
            Transform origin = frame.Collider.transform;
            world.TeleportInto(handle, (origin.position + origin.rotation * localFeet).ToPosition(), frame.Handle);
            world.SetVelocity(handle, current.Velocity);
            current = world.GetState(handle);
            nearby.Enter(frame, footholdScene.Mirror);
        }

        MirroredShape PoseNow(Collider collider)
        {
            SceneMirror mirror = footholdScene.Mirror;
            MirroredShape frame = mirror.FrameFor(collider);
            if (!frame.PoseAsFrame(nearby.TrackedSince(mirror)))
                throw new ArgumentException($"The {Names.Of(collider)} cannot be mirrored.", nameof(collider));
            return frame;
        }

        Mirrored AttachedEntry()
        {
            ColliderHandle held = footholdScene?.world.GetAttachment(handle) ?? default;
            if (held.IsNull)
                return null;
            bool isKnown = nearby.Frame is MirroredShape known && known.Handle == held;
            return isKnown ? nearby.Frame : footholdScene.Mirror.Find(held);
        }
    }
}
