using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A dynamic rigidbody, as a body made of those of its colliders that have been mirrored.</summary>
    sealed class MirroredRigidbody
    {
        // Kilograms: Unity allows a lighter body than the library does.
        const float MinMass = 1e-6f;

        public readonly Rigidbody Rigidbody;
        public readonly ulong Id;

        readonly SceneMirror mirror;
        readonly List<ColliderHandle> parts = new List<ColliderHandle>();
        BodyHandle handle;
        (float mass, Vector3 centre, Vector3 inertia, Quaternion axes, bool frozen) massProperties;
        Vector3 velocity;
        long steppedAt = -1, posedInPass;

        public MirroredRigidbody(SceneMirror mirror, Rigidbody rigidbody)
        {
            this.mirror = mirror;
            Rigidbody = rigidbody;
            Id = mirror.NextId();
        }

        public bool IsEmpty => parts.Count == 0;

        /// <summary>Whether the library got its state in this pass. That moves its colliders too.</summary>
        public bool IsPosed => posedInPass == mirror.Pass;

        /// <summary>
        /// Sends its state to the library, at most once for each physics step. Unity applies an impulse only in the
        /// next step, so sending the old velocity in between would make the library push the body again.
        /// </summary>
        public void Step(bool isContinuous, float dt)
        {
            // PhysicsSteps misses a step that a script runs with Physics.Simulate, but the velocity shows it.
            if (!IsPosed && (steppedAt != mirror.PhysicsSteps || !Velocity().Equals(velocity)))
                Pose(isContinuous, dt);
        }

        /// <summary>Takes in a collider, which must be at its present pose.</summary>
        public void Bind(ColliderHandle part)
        {
            if (handle.IsNull)
            {
                BodyDesc desc = Describe();
                ulong key = StableKeys.Of(Rigidbody.transform);
                desc.Key = mirror.World.FindBody(key).IsNull ? key : 0;
                handle = mirror.World.CreateBody(desc, default);
            }

            if (!IsPosed)
                Pose(isContinuous: !IsEmpty, Time.fixedDeltaTime);
            parts.Add(part);
            mirror.World.SetColliders(handle, parts.ToArray());
        }

        public void Unbind(ColliderHandle part)
        {
            if (parts.Remove(part))
                mirror.World.SetColliders(handle, parts.ToArray());
        }

        public void Release()
        {
            if (!handle.IsNull)
                mirror.World.DestroyBody(handle);
        }

        Vector3 Velocity() => Rigidbody.GetPointVelocity(Rigidbody.worldCenterOfMass);

        (float, Vector3, Vector3, Quaternion, bool) MassProperties() => (
            Rigidbody.mass, Rigidbody.centerOfMass, Rigidbody.inertiaTensor, Rigidbody.inertiaTensorRotation,
            Rigidbody.freezeRotation);

        BodyDesc Describe()
        {
            massProperties = MassProperties();
            BodyDesc desc = BodyDesc.Default;
            // A CharacterController steps onto a low body like anything else.
            desc.Flags = BodyFlags.OwnCentre | BodyFlags.Steppable;
            if (massProperties.frozen || massProperties.inertia.Equals(Vector3.zero))
                desc.Flags |= BodyFlags.NoRotation;
            desc.UserData = Id;
            desc.Mass = Mathf.Max(massProperties.mass, MinMass);
            desc.CentreOfMass = massProperties.centre.ToVec3();
            desc.Inertia = massProperties.inertia.ToVec3();
            desc.InertiaRotation = massProperties.axes.ToQuat();
            return desc;
        }

        void Pose(bool isContinuous, float dt)
        {
            if (!MassProperties().Equals(massProperties))
                mirror.World.SetDesc(handle, Describe());
            (posedInPass, steppedAt, velocity) = (mirror.Pass, mirror.PhysicsSteps, Velocity());
            (Vector3 position, Quaternion rotation) = Rigidbody.InPhysics();
            var state = new BodyState
            {
                Position = position.ToPosition(),
                Rotation = rotation.ToQuat(),
                Velocity = velocity.ToVec3(),
                AngularVelocity = Rigidbody.angularVelocity.ToVec3(),
                Flags = isContinuous ? BodyStateFlags.None : BodyStateFlags.Teleport,
            };
            mirror.World.SetState(handle, state, dt);
        }
    }
}
