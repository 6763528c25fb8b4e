using System;
using System.Collections.Generic;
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
    public sealed partial class FootholdRigidbodyAssist : MonoBehaviour
    {
        // Metres: the least that the library's step lift accepts.
        const float MinRadius = 0.02f;

        /// <summary>The layers that the feelers see, of those that the capsule collides with.</summary>
        [Tooltip("The layers that the feelers see, of those that the capsule collides with.")]
        public LayerMask obstacleLayers = Physics.AllLayers;

        /// <summary>What bends the wish before it snags.</summary>
        [Tooltip("What bends the wish before it snags.")]
        public FeelerSettings feelers = new FeelerSettings();

        /// <summary>The layers whose steps it is lifted onto.</summary>
        [Tooltip("The layers whose steps it is lifted onto.")]
        public LayerMask groundLayers = Physics.AllLayers;

        readonly ErrorLog errors = new ErrorLog();
        readonly List<ColliderHandle> exceptions = new List<ColliderHandle>();
        ColliderHandle[] exceptionBuffer = Array.Empty<ColliderHandle>();
        FootholdScene scene;
        MirroredShape self;
        NearbyColliders nearby;
        SteeringDesc steering;
        AssistState last;

        /// <summary>Whether the last <see cref="Assist"/> found it at a step.</summary>
        public bool isLifting => last.Lifting != 0;

        /// <summary>
        /// Call it in FixedUpdate with the velocity that the player wants, and push the body towards the answer.
        /// At a step it also raises the body. While it is disabled, the wish comes back unchanged.
        /// </summary>
        public Vector3 Assist(Vector3 wishVelocity)
        {
            if (!enabled || !gameObject.activeInHierarchy)
                return wishVelocity;
            if (!TryGetComponent(out CapsuleCollider capsule) || capsule.direction != 1)
                throw new InvalidOperationException($"{Names.Of(this)} needs a CapsuleCollider along Y.");

            Attach(capsule);
            Rigidbody body = GetComponent<Rigidbody>();
            float dt = Time.fixedDeltaTime;
            // An interpolated transform lags behind its body.
            Vector3 centre = body.position + transform.TransformPoint(capsule.center) - transform.position;
            StepLiftQuery query = Describe(capsule, centre, wishVelocity);
            Reach reach = AcceptFeelers(query, dt);

            scene.Mirror.BeginPass(dt);
            nearby.Update(scene.Mirror, centre, query.Height / 2 + reach.Distance);
            (query.Mask, query.IgnoredCollider) = (nearby.Mask, self.Handle);
            last = scene.world.Assist(query, steering, Exceptions(), last, dt);
            if (isLifting)
            {
                body.position += Vector3.up * last.Lift;
                float rising = body.GetPointVelocity(body.worldCenterOfMass).y;
                body.AddForce(Vector3.down * (rising * body.mass), ForceMode.Impulse);
            }

            return last.Velocity.ToVector3();
        }

        void OnDisable() => (scene, last) = (null, default);

        void Attach(CapsuleCollider capsule)
        {
            FootholdScene present = FootholdScene.Of(gameObject.scene);
            if (scene == present && self.Collider == capsule)
                return;
            (scene, last, steering) = (present, default, SteeringDesc.Default);
            self = (MirroredShape)scene.Mirror.EntryFor(capsule);
            nearby = new NearbyColliders(self);
        }

        StepLiftQuery Describe(CapsuleCollider capsule, Vector3 centre, Vector3 wishVelocity)
        {
            StepLiftQuery query = StepLiftQuery.Default;
            CopySettingsTo(ref query);
            query.GroundMask = (uint)groundLayers.value;
            Vector3 scale = transform.lossyScale.Abs();
            query.Radius = Mathf.Max(capsule.radius * Mathf.Max(scale.x, scale.z), MinRadius);
            query.Height = Mathf.Max(capsule.height * scale.y, 2 * query.Radius);
            query.Position = (centre + Vector3.down * (query.Height / 2)).ToPosition();
            (query.Up, query.WishedVelocity) = (Vector3.up.ToVec3(), wishVelocity.ToVec3());
            return query;
        }

        /// <summary>Takes the feelers' settings, or keeps the last good ones. Returns the reach with them.</summary>
        Reach AcceptFeelers(in StepLiftQuery query, float dt)
        {
            SteeringDesc wanted = feelers.Describe();
            wanted.ObstacleMask = (uint)obstacleLayers.value;
            try
            {
                Reach reach = scene.world.GetAssistReach(query, wanted, dt);
                steering = wanted;
                errors.Clear();
                return reach;
            }
            catch (FootholdException error)
            {
                // If the fault is in the query, this throws it on to the caller.
                Reach reach = scene.world.GetAssistReach(query, steering, dt);
                errors.Log(this, error.Message);
                return reach;
            }
        }

        Span<ColliderHandle> Exceptions()
        {
            nearby.GetExceptions(exceptions);
            if (exceptionBuffer.Length < exceptions.Count)
                exceptionBuffer = new ColliderHandle[exceptions.Capacity];
            exceptions.CopyTo(exceptionBuffer);
            return exceptionBuffer.AsSpan(0, exceptions.Count);
        }
    }
}
