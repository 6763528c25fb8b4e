using System;
using System.Collections.Generic;
using System.IO;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A collider that is one shape: anything but a terrain.</summary>
    sealed class MirroredShape : Mirrored
    {
        // Metres per second. A collider that seems faster was put there by a script, and should not fling its riders.
        const float FastestPlatform = 200;

        ColliderHandle handle;
        MeshShapes.Lease lease;
        MirroredRigidbody body;
        Placement placed;
        MeshStamp stamp;
        bool isBuilt, isHidden;
        int layer;
        long updatedInPass;
        double updatedAt, movedAt;

        public MirroredShape(SceneMirror mirror, Collider collider) : base(mirror, collider)
        {
        }

        public ColliderHandle Handle => handle;

        public override bool IsInWorld => !handle.IsNull;

        public override void Update(in Sphere reach, long watchedSince)
        {
            if (updatedInPass == mirror.Pass)
                return;
            bool watched = updatedInPass >= watchedSince && !isHidden;
            updatedInPass = mirror.Pass;

            // Hidden and not destroyed, so that a collider that is switched on and off is built once.
            if (IsInWorld && isHidden == IsPresent)
                mirror.World.SetEnabled(handle, IsPresent);
            isHidden = !IsPresent;
            if (!IsPresent)
                return;

            try
            {
                Follow(watched);
            }
            catch (Exception error) when (error is FootholdException || error is InvalidDataException)
            {
                // A refused pose is tried again. A refused mesh is too costly for that, and waits until it changes.
                bool meshWasRefused = lease == null && placed.Mesh != null;
                Release();
                isBuilt = meshWasRefused;
                ReportUnmirrored(error.Message);
            }

            updatedAt = mirror.Now;
        }

        public override void Invalidate()
        {
            if (placed.Mesh != null)
            {
                mirror.Meshes.Invalidate(placed.Mesh);
                isBuilt = false;
            }
        }

        public override void SetIgnoredBy(CharacterHandle character, bool ignored)
        {
            if (IsInWorld)
                mirror.World.Ignore(character, handle, ignored);
        }

        public override void AddHandlesTo(List<ColliderHandle> colliders) => colliders.Add(handle);

        public override void Release()
        {
            Join(null);
            if (IsInWorld)
                mirror.World.DestroyCollider(handle);
            if (lease != null)
                mirror.Meshes.Return(lease);
            handle = default;
            lease = null;
            isBuilt = false;
            Version++;
        }

        void Follow(bool watched)
        {
            Transform transform = Collider.transform;
            Placement next = Placement.Of(Collider, transform.localToWorldMatrix, transform.rotation);
            Rigidbody driver = Rigidbody is null || Rigidbody.isKinematic ? null : Rigidbody;
            MeshStamp nextStamp = MeshStamp.Of(next.Mesh);
            if (!isBuilt || !next.HasSameShape(placed) || !nextStamp.Equals(stamp) || lease is { IsStale: true })
            {
                Release();
                (placed, stamp, layer) = (next, nextStamp, Rules.Layer);
                Build();
            }
            else if (IsInWorld)
            {
                if (layer != Rules.Layer || !Placement.Near(next.Scale, placed.Scale))
                    Redescribe(next);
                if (!ReferenceEquals(driver, body?.Rigidbody))
                    Join(null);
                Move(next, watched);
            }

            if (IsInWorld && body == null)
                Join(driver);
        }

        void Join(Rigidbody driver)
        {
            if (body != null)
                mirror.Rigidbodies.Leave(body, handle);
            body = driver is null ? null : mirror.Rigidbodies.For(driver);
            body?.Bind(handle);
        }

        void Build()
        {
            isBuilt = true;
            movedAt = mirror.Now;
            ColliderDesc desc = Describe();
            placed.Describe(ref desc);
            if (placed.Kind == ShapeKind.Unknown)
            {
                ReportUnmirrored(
                    "only boxes, spheres, capsules, meshes, terrains and CharacterControllers are mirrored");
            }
            else if (placed.Kind != ShapeKind.Hull && placed.Kind != ShapeKind.Mesh)
            {
                handle = placed.CreatePrimitive(mirror.World, desc);
            }
            else if (stamp.IndexCount > 0)
            {
                lease = mirror.Meshes.Borrow(placed, stamp);
                handle = mirror.World.CreateCollider(desc, lease.Shape);
            }
        }

        void Redescribe(in Placement next)
        {
            layer = Rules.Layer;
            placed.Size = next.Size;
            ColliderDesc desc = mirror.World.GetDesc(handle);
            desc.Layers = 1ul << layer;
            desc.Scale = placed.Scale.ToVec3();
            mirror.World.SetDesc(handle, desc);
        }

        void Move(in Placement next, bool watched)
        {
            // A platform that moves in FixedUpdate stands still in some frames, and then covers a whole step.
            float interval = Mathf.Min(
                Mathf.Max((float)(mirror.Now - updatedAt), Time.fixedDeltaTime), Library.Limits.Dt);
            float sinceMoved = (float)(mirror.Now - movedAt);
            float dt = sinceMoved > 0 ? Mathf.Min(sinceMoved, interval) : mirror.Dt;
            bool travelled = watched && (next.Position - placed.Position).magnitude <= FastestPlatform * interval;
            var pose = new ColliderPose(
                next.Position.ToPosition(), next.Rotation.ToQuat(), travelled ? PoseFlags.None : PoseFlags.Teleport);
            bool moved = !next.Position.Equals(placed.Position) || !next.Rotation.Equals(placed.Rotation);

            body?.Step(travelled, dt);
            // Its body has then taken it along in that time, and only a move within the body is left.
            if (body is { IsPosed: true })
                mirror.World.SetPose(handle, pose, 0);
            else if (moved)
                mirror.World.SetPose(handle, pose, dt);

            (placed.Position, placed.Rotation) = (next.Position, next.Rotation);
            if (moved)
                movedAt = mirror.Now;
        }
    }
}
