using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Adds feelers and the step lift to an upright Rigidbody that a script pushes about with forces. Unity goes on
    /// simulating it. Its shape is the CapsuleCollider beside it, which must stand along Y.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Rigidbody Assist"), DisallowMultipleComponent]
    [RequireComponent(typeof(Rigidbody))]
    public sealed class FootholdRigidbodyAssist : MonoBehaviour
    {
        const float LeastRadius = 0.02f;
        const float SearchMargin = 1;

        /// <summary>The layers that the feelers see, of those that the capsule collides with.</summary>
        [Tooltip("The layers that the feelers see, of those that the capsule collides with.")]
        public LayerMask obstacleLayers = Physics.AllLayers;

        /// <summary>What bends the wish before it snags.</summary>
        [Tooltip("What bends the wish before it snags.")]
        public FeelerSettings feelers = new FeelerSettings();

        /// <summary>The layers whose steps it is lifted onto.</summary>
        [Header("Step lift")]
        [Tooltip("The layers whose steps it is lifted onto.")]
        public LayerMask groundLayers = Physics.AllLayers;

        /// <summary>Metres: the highest step that it is lifted onto. At 0 it never is.</summary>
        [Min(0), Tooltip("Metres: the highest step that it is lifted onto. At 0 it never is.")]
        public float stepHeight = 0.3f;

        /// <summary>Metres per second at which it rises.</summary>
        [Min(0.01f), Tooltip("Metres per second at which it rises.")]
        public float liftSpeed = 4;

        /// <summary>What is less steep than this many degrees is a ramp: neither a wall nor a step.</summary>
        [Range(0, 89), Tooltip("What is less steep than this many degrees is a ramp: neither a wall nor a step.")]
        public float slopeLimit = 45;

        readonly SteeringLink link = new SteeringLink();
        FootholdScene scene;
        MirroredShape self;
        Surroundings surroundings;

        // A character that nothing meets and nothing moves, from whose place the feelers are put out.
        CharacterHandle standIn;

        /// <summary>Whether the last <see cref="Assist"/> found it at a step.</summary>
        public bool isLifting { get; private set; }

        /// <summary>
        /// Call it in FixedUpdate with the velocity that the player wants, and push the body towards the answer.
        /// At a step it also raises the body. While it is disabled, the wish comes back unchanged.
        /// </summary>
        public Vector3 Assist(Vector3 wishVelocity)
        {
            if (!enabled || !gameObject.activeInHierarchy)
                return wishVelocity;
            if (!TryGetComponent(out CapsuleCollider capsule) || capsule.direction != 1)
                throw new InvalidOperationException(
                    $"FootholdRigidbodyAssist on '{Names.Path(transform)}' needs a CapsuleCollider along Y.");

            Attach(capsule);
            Rigidbody body = GetComponent<Rigidbody>();
            float dt = Time.fixedDeltaTime;
            CharacterDesc desc = Place(capsule, body, dt);
            Vec3 bent = scene.world.ApplyFeelers(standIn, wishVelocity.ToVec3(), dt);
            Lift(body, desc, bent, dt);
            return bent.ToVector3();
        }

        void OnDisable()
        {
            if (scene != null && !scene.IsReleased)
                scene.world.DestroyCharacter(standIn);
            (scene, isLifting) = (null, false);
        }

        void Attach(CapsuleCollider capsule)
        {
            FootholdScene present = FootholdScene.Of(gameObject.scene);
            if (scene == present && self.Collider == capsule)
                return;
            OnDisable();
            self = (MirroredShape)present.Mirror.EntryFor(capsule);
            surroundings = new Surroundings(self);
            CharacterDesc desc = CharacterDesc.Default;
            (desc.Flags, desc.Layers) = (CharacterFlags.HostMoved, 0);
            standIn = present.world.CreateCharacter(desc);
            scene = present;
        }

        /// <summary>Puts the stand-in where the body is, and mirrors what it can feel. Returns its settings.</summary>
        CharacterDesc Place(CapsuleCollider capsule, Rigidbody body, float dt)
        {
            World world = scene.world;
            Vector3 scale = transform.lossyScale.Abs();
            CharacterDesc desc = world.GetDesc(standIn);
            desc.Radius = Mathf.Max(capsule.radius * Mathf.Max(scale.x, scale.z), LeastRadius);
            desc.Height = Mathf.Max(capsule.height * scale.y, 2 * desc.Radius);
            (desc.StepHeight, desc.MaxSlopeDegrees, desc.Up) = (stepHeight, slopeLimit, Vector3.up.ToVec3());
            // An interpolated transform lags behind its body.
            Vector3 centre = body.position + transform.TransformPoint(capsule.center) - transform.position;
            desc.Position = (centre + Vector3.down * (desc.Height / 2)).ToPosition();

            SteeringDesc steering = feelers.Describe();
            steering.ObstacleMask = (uint)obstacleLayers.value;
            float sight = link.Apply(world, standIn, steering, this);
            scene.Mirror.BeginPass(dt);
            surroundings.Update(scene.Mirror, standIn, new Sphere(centre, desc.Height / 2 + sight + SearchMargin));
            self.SetIgnoredBy(standIn, true);
            desc.Mask = surroundings.Mask;
            world.SetDesc(standIn, desc);
            world.Teleport(standIn, desc.Position);
            return desc;
        }

        void Lift(Rigidbody body, in CharacterDesc desc, Vec3 wish, float dt)
        {
            StepLiftQuery query = StepLiftQuery.Default;
            (query.Position, query.Radius, query.Height, query.Up) = (desc.Position, desc.Radius, desc.Height, desc.Up);
            (query.Mask, query.GroundMask, query.IgnoredCollider) = (desc.Mask, (uint)groundLayers.value, self.Handle);
            (query.StepHeight, query.StepLiftSpeed, query.MaxSlopeDegrees) = (stepHeight, liftSpeed, slopeLimit);
            (query.WishedVelocity, query.Lifting) = (wish, isLifting ? 1u : 0);
            StepLift step = scene.world.GetStepLift(query, dt);
            isLifting = step.Lifting != 0;
            if (!isLifting)
                return;
            body.position += Vector3.up * step.Lift;
            float rising = body.GetPointVelocity(body.worldCenterOfMass).y;
            body.AddForce(Vector3.down * (rising * body.mass), ForceMode.Impulse);
        }
    }
}
