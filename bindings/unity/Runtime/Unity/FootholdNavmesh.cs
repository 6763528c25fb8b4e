using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Where characters of one size can walk within a box round this object. It starts from its baked data if it has
    /// any, and bakes the rest and whatever changes a little in each frame. Its place and settings are read when it is
    /// first used after being enabled.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Navmesh"), DisallowMultipleComponent]
    public sealed partial class FootholdNavmesh : MonoBehaviour
    {
        /// <summary>The box that it covers, along the world's axes.</summary>
        [Header("Navmesh")]
        [Tooltip("The box that it covers, along the world's axes.")]
        public Vector3 size = new Vector3(100, 30, 100);

        /// <summary>A character or a prefab to bake for, in place of the Agent settings.</summary>
        [Tooltip("A character or a prefab to bake for, in place of the Agent settings.")]
        public FootholdCharacter character;

        /// <summary>The collider that it goes with, as on a ship or a train.</summary>
        [Tooltip("The collider that it goes with, as on a ship or a train.")]
        public Collider platform;

        /// <summary>What the Bake button saved. It serves at once, and only what differs is baked again.</summary>
        [Tooltip("What the Bake button saved. It serves at once, and only what differs is baked again.")]
        public FootholdNavmeshData data;

        /// <summary>About how many microseconds it bakes for in a frame.</summary>
        [Min(0), Tooltip("About how many microseconds it bakes for in a frame.")]
        public int budget = 2000;

        /// <summary>How many colliders it checks for changes in a fixed step. On a platform it checks all.</summary>
        [Min(1), Tooltip("How many colliders it checks for changes in a fixed step. On a platform it checks all.")]
        public int collidersPerStep = 100;

        /// <summary>Draws the mesh, its links and its agents' paths as gizmos, even while it is not selected.</summary>
        [Tooltip("Draws the mesh, its links and its agents' paths as gizmos, even while it is not selected.")]
        public bool debugDraw;

        [NonSerialized] FootholdScene scene;
        [NonSerialized] NavmeshInstance instance;
        [NonSerialized] bool hasWarned;

        /// <summary>As of its last frame. The progress is 1 only when the mesh matches the colliders.</summary>
        public NavmeshStatus status { get; private set; }

        /// <summary>Its handle in <see cref="FootholdScene.world"/>.</summary>
        public NavmeshHandle handle => Attach().Handle;

        /// <summary>Null until it has been used.</summary>
        internal NavmeshHandle HandleIfAny => instance?.Handle ?? default;

        /// <summary>
        /// Reads every collider, link and area now, and bakes for about this many microseconds, or by default until it
        /// is finished.
        /// </summary>
        public NavmeshStatus Bake(uint microseconds = uint.MaxValue)
        {
            Physics.SyncTransforms();
            Attach().ReadAll(FootholdNavMarker.Enabled, scene.TrackedSince);
            return status = Attach().World.UpdateNavmesh(instance.Handle, microseconds);
        }

        /// <summary>The mesh as it is now, for <see cref="data"/> or for a server.</summary>
        public FootholdNavmeshData Save()
        {
            NavmeshInstance live = Attach();
            var saved = ScriptableObject.CreateInstance<FootholdNavmeshData>();
            live.SaveTo(saved);
            return saved;
        }

        internal NavmeshDesc Describe()
        {
            NavmeshDesc desc = NavmeshDesc.Default;
            CopySettingsTo(ref desc);
            return desc;
        }

        /// <summary>Does some work on its mesh in a world of its own, as the editor must while nothing plays.</summary>
        internal void InOwnWorld(FootholdNavmeshData start, Action<NavmeshInstance, List<FootholdNavMarker>> work)
        {
            List<FootholdNavMarker> markers = Objects.Active<FootholdNavMarker>().Where(it => it.enabled).ToList();
            using var world = new World();
            using var mirror = new SceneMirror(world, gameObject.scene.GetPhysicsScene()) { SkipsCharacters = true };
            work(new NavmeshInstance(this, mirror, start, markers, long.MaxValue), markers);
        }

        /// <summary>Makes the mesh if it has yet to. That begins a pass, so never call it within one.</summary>
        internal void Prepare()
        {
            try
            {
                Attach();
            }
            catch (Exception error) when (IsRefusal(error))
            {
                GiveUp(error);
            }
        }

        internal static bool IsRefusal(Exception error) =>
            error is FootholdException or ArgumentException or InvalidDataException;

        internal void Read(long trackedSince)
        {
            if (instance is { HasLostPlatform: false })
                instance.Read(Math.Max(collidersPerStep, 1), FootholdNavMarker.Enabled, trackedSince);
        }

        internal void OnFrame()
        {
            // Until then the library lacks colliders, or has only some of a platform's where they now are.
            if (instance == null || !instance.Region.IsWhole
                || (instance.HasPlatform && instance.ReadInPass != instance.Mirror.Pass))
                return;
            try
            {
                status = instance.World.UpdateNavmesh(instance.Handle, (uint)Math.Max(budget, 0));
            }
            catch (FootholdException error)
            {
                GiveUp(error);
            }
        }

        /// <summary>The library takes a collider on a character for a part of the level.</summary>
        internal void WarnOfHitboxes(FootholdBody agent)
        {
            if (hasWarned)
                return;
            ulong mask = instance.World.GetNavmeshDesc(instance.Handle).Mask;
            Collider hitbox = Array.Find(agent.gameObject.GetComponentsInChildren<Collider>(false), it =>
                it.enabled && !it.isTrigger && (mask >> it.gameObject.layer & 1) != 0 && !scene.Mirror.IsCharacter(it));
            if (!(hasWarned = hitbox != null))
                return;
            Debug.LogWarning(
                $"The {Names.Of(hitbox)} will cut a hole in the {Names.Of(this)} whenever it is still. Put hitboxes " +
                "on a layer that is not among its Blocking Layers.", hitbox);
        }

        /// <summary>Its world is being released.</summary>
        internal void Forget() => (scene, instance, status) = (null, null, default);

        void OnEnable() => Join();

        void OnDisable()
        {
            instance?.World.DestroyNavmesh(instance.Handle);
            scene?.Navmeshes.Remove(this);
            Forget();
        }

        void GiveUp(Exception error)
        {
            Debug.LogError($"{Names.Of(this)}: {error.Message}", this);
            enabled = false;
        }

        void Join()
        {
            if (scene != null)
                return;
            scene = FootholdScene.Of(gameObject.scene);
            scene.Navmeshes.Add(this);
        }

        NavmeshInstance Attach()
        {
            if (!enabled || !gameObject.activeInHierarchy || !Application.isPlaying)
                throw new InvalidOperationException($"{Names.Of(this)} is not active.");
            if (scene?.Physics != gameObject.scene.GetPhysicsScene() || instance is { HasLostPlatform: true })
                OnDisable();
            // Another script's Awake can run before this one's OnEnable.
            Join();
            return instance ??=
                new NavmeshInstance(this, scene.Mirror, data, FootholdNavMarker.Enabled, scene.TrackedSince);
        }
    }
}
