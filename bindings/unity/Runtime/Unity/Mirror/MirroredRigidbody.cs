using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A dynamic rigidbody, as a body made of those of its colliders that have been mirrored.</summary>
    sealed class MirroredRigidbody
    {
        const float LeastMass = 1e-6f;

        public readonly Rigidbody Rigidbody;
        public readonly ulong Id;

        readonly SceneMirror mirror;
        readonly List<ColliderHandle> parts = new List<ColliderHandle>();
        BodyHandle handle;
        (float mass, Vector3 centre, Vector3 inertia, Quaternion axes, bool frozen) described;
        Vector3 velocity;
        long steppedAt = -1, posedInPass;

        public MirroredRigidbody(SceneMirror mirror, Rigidbody rigidbody)
        {
            this.mirror = mirror;
            Rigidbody = rigidbody;
            Id = mirror.NextId();
        }

        public bool IsEmpty => parts.Count == 0;

        /// <summary>Whether its state was given in this pass, which took its colliders along.</summary>
        public bool IsPosed => posedInPass == mirror.Pass;

        /// <summary>
        /// Gives its state once for each of Unity's steps. Between steps its velocity does not show the impulses
        /// that it has been given, and the library would give them again.
        /// </summary>
        public void Step(bool travelled, float dt)
        {
            // A changed velocity also tells of a step that a script ran with Physics.Simulate.
            if (!IsPosed && (steppedAt != mirror.PhysicsSteps || !Velocity().Equals(velocity)))
                Pose(travelled, dt);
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
                Pose(travelled: !IsEmpty, Time.fixedDeltaTime);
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
            described = MassProperties();
            BodyDesc desc = BodyDesc.Default;
            // A CharacterController steps onto a low body like anything else.
            desc.Flags = BodyFlags.OwnCentre | BodyFlags.Steppable;
            if (described.frozen || described.inertia.Equals(Vector3.zero))
                desc.Flags |= BodyFlags.NoRotation;
            desc.UserData = Id;
            desc.Mass = Mathf.Max(described.mass, LeastMass);
            desc.CentreOfMass = described.centre.ToVec3();
            desc.Inertia = described.inertia.ToVec3();
            desc.InertiaRotation = described.axes.ToQuat();
            return desc;
        }

        void Pose(bool travelled, float dt)
        {
            if (!MassProperties().Equals(described))
                mirror.World.SetDesc(handle, Describe());
            (posedInPass, steppedAt, velocity) = (mirror.Pass, mirror.PhysicsSteps, Velocity());
            var state = new BodyState
            {
                Position = Rigidbody.transform.position.ToPosition(),
                Rotation = Rigidbody.transform.rotation.ToQuat(),
                Velocity = velocity.ToVec3(),
                AngularVelocity = Rigidbody.angularVelocity.ToVec3(),
                Flags = travelled ? BodyStateFlags.None : BodyStateFlags.Teleport,
            };
            mirror.World.SetState(handle, state, dt);
        }
    }
}
