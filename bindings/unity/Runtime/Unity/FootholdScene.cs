using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foothold
{
    /// <summary>
    /// The Foothold world that mirrors one of Unity's physics scenes. It is made when first needed, and released
    /// with that scene, on leaving play mode and before scripts are reloaded.
    /// </summary>
    public sealed partial class FootholdScene
    {
        static readonly List<FootholdScene> all = new List<FootholdScene>();

        readonly List<FootholdBody> bodies = new List<FootholdBody>();
        readonly Dictionary<CharacterHandle, FootholdBody> byHandle = new Dictionary<CharacterHandle, FootholdBody>();

        FootholdScene(PhysicsScene physics)
        {
            Physics = physics;
            world = new World();
            Mirror = new SceneMirror(world, physics);
        }

        /// <summary>
        /// The world of the default physics scene, which holds every scene that has no physics of its own.
        /// </summary>
        public static FootholdScene main => Of(UnityEngine.Physics.defaultPhysicsScene);

        /// <summary>The library's world, for all that the components do not offer. Do not dispose of it.</summary>
        public World world { get; }

        /// <summary>How many of Unity's colliders it knows, characters' proxies included.</summary>
        public int colliderCount => Mirror.Count;

        internal PhysicsScene Physics { get; }

        internal SceneMirror Mirror { get; }

        internal bool IsReleased => !all.Contains(this);

        /// <summary>The world that <paramref name="scene"/> is part of.</summary>
        public static FootholdScene Of(Scene scene) => Of(scene.GetPhysicsScene());

        /// <summary>The collider that a hit's, state's or event's user data names, or null.</summary>
        public Collider GetCollider(ulong userData) => Mirror.Find(userData)?.Collider;

        /// <summary>The collider that was hit, or null. On a character with a shape, it is the part's own.</summary>
        public Collider GetCollider(in Hit hit) =>
            Mirror.Find(hit.UserData) is MirroredProxy character && hit.Part < character.Colliders.Length
                ? character.Colliders[hit.Part] : GetCollider(hit.UserData);

        /// <summary>
        /// Mirrors every collider now, however far from a character, as for queries on <see cref="world"/> or to do
        /// the work during loading. Colliders that have moved carry no one.
        /// </summary>
        public void SyncAll() => Mirror.SyncAll();

        /// <summary>
        /// Reads a collider afresh: after moving its mesh's vertices or its terrain's trees, or to teleport it
        /// without its riders.
        /// </summary>
        public void Refresh(Collider collider)
        {
            if (collider == null)
                throw new ArgumentNullException(nameof(collider));
            Mirror.Refresh(collider);
        }

        internal static FootholdScene Of(PhysicsScene physics)
        {
            foreach (FootholdScene scene in all)
            {
                if (scene.Physics == physics)
                    return scene;
            }

            var created = new FootholdScene(physics);
            if (all.Count == 0)
                FootholdLoop.Start();
            all.Add(created);
            return created;
        }

        // Statics outlive play mode when domain reload is off.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        internal static void ReleaseAll()
        {
            while (all.Count > 0)
                all[all.Count - 1].Release();
        }

        internal static void OnSceneUnloaded(Scene unloaded)
        {
            for (int i = all.Count - 1; i >= 0; i--)
            {
                if (all[i].Physics.IsValid())
                    all[i].Mirror.RemoveDestroyed(int.MaxValue);
                else
                    all[i].Release();
            }
        }

        internal static void OnHeightsChanged(Terrain terrain, RectInt region, bool synced)
        {
            foreach (FootholdScene scene in all)
                scene.Mirror.OnHeightsChanged(terrain.terrainData, region, synced);
        }

        internal static void OnHolesChanged(Terrain terrain, RectInt region, bool synced)
        {
            foreach (FootholdScene scene in all)
                scene.Mirror.OnHolesChanged(terrain.terrainData, region, synced);
        }

        internal void Add(FootholdBody body)
        {
            body.IndexInScene = bodies.Count;
            bodies.Add(body);
            byHandle.Add(body.handle, body);
        }

        internal void Remove(FootholdBody body)
        {
            body.EndLag();
            FootholdBody last = bodies[bodies.Count - 1];
            last.IndexInScene = body.IndexInScene;
            bodies[body.IndexInScene] = last;
            bodies.RemoveAt(bodies.Count - 1);
            byHandle.Remove(body.handle);
        }

        void Release()
        {
            while (bodies.Count > 0)
                bodies[bodies.Count - 1].Detach();
            Navmeshes.ForEach(navmesh => navmesh.Forget());
            Mirror.Dispose();
            world.Dispose();
            all.Remove(this);
            if (all.Count == 0)
                FootholdLoop.Stop();
        }
    }
}
