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
        public const float MaxPlatformSpeed = 200;

        // Metres: far enough to count as a move at any coordinate.
        const double Nudge = 1e-3;

        // Seconds for which one that has moved is expected to move again.
        const double Lately = 1;

        readonly MoveClock clock;
        ColliderHandle handle;
        MeshShapes.SharedShape sharedShape;
        MirroredRigidbody body;
        Placement placed;
        MeshFingerprint fingerprint;
        Surface surface;
        (Matrix4x4 toWorld, Quaternion rotation)? seen;
        Vector3 bodyScale;
        bool isBuilt, isHidden;
        int layer;
        long updatedInPass, movedInPass;
        double movedAt = double.NegativeInfinity;

        public MirroredShape(SceneMirror mirror, Collider collider) : base(mirror, collider) =>
            clock = new MoveClock(mirror, this);

        public ColliderHandle Handle => handle;

        public bool HasMovedLately => mirror.Now - movedAt < Lately;

        public override bool IsInWorld => !handle.IsNull;

        public override void Update(in Sphere reach, long trackedSince)
        {
            if (updatedInPass == mirror.Pass)
                return;
            bool wasTracked = updatedInPass >= trackedSince && !isHidden;
            updatedInPass = mirror.Pass;

            // Hidden and not destroyed, so that a collider that is switched on and off is built once.
            if (IsInWorld && isHidden == IsPresent)
                mirror.World.SetEnabled(handle, IsPresent);
            isHidden = !IsPresent;
            if (!IsPresent)
                return;

            try
            {
                Follow(wasTracked);
            }
            catch (Exception error) when (error is FootholdException || error is InvalidDataException)
            {
                // A refused pose is tried again. A refused mesh is too costly for that, and waits until it changes.
                bool meshWasRefused = sharedShape == null && placed.Mesh != null;
                Release();
                isBuilt = meshWasRefused;
                ReportUnmirrored(error.Message);
            }

            clock.OnUpdated();
        }

        /// <summary>Brings it up to date, wherever it is. Returns whether the library has it in play.</summary>
        public bool PoseAsFrame(long trackedSince)
        {
            Read();
            Update(Sphere.Nowhere, trackedSince);
            return IsPresent && IsInWorld;
        }

        /// <summary>
        /// A teleport into a frame waits for its next pose only if it has had one. This poses it, out and back.
        /// </summary>
        public void AnnounceMotion()
        {
            if (movedInPass == mirror.Pass)
                return;
            var here = new ColliderPose(placed.Position.ToPosition(), placed.Rotation.ToQuat(), PoseFlags.None);
            ColliderPose aside = here;
            aside.Position.X += Nudge;
            mirror.World.SetPose(handle, aside, 0);
            mirror.World.SetPose(handle, here, mirror.Dt);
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
            SetBody(null);
            if (IsInWorld)
                mirror.World.DestroyCollider(handle);
            if (sharedShape != null)
                mirror.Meshes.Release(sharedShape);
            handle = default;
            sharedShape = null;
            isBuilt = false;
            Version++;
        }

        void Follow(bool wasTracked)
        {
            Placement next = Locate(out Quaternion axes);
            Surface nextSurface = ReadSurface(axes);
            Rigidbody dynamicBody = Rigidbody is null || Rigidbody.isKinematic ? null : Rigidbody;
            MeshFingerprint nextFingerprint = MeshFingerprint.Of(next.Mesh);
            bool meshChanged = !nextFingerprint.Equals(fingerprint) || sharedShape is { IsStale: true };
            if (!isBuilt || !next.HasSameShape(placed) || meshChanged)
            {
                Release();
                (placed, fingerprint, layer, surface) = (next, nextFingerprint, Rules.Layer, nextSurface);
                Build();
            }
            else if (IsInWorld)
            {
                if (layer != Rules.Layer || !Placement.Near(next.Scale, placed.Scale) || !nextSurface.Equals(surface))
                    UpdateDesc(next, nextSurface);
                if (!ReferenceEquals(dynamicBody, body?.Rigidbody))
                    SetBody(null);
                Move(next, wasTracked);
            }

            if (IsInWorld && body == null)
                SetBody(dynamicBody);
        }

        /// <summary>Where Unity's physics has it, which for a smoothed body is not where it is drawn.</summary>
        Placement Locate(out Quaternion axes)
        {
            if (!Rigidbody.IsSmoothed())
            {
                Matrix4x4 toWorld = Transform.localToWorldMatrix;
                if (!(seen is var (matrix, _) && matrix.Equals(toWorld)))
                    seen = (toWorld, Transform.rotation);
                return Placement.Of(Collider, toWorld, axes = seen.Value.rotation);
            }

            // The scale's rounding changes with the drawn rotation, and would count as a move.
            Vector3 scale = Rigidbody.transform.lossyScale;
            bodyScale = Placement.Near(scale, bodyScale) ? bodyScale : scale;
            (Matrix4x4 toBody, Quaternion turn) = Transform.Within(Rigidbody.transform);
            (Vector3 position, Quaternion rotation) = Rigidbody.InPhysics();
            axes = rotation * turn;
            return Placement.Of(Collider, Matrix4x4.TRS(position, rotation, bodyScale) * toBody, axes);
        }

        void SetBody(Rigidbody dynamicBody)
        {
            if (body != null)
                mirror.Rigidbodies.Leave(body, handle);
            body = dynamicBody is null ? null : mirror.Rigidbodies.For(dynamicBody);
            body?.Bind(handle);
        }

        void Build()
        {
            isBuilt = true;
            clock.OnBuilt();
            ColliderDesc desc = Describe();
            surface.Describe(ref desc);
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
            else if (fingerprint.IndexCount > 0)
            {
                sharedShape = mirror.Meshes.Acquire(placed, fingerprint);
                handle = mirror.World.CreateCollider(desc, sharedShape.Shape);
            }
        }

        void UpdateDesc(in Placement next, in Surface nextSurface)
        {
            (layer, surface) = (Rules.Layer, nextSurface);
            placed.Size = next.Size;
            ColliderDesc desc = mirror.World.GetDesc(handle);
            desc.Layers = 1ul << layer;
            desc.Scale = placed.Scale.ToVec3();
            surface.Describe(ref desc);
            mirror.World.SetDesc(handle, desc);
        }

        void Move(in Placement next, bool wasTracked)
        {
            bool moved = !next.Position.Equals(placed.Position) || !next.Rotation.Equals(placed.Rotation);
            if (!moved && body == null)
                return;

            // The library gets a platform's velocity from the time that a move took. One that moves in FixedUpdate is
            // still in some frames and then jumps, so that time runs from its last move, not from the last frame.
            float interval = Mathf.Min(Mathf.Max(clock.SinceUpdated, Time.fixedDeltaTime), Library.Limits.Dt);
            float sinceMoved = clock.SinceMoved;
            float dt = sinceMoved > 0 ? Mathf.Min(sinceMoved, interval) : mirror.Dt;
            float distance = (next.Position - placed.Position).magnitude;
            bool isContinuous = wasTracked && distance <= MaxPlatformSpeed * interval;
            var pose = new ColliderPose(
                next.Position.ToPosition(), next.Rotation.ToQuat(), isContinuous ? PoseFlags.None : PoseFlags.Teleport);

            body?.Step(isContinuous, dt);
            // Posing its body has moved it already. What is left is its offset within the body, which takes no time.
            if (body is { IsPosed: true })
                mirror.World.SetPose(handle, pose, 0);
            else if (moved)
                mirror.World.SetPose(handle, pose, dt);

            (placed.Position, placed.Rotation) = (next.Position, next.Rotation);
            if (moved)
            {
                clock.OnMoved();
                movedAt = mirror.Now;
            }

            if (moved && isContinuous)
                movedInPass = mirror.Pass;
        }
    }
}
