using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Replaces Unity's CharacterController: a script calls <see cref="Move(Vector3)"/>, and it moves at once.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Controller")]
    public sealed partial class FootholdController : FootholdBody
    {
        const string HitMessage = "OnFootholdColliderHit";

        // More than the library keeps for one move.
        const int MaxHits = 16;

        // A transform's rounding: this many metres, and this fraction of the distance from the origin (a few ulps).
        const float AbsoluteRounding = 1e-5f;
        const float RelativeRounding = 3e-7f;

        // Metres per second: a slower rise is rounding on level ground.
        const float LeastClimb = 0.01f;

        const StateFlags AtSide = StateFlags.OnWall | StateFlags.Sliding;
        const StateFlags Touching = AtSide | StateFlags.Grounded | StateFlags.OnCeiling;

        [Header("Controller")]
        [SerializeField, Tooltip("The capsule's centre, in local space.")]
        Vector3 m_Center;

        [SerializeField, Min(0), Tooltip("Metres: a shorter move counts as none.")]
        float m_MinMoveDistance = 0.001f;

        readonly FootholdColliderHit message;
        [NonSerialized] float fallSpeed;
        [NonSerialized] (double now, float dt) lastFrame;
        [NonSerialized] bool isCarried;
        [NonSerialized] StateFlags flagsWhenDisabled;

        FootholdController() : base(radius: 0.5f, height: 2, skinWidth: 0.08f)
        {
            // As Unity's controller behaves.
            snapDistance = 0;
            standOnHeads = true;
            message = new FootholdColliderHit(this);
        }

        /// <summary>The capsule's centre, in local space.</summary>
        public Vector3 center
        {
            get => m_Center;
            set
            {
                if (!value.IsFinite())
                    throw new ArgumentOutOfRangeException(nameof(center), value, "It must be finite.");
                m_Center = value;
                FitProxy();
            }
        }

        /// <summary>Metres: a shorter move counts as none.</summary>
        public float minMoveDistance
        {
            get => m_MinMoveDistance;
            set => m_MinMoveDistance = Finite(value, nameof(minMoveDistance));
        }

        /// <summary>Kept for scripts that set it. Foothold frees a character from overlap whatever its value.</summary>
        public bool enableOverlapRecovery { get; set; } = true;

        /// <summary>The last move's displacement over its time, without what a platform added.</summary>
        public Vector3 velocity { get; private set; }

        /// <summary>Which parts of the capsule the last move ended against.</summary>
        public CollisionFlags collisionFlags =>
            (isGrounded ? CollisionFlags.Below : CollisionFlags.None)
            | ((current.Flags & AtSide) != 0 ? CollisionFlags.Sides : CollisionFlags.None)
            | ((current.Flags & StateFlags.OnCeiling) != 0 ? CollisionFlags.Above : CollisionFlags.None);

        private protected override Vector3 LocalCenter => m_Center;

        /// <summary>Moves by <paramref name="motion"/> now, sliding along what it meets. It adds no gravity.</summary>
        public CollisionFlags Move(Vector3 motion)
        {
            float dt = Time.deltaTime;
            return Move(motion, dt, IsRepeat(dt));
        }

        /// <summary>The same, for code that keeps its own clock.</summary>
        public CollisionFlags Move(Vector3 motion, float deltaTime) => Move(motion, deltaTime, isRepeat: false);

        /// <summary>
        /// Moves at <paramref name="speed"/>, whose Y is ignored, and falls. Returns whether it is grounded.
        /// </summary>
        public bool SimpleMove(Vector3 speed)
        {
            float dt = Time.deltaTime;
            if (isGrounded)
                fallSpeed = 0;
            speed.y = fallSpeed + Physics.gravity.y * dt;
            if (TryMove(speed * dt, dt, IsRepeat(dt)))
                fallSpeed = collisionFlags == CollisionFlags.None ? speed.y : Mathf.Min(current.Velocity.Y, 0);
            return footholdScene != null && isGrounded;
        }

        private protected override Vector3 Feet(float worldHeight) =>
            Transform.TransformPoint(m_Center) + Vector3.down * (worldHeight / 2);

        private protected override void Describe(ref CharacterDesc desc)
        {
            base.Describe(ref desc);
            desc.Flags |= CharacterFlags.HostMoved | (moveInPasses ? CharacterFlags.MoveInPasses : 0);
            desc.Up = Vector3.up.ToVec3();
        }

        private protected override void OnAttached()
        {
            if (keepStateWhenDisabled)
                current.Flags |= flagsWhenDisabled;
            else
                (velocity, fallSpeed) = (Vector3.zero, 0);
        }

        private protected override void OnDetached() => flagsWhenDisabled = current.Flags & Touching;

        private protected override void FollowTransform()
        {
            // The library has doubles and the transform floats, so only a larger difference is a script's doing.
            Vector3 feet = Feet(Applied.Height);
            float rounding = AbsoluteRounding + RelativeRounding * feet.magnitude;
            if ((feet - current.Position.ToVector3()).magnitude <= rounding)
                return;
            footholdScene.world.Teleport(handle, feet.ToPosition());
            current.Position = feet.ToPosition();
        }

        /// <summary>Notes a move by Unity's clock. Returns whether this frame or step has had one already.</summary>
        bool IsRepeat(float dt)
        {
            (double, float) before = lastFrame;
            lastFrame = (Time.timeAsDouble, dt);
            return lastFrame == before;
        }

        CollisionFlags Move(Vector3 motion, float dt, bool isRepeat)
        {
            TryMove(motion, dt, isRepeat);
            return footholdScene == null ? CollisionFlags.None : collisionFlags;
        }

        bool TryMove(Vector3 motion, float dt, bool isRepeat)
        {
            if (!Attach())
                return LogCannotMove("it is not active");
            if (!motion.IsFinite())
                return LogCannotMove($"the motion is {motion}; it must be finite");
            if (!(dt >= 0 && dt <= Library.Limits.Dt))
                return LogCannotMove($"the time is {dt}; it must be from 0 to {Library.Limits.Dt}");
            if (motion.magnitude < m_MinMoveDistance)
                motion = Vector3.zero;

            FootholdScene scene = footholdScene;
            try
            {
                Step(scene, motion, dt, isRepeat);
            }
            catch (FootholdException error)
            {
                Report(error);
                return false;
            }

            scene.Mirror.Rigidbodies.ApplyImpulses();
            SendHits(scene, motion);
            if ((Applied.Flags & CharacterFlags.Events) != 0)
                scene.RaiseEvents();
            return true;
        }

        void Step(FootholdScene scene, Vector3 motion, float dt, bool isRepeat)
        {
            scene.Mirror.BeginPass(dt);
            Sync();
            SyncAddOns();
            MirrorWithin(scene.world.GetMoveReach(handle, motion.magnitude, dt).Distance);

            // Many scripts move twice a frame. If both took time, a conveyor would carry twice, a platform would
            // seem to have stopped, and a jump would fall behind it.
            bool rides = ridePlatforms || attachment != null;
            bool takesTime = !(isRepeat && rides && isCarried);
            Position from = current.Position;
            current = scene.world.Move(handle, motion.ToVec3(), takesTime ? dt : 0);
            if (takesTime)
                isCarried = !frameVelocity.Equals(Vector3.zero) || current.PlatformYaw != 0;
            Vector3 travelled = (current.Position - from).ToVector3();
            if (dt > 0)
                velocity = rides && takesTime ? current.Velocity.ToVector3() : travelled / dt;

            if (PlatformTurn != 0)
                transform.rotation = Quaternion.Euler(0, PlatformTurn * Mathf.Rad2Deg, 0) * transform.rotation;
            PlaceTransform();
        }

        private protected override void OnLoaded()
        {
            velocity = current.Velocity.ToVector3();
            fallSpeed = Mathf.Min(current.Velocity.Y, 0);
            PlaceTransform();
        }

        void PlaceTransform()
        {
            Vector3 centre = current.Position.ToVector3() + Vector3.up * (Applied.Height / 2);
            Transform.position = m_Center.Equals(Vector3.zero) ? centre : centre - Transform.TransformVector(m_Center);
        }

        void SendHits(FootholdScene scene, Vector3 motion)
        {
            // A copy, since a receiver may move or destroy this controller.
            Span<Hit> hits = stackalloc Hit[MaxHits];
            int count = Math.Min(scene.world.GetHits(handle, hits), MaxHits);
            bool climbed = (motion.x != 0 || motion.z != 0) && velocity.y > LeastClimb;
            HitFlags silent = groundHitsNeedMotion && motion.y >= 0 && !climbed ? HitFlags.Ground : 0;
            foreach (ref Hit hit in hits.Slice(0, count))
            {
                Collider other = scene.GetCollider(hit);
                if (other == null || this == null || (hit.Flags & silent) != 0)
                    continue;
                message.Set(other, hit, motion);
                SendMessage(HitMessage, message, SendMessageOptions.DontRequireReceiver);
            }
        }

        bool LogCannotMove(string reason)
        {
            Debug.LogError($"{Names.Of(this)} cannot move: {reason}", this);
            return false;
        }
    }
}
