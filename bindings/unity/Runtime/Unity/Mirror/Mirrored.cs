using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>One of Unity's colliders, and its copy in the library.</summary>
    abstract class Mirrored
    {
        /// <summary>The user data of its objects in the library. Unity's ids change type between versions.</summary>
        public readonly ulong Id;

        protected readonly SceneMirror mirror;
        readonly ErrorLog errors = new ErrorLog();
        Collider[] colliders;
        GameObject owner;
        Transform transform;
        long readInPass, listedInPass = -1;

        protected Mirrored(SceneMirror mirror, Collider collider)
        {
            this.mirror = mirror;
            Colliders = new[] { collider };
            Id = mirror.NextId();
        }

        /// <summary>One, or the parts of a character's shape in the library's order.</summary>
        public Collider[] Colliders
        {
            get => colliders;
            set => (colliders, owner, transform) = (value, null, null);
        }

        /// <summary>The first, which speaks for all.</summary>
        public Collider Collider => Colliders[0];

        /// <summary>The collider's. Asking Unity is a call into the engine, and the answer never changes.</summary>
        public Transform Transform => transform ??= Collider.transform;

        protected GameObject Owner => owner ??= Collider.gameObject;

        public int IndexInMirror { get; set; }

        /// <summary>The last search that listed it, so that none lists it twice.</summary>
        public long FoundInSearch { get; set; }

        /// <summary>Changes whenever the library's handles for it do.</summary>
        public int Version { get; protected set; }

        /// <summary>Whether it takes part in Unity's physics. The other readings are valid only if it does.</summary>
        public bool IsPresent { get; private set; }

        /// <summary>Its rigidbody, or a true null.</summary>
        public Rigidbody Rigidbody { get; private set; }

        public ContactRules Rules { get; private set; }

        /// <summary>Another collider had its key, so it has an automatic one.</summary>
        public bool HasDuplicatePath { get; private set; }

        /// <summary>Whether the library has anything for it.</summary>
        public abstract bool IsInWorld { get; }

        /// <summary>Unity's query has found it, which says that it is switched on, here and no plain trigger.</summary>
        public void OnListed(Collider listed)
        {
            if (ReferenceEquals(listed, Collider))
                listedInPass = mirror.Pass;
        }

        /// <summary>Reads from Unity what decides who collides with it, once in a pass.</summary>
        public void Read()
        {
            if (readInPass == mirror.Pass)
                return;
            readInPass = mirror.Pass;
            IsPresent = false;
            if (Collider == null || (listedInPass != mirror.Pass && !CouldBeListed()))
                return;

            Rigidbody attached = Collider.attachedRigidbody;
            Rigidbody = attached != null ? attached : null;
            IsPresent = (Rigidbody is null || Rigidbody.detectCollisions)
                && !(Collider is CharacterController stock && !stock.detectCollisions);
            Rules = ReadRules();
        }

        /// <summary>
        /// Brings the library up to date within <paramref name="reach"/>. If its last update was in the pass
        /// <paramref name="trackedSince"/> or later, a new pose is movement, which carries and pushes characters.
        /// Otherwise it is a teleport.
        /// </summary>
        public abstract void Update(in Sphere reach, long trackedSince);

        /// <summary>Has the next update read its geometry again.</summary>
        public abstract void Invalidate();

        public abstract void SetIgnoredBy(CharacterHandle character, bool ignored);

        /// <summary>Appends the library's colliders for it.</summary>
        public virtual void AddHandlesTo(List<ColliderHandle> colliders)
        {
        }

        /// <summary>Destroys what the library has for it.</summary>
        public abstract void Release();

        protected virtual ContactRules ReadRules()
        {
            var rules = new ContactRules(Owner.layer, Collider.includeLayers, Collider.excludeLayers, 0, Rigidbody);
            return rules.HasOverrides ? rules.WithPriority(Collider.layerOverridePriority) : rules;
        }

        /// <summary><paramref name="part"/> numbers the copies, where one collider needs several.</summary>
        protected ColliderDesc Describe(ulong part = 0)
        {
            ColliderDesc desc = ColliderDesc.Default;
            desc.Key = StableKeys.Mix(StableKeys.Of(Collider), part);
            mirror.ReclaimKey(desc.Key);
            HasDuplicatePath = !mirror.World.FindCollider(desc.Key).IsNull;
            if (HasDuplicatePath)
                desc.Key = 0;
            desc.Layers = 1ul << Rules.Layer;
            desc.UserData = Id;
            return desc;
        }

        /// <summary>Reads the <see cref="FootholdSurface"/> beside it, whose transform has these axes.</summary>
        protected Surface ReadSurface(Quaternion axes) =>
            Collider.TryGetComponent(out FootholdSurface marker) && marker.enabled ? marker.Read(axes) : Surface.Plain;

        protected void ReportUnmirrored(string reason) => errors.Log(Collider, reason, "Foothold cannot mirror the ");

        bool CouldBeListed() =>
            Collider.enabled && !FootholdSurface.IsPlainTrigger(Collider) && Owner.activeInHierarchy
            && mirror.Holds(Owner);
    }
}
