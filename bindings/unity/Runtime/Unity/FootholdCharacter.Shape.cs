using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // A shape of Unity's colliders, in place of the capsule.
    public sealed partial class FootholdCharacter
    {
        [Header("Shape")]
        [SerializeField, Tooltip("Up to 16 colliders, on this object or its children, that replace the capsule.")]
        Collider[] m_Shape = Array.Empty<Collider>();

        // What the library was last offered, or null; and a spare to read into.
        [NonSerialized] ShapeReading offered;
        [NonSerialized] ShapeReading reading;

        // What the library has, or null for the capsule; and the metres from the transform that it is within.
        [NonSerialized] Compound compound;
        [NonSerialized] float shapeRadius;

        /// <summary>
        /// The boxes, spheres, capsules and convex meshes that it is made of, or none for its capsule. Edits to them
        /// apply from the next tick, and one that is switched off is left out.
        /// </summary>
        public IReadOnlyList<Collider> shape => m_Shape;

        internal bool HasShape => compound != null;

        private protected override (float middle, float radius) Extent => HasShape ? (0, shapeRadius) : base.Extent;

        /// <summary>
        /// Takes these colliders as its shape, or with none its capsule, whether or not there is room. They are
        /// enabled, and those that they replace are disabled.
        /// </summary>
        public void SetShape(params Collider[] colliders) => ChangeShape(colliders, ShapeFlags.Forced);

        /// <summary>As <see cref="SetShape"/>, but with no room it returns false and changes nothing.</summary>
        public bool TrySetShape(params Collider[] colliders) => ChangeShape(colliders, ShapeFlags.None);

        /// <summary>Makes a character with its settings, its shape and its moves. It may be a prefab.</summary>
        internal CharacterHandle CreateLikeness(SceneMirror mirror)
        {
            var (parts, layer) = (new ShapeReading(), gameObject.layer);
            parts.Read(transform, m_Shape, evenDisabled: false);
            using Compound body = parts.ToCompound(this, out _);
            var rules = new ContactRules(layer, includeLayers, excludeLayers, 0, null);
            CharacterHandle likeness = mirror.World.CreateCharacter(Settings(rules.Wanted(mirror.Matrix.WholeRow(layer))));
            try
            {
                mirror.World.TrySetShape(likeness, body, ShapeFlags.Forced);
                if (TryGetComponent(out FootholdMoves moves) && moves.enabled)
                    mirror.World.SetMoves(likeness, moves.Describe());
                return likeness;
            }
            catch (FootholdException)
            {
                mirror.World.DestroyCharacter(likeness);
                throw;
            }
        }

        /// <summary>Has the next tick offer its shape to the library, even if no collider seems changed.</summary>
        internal void RereadShape() => offered = null;

        private protected override void OnDetached()
        {
            compound?.Dispose();
            (compound, offered) = (null, null);
        }

        private protected override void DrawBody()
        {
            // Unity draws the colliders.
            if (m_Shape.Length == 0)
                base.DrawBody();
        }

        bool ChangeShape(Collider[] colliders, ShapeFlags flags)
        {
            colliders = (Collider[])(colliders ?? throw new ArgumentNullException(nameof(colliders))).Clone();
            if (flags == ShapeFlags.None || Attach())
            {
                ActiveWorld();
                SyncAddOns();
                var wanted = new ShapeReading();
                wanted.Read(transform, colliders, evenDisabled: true);
                if (!Offer(wanted, flags))
                    return false;
                offered = wanted;
            }

            foreach (Collider collider in m_Shape.Concat(colliders).Where(each => each != null))
                collider.enabled = colliders.Contains(collider);
            m_Shape = colliders;
            return true;
        }

        /// <summary>Never call it within a search of the mirror, whose entries it changes.</summary>
        void FollowShape()
        {
            if (m_Shape.Length == 0 && !HasShape)
                return;
            (reading ??= new ShapeReading()).Read(Transform, m_Shape, evenDisabled: false);
            if (offered != null && reading.Matches(offered))
                return;
            (offered, reading) = (reading, offered);
            try
            {
                Offer(offered, ShapeFlags.Forced);
            }
            catch (Exception error) when (error is FootholdException or ArgumentException or InvalidDataException)
            {
                Report(error);
            }
        }

        bool Offer(ShapeReading wanted, ShapeFlags flags)
        {
            Compound spare = wanted.ToCompound(this, out float wantedRadius);
            try
            {
                FollowRotation();
                if (flags != ShapeFlags.Forced)
                    MirrorForChange(spare == null ? Applied.Height : wantedRadius);
                if (!footholdScene.world.TrySetShape(handle, spare, flags))
                    return false;
                (compound, spare, shapeRadius) = (spare, compound, wantedRadius);
                UseAsProxies(wanted.Colliders);
                return true;
            }
            finally
            {
                spare?.Dispose();
            }
        }

        /// <summary>Mirrors what a body of this radius could meet, as it is shifted by up to its width.</summary>
        void MirrorForChange(float bodyRadius)
        {
            footholdScene.Mirror.BeginPass(Time.fixedDeltaTime);
            MirrorWithin(footholdScene.world.GetMoveReach(handle, 3 * bodyRadius, 0).Distance);
        }

        // Saved bytes bring a shape of their own, which there are no colliders for.
        void RestoreShape()
        {
            try
            {
                footholdScene.world.TrySetShape(handle, compound, ShapeFlags.Forced);
            }
            catch (FootholdException error)
            {
                Report(error);
            }
        }
    }
}
