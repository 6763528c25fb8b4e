using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Keeps the library's character in step with the component.
    public abstract partial class FootholdBody
    {
        readonly ErrorLog errors = new ErrorLog();

        // The settings last given to the library, and the last that it accepted.
        CharacterDesc requested;
        CharacterDesc applied;

        NearbyColliders nearby;
        MirroredProxy mirrored;
        [NonSerialized] GameObject ownObject;
        [NonSerialized] Transform ownTransform;

        private protected CharacterState current;

        /// <summary>Raised after a move or tick for each thing that happened to it, such as landing.</summary>
        public event Action<CharacterEvent> eventRaised;

        /// <summary>The world that it is in, or null while it is disabled.</summary>
        public FootholdScene footholdScene { get; private set; }

        /// <summary>Its handle in that world. It changes each time the component is enabled.</summary>
        public CharacterHandle handle { get; private set; }

        /// <summary>All that the library reported after its last move or tick.</summary>
        public ref readonly CharacterState state => ref current;

        /// <summary>Whether its last move or tick left it standing on something.</summary>
        public bool isGrounded => (current.Flags & StateFlags.Grounded) != 0;

        /// <summary>What held back its last move or tick.</summary>
        public BlockedBy blockedBy => current.BlockedBy;

        /// <summary>The collider underfoot, or null.</summary>
        public Collider groundCollider => isGrounded ? footholdScene?.GetCollider(current.GroundUserData) : null;

        // Asking Unity for either is a call into the engine, and the answer never changes.
        internal GameObject Owner => ownObject ??= gameObject;

        internal Transform Transform => ownTransform ??= transform;

        internal int IndexInScene { get; set; }

        /// <summary>The mirror's pass in which it last looked round.</summary>
        internal long LastPass => nearby.LastPass;

        internal FootholdSteering Steering { get; set; }

        internal FootholdCrawler Crawler { get; set; }

        internal FootholdMoves Moves { get; set; }

        private protected virtual bool HasListeners => eventRaised != null;

        /// <summary>The settings in force, in world units.</summary>
        private protected ref readonly CharacterDesc Applied => ref applied;

        /// <summary>A sphere that holds it whichever way it faces, centred this far up from its position.</summary>
        private protected virtual (float middle, float radius) Extent => (applied.Height / 2, applied.Height / 2);

        /// <summary>Where the transform says that the capsule's lowest point is.</summary>
        private protected abstract Vector3 Feet(float worldHeight);

        /// <summary>Teleports the character if a script has moved the transform.</summary>
        private protected abstract void FollowTransform();

        private protected abstract void OnAttached();

        private protected virtual void OnDetached()
        {
        }

        void OnEnable() => Attach();

        void OnDisable() => Detach();

        /// <summary>
        /// Creates the character in its physics scene's world, if it is not there yet. Returns whether it is active.
        /// Each public call starts here, since another script's Awake can run before this one's OnEnable.
        /// </summary>
        internal bool Attach()
        {
            if (footholdScene != null && footholdScene.Mirror.Holds(Owner))
                return true;
            Detach();
            if (!enabled || !gameObject.activeInHierarchy || !Application.isPlaying)
                return false;

            FootholdScene scene = FootholdScene.Of(Owner.scene);
            mirrored = scene.Mirror.AddProxy(proxy, this);
            nearby = new NearbyColliders(mirrored);
            requested = Settings();
            CharacterDesc plain = CharacterDesc.Default;
            plain.UserData = mirrored.Id;
            CharacterDesc keyed = requested;
            keyed.Key = key;
            // If its settings are refused it starts with the defaults, and takes its own once they are valid.
            if (!TryCreate(scene.world, keyed) && !TryCreate(scene.world, plain))
            {
                scene.Mirror.Remove(mirrored);
                return false;
            }

            current = scene.world.GetState(handle);
            footholdScene = scene;
            scene.Add(this);
            proxy.enabled = true;
            OnAttached();
            return true;
        }

        internal void Detach()
        {
            if (m_Proxy != null)
                m_Proxy.enabled = false;
            if (footholdScene == null)
                return;
            footholdScene.Remove(this);
            footholdScene.Mirror.Remove(mirrored);
            footholdScene.world.DestroyCharacter(handle);
            footholdScene = null;
            handle = default;
            parts = Array.Empty<Collider>();
            OnDetached();
        }

        /// <summary>Hands the library what scripts have changed: the settings and the transform.</summary>
        internal void Sync()
        {
            EndLag();
            ApplySettings();
            try
            {
                FollowTransform();
            }
            catch (FootholdException error)
            {
                Report(error);
            }
        }

        /// <summary>Hands the library the settings of the steering, crawler and moves components beside it.</summary>
        internal void SyncAddOns()
        {
            Steering?.ApplySettings();
            Crawler?.ApplySettings();
            Moves?.ApplySettings();
        }

        /// <summary>Mirrors the colliders within <paramref name="distance"/> metres of it.</summary>
        internal void MirrorWithin(float distance)
        {
            (float middle, float bodyRadius) = Extent;
            Vector3 centre = current.Position.ToVector3() + current.Up.ToVector3() * middle;
            ulong mask = nearby.Mask;
            nearby.LastGround = isGrounded ? current.GroundUserData : nearby.LastGround;
            nearby.Update(footholdScene.Mirror, centre, bodyRadius + distance, findsWater: !(Moves is null));
            nearby.ApplyExceptions(handle);
            if (nearby.Mask != mask)
                ApplySettings();
        }

        internal virtual void Raise(in CharacterEvent happened) => eventRaised?.Invoke(happened);

        internal void Report(Exception error) => errors.Log(this, error.Message);

        bool TryCreate(World world, CharacterDesc desc)
        {
            applied = desc;
            desc.Position = Feet(desc.Height).ToPosition();
            try
            {
                handle = world.CreateCharacter(desc);
                return true;
            }
            catch (FootholdException error)
            {
                Report(error);
                return false;
            }
        }

        /// <summary>Its own settings, which hold whether or not it is in a world.</summary>
        private protected CharacterDesc Settings(ulong mask)
        {
            CharacterDesc desc = CharacterDesc.Default;
            desc.Mask = mask;
            Describe(ref desc);
            describe?.Invoke(ref desc);
            return desc;
        }

        CharacterDesc Settings()
        {
            CharacterDesc desc = Settings(nearby.Mask);
            desc.Height = Crawler is null ? desc.Height : 2 * desc.Radius;
            desc.UserData = mirrored.Id;
            return desc;
        }

        void ApplySettings()
        {
            CharacterDesc wanted = Settings();
            if (wanted.HasSameBytes(requested))
                return;
            requested = wanted;
            try
            {
                footholdScene.world.SetDesc(handle, wanted);
                applied = wanted;
                errors.Clear();
                FitProxy();
            }
            catch (FootholdException error)
            {
                Report(error);
            }
        }
    }
}
