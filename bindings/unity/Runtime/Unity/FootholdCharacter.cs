using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// A character that is told what it wants, and accelerates, falls and jumps by itself. All are ticked in one
    /// batch each fixed step. The transform is at its capsule's feet, or is the origin of its shape.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Character")]
    public sealed partial class FootholdCharacter : FootholdBody
    {
        /// <summary>The transform moves smoothly between ticks, one tick behind.</summary>
        [Header("Transform")]
        [Tooltip("The transform moves smoothly between ticks, one tick behind.")]
        public bool interpolate = true;

        /// <summary>The transform's Y axis is kept along the character's up.</summary>
        [Tooltip("The transform's Y axis is kept along the character's up.")]
        public bool alignToUp = true;

        [NonSerialized] Vector3 wish;
        [NonSerialized] bool jumpHeld;
        [NonSerialized] bool jumpPressed;

        // Where this component last put the transform, and how far through the last tick that was, from 0 to 1.
        [NonSerialized] Vector3 writtenPosition;
        [NonSerialized] float interpolation;

        // The frame that it is to enter in its next tick, and where, along that collider's axes.
        [NonSerialized] (MirroredShape frame, Vector3 feet) boarding;

        FootholdCharacter() : base(radius: 0.3f, height: 1.8f, skinWidth: 0.01f)
        {
            gravity = new Vector3(0, -9.81f, 0);
            ridePlatforms = true;
        }

        /// <summary>
        /// The velocity that it wants, along the world's axes and relative to its reference frame. It holds until it
        /// is set again.
        /// </summary>
        public Vector3 wishVelocity
        {
            get => wish;
            set
            {
                // Checked here, since one bad input would fail the whole batch.
                if (!(value.magnitude <= Library.Limits.Speed))
                    throw new ArgumentOutOfRangeException(
                        nameof(wishVelocity), value, $"It must be finite and no faster than {Library.Limits.Speed}.");
                wish = value;
            }
        }

        /// <summary>Whether the jump button is down. A press that ends before the next tick still counts.</summary>
        public bool jump
        {
            get => jumpHeld;
            set
            {
                jumpPressed |= value && !jumpHeld;
                jumpHeld = value;
            }
        }

        /// <summary>
        /// Metres per second. On the ground or attached it leaves out <see cref="FootholdBody.frameVelocity"/>;
        /// otherwise it includes that.
        /// </summary>
        public Vector3 velocity
        {
            get => current.Velocity.ToVector3();
            set
            {
                ActiveWorld().SetVelocity(handle, value.ToVec3());
                current.Velocity = value.ToVec3();
            }
        }

        private protected override Vector3 LocalCenter => new Vector3(0, height / 2, 0);

        /// <summary>Changes its velocity by <paramref name="impulse"/>, in newton seconds, over its mass.</summary>
        public void AddImpulse(Vector3 impulse)
        {
            World world = ActiveWorld();
            world.AddImpulse(handle, impulse.ToVec3());
            current.Velocity = world.GetState(handle).Velocity;
        }

        /// <summary>
        /// Puts its feet at <paramref name="position"/>, at rest. Writing the transform keeps its velocity.
        /// </summary>
        public void Teleport(Vector3 position)
        {
            if (Attach())
                Place(position, default);
            else
                Transform.position = position;
        }

        /// <summary>
        /// Puts its feet at <paramref name="position"/>, at rest relative to a collider, as if it had just jumped from
        /// that. An attachment to any other collider ends.
        /// </summary>
        public void TeleportInto(Vector3 position, Collider collider)
        {
            MirroredShape frame = ActiveScene().Mirror.FrameFor(collider);
            Place(position, default);
            if (collider != attachment)
                footholdScene.world.Attach(handle, default);
            // It waits for the tick, since a pose read between two fixed steps would give the frame a false speed.
            Transform origin = collider.transform;
            boarding = (frame, Quaternion.Inverse(origin.rotation) * (position - origin.position));
        }

        /// <summary>
        /// Changes size with the feet planted, as for crouching. With no room, returns false and changes nothing.
        /// With a shape it throws: use <see cref="TrySetShape"/>.
        /// </summary>
        public bool TryResize(float radius, float height)
        {
            (float worldRadius, float worldHeight) = Scaled(
                Finite(radius, nameof(radius)), Finite(height, nameof(height)));
            if (!WorldWithin(worldHeight).TryResize(handle, worldRadius, worldHeight))
                return false;
            this.radius = radius;
            this.height = height;
            Sync();
            return true;
        }

        /// <summary>Gets ready for a tick, and returns its input.</summary>
        internal CharacterInput BeginTick()
        {
            if (boarding.frame != null)
                Board(boarding.frame, boarding.feet);
            boarding = default;
            FollowShape();
            SyncAddOns();
            Steering?.BeforeTick();
            return new CharacterInput(wish.ToVec3(), TakeButtons());
        }

        /// <summary>Mirrors what its tick can touch. The library must have its input and the gravity.</summary>
        internal void MirrorForTick(float dt) => MirrorWithin(footholdScene.world.GetTickReach(handle, dt).Distance);

        internal void EndTick(in CharacterState next, bool interpolated)
        {
            AdvanceTurn(1);
            SettleRotation();
            current = next;
            FollowStance();
            tickTurn = FacingMatters ? next.Turned : PlatformTurn;
            interpolation = 0;
            if (!(interpolated && interpolate))
                WriteTransform(1);
            Steering?.AfterTick();
        }

        /// <summary>Puts the transform <paramref name="fraction"/> of the way through its last tick.</summary>
        internal void Interpolate(float fraction)
        {
            // If a script has moved the transform, it stays there, and the next tick teleports the character to it.
            if (interpolation >= 1 || !Transform.position.Equals(writtenPosition))
                return;
            if (FacingMatters)
                FollowRotation();
            WriteTransform(fraction);
        }

        private protected override Vector3 Feet(float worldHeight) => Transform.position;

        private protected override void OnAttached()
        {
            writtenPosition = Transform.position;
            writtenForward = Vector3.zero;
            interpolation = 1;
            boarding = default;
            FollowShape();
            FollowStance();
        }

        private protected override void FollowTransform()
        {
            if (!Transform.position.Equals(writtenPosition))
                Place(Transform.position, current.Velocity);
            else if (FacingMatters)
                FollowRotation();
        }

        private protected override void Describe(ref CharacterDesc desc)
        {
            base.Describe(ref desc);
            CopySettingsTo(ref desc);
        }

        void Place(Vector3 feet, Vec3 keptVelocity)
        {
            World world = footholdScene.world;
            world.Teleport(handle, feet.ToPosition());
            world.SetVelocity(handle, keptVelocity);
            boarding = default;
            current = world.GetState(handle);
            current.PreviousPosition = current.Position;
            interpolation = 1;
            if (FacingMatters)
                FollowRotation();
            WriteTransform(1);
        }

        void WriteTransform(float fraction)
        {
            fraction = Mathf.Max(fraction, interpolation);
            Transform.position = Vector3.Lerp(
                current.PreviousPosition.ToVector3(), current.Position.ToVector3(), fraction);
            // Read back, since a parent's transform rounds it.
            writtenPosition = Transform.position;
            AdvanceTurn(fraction);

            Vector3 up = Vector3.Lerp(current.PreviousUp.ToVector3(), current.Up.ToVector3(), fraction).normalized;
            if (alignToUp && Transform.up != up)
                Transform.rotation = Quaternion.FromToRotation(Transform.up, up) * Transform.rotation;
            SettleRotation();
        }
    }
}
