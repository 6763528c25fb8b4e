using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Foothold
{
    /// <summary>
    /// Copies a physics scene's colliders into a world, near characters only. Unity announces no changes, so before a
    /// character moves there are two overlap queries round it. Unity's finds the colliders that have arrived, and the
    /// library's finds the copies of those that have left or been destroyed.
    /// </summary>
    sealed class SceneMirror : IDisposable
    {
        public readonly World World;
        public readonly PhysicsScene Physics;
        public readonly MeshShapes Meshes = new MeshShapes();
        public readonly Rigidbodies Rigidbodies;
        public readonly LayerMatrix Matrix;
        public readonly List<MoveClock> Watched = new List<MoveClock>();

        readonly List<Mirrored> all = new List<Mirrored>();
        readonly Dictionary<Collider, Mirrored> byCollider = new Dictionary<Collider, Mirrored>();
        readonly Dictionary<ulong, Mirrored> byId = new Dictionary<ulong, Mirrored>();
        readonly List<MirroredTerrain> terrains = new List<MirroredTerrain>();
        readonly List<Mirrored> found = new List<Mirrored>();
        readonly QueryFilter byBounds = QueryFilter.Default;
        Collider[] unityOverlaps = new Collider[64];
        Hit[] libraryOverlaps = new Hit[64];
        // Counts from the top bit, which leaves the lower values to objects that scripts make in the world.
        ulong lastId = 1ul << 63;
        long search;
        int nextChecked;
        Scene? lastScene;

        public SceneMirror(World world, PhysicsScene physics)
        {
            World = world;
            Physics = physics;
            Rigidbodies = new Rigidbodies(this);
            Matrix = new LayerMatrix(this);
            byBounds.Flags = QueryFlags.Bounds | QueryFlags.Triggers;
        }

        public int Count => all.Count;

        /// <summary>For the editor, where no character has claimed its own colliders.</summary>
        public bool SkipsCharacters { get; set; }

        /// <summary>
        /// Counts the moves and ticks. No script runs within a pass, so a collider is read once in each.
        /// </summary>
        public long Pass { get; private set; }

        /// <summary>Whether the last search found something that a script has made in the world itself.</summary>
        public bool FoundUnmirrored { get; private set; }

        public long LastTickPass { get; set; } = long.MaxValue;

        public long PhysicsSteps { get; private set; }

        /// <summary>The seconds that those steps have covered.</summary>
        public double PhysicsTime { get; private set; }

        /// <summary>The last pass that was begun before the latest physics step.</summary>
        public long PassBeforeStep { get; private set; }

        /// <summary>The time of the latest Update, which the fixed steps of the next frame see too.</summary>
        public double FrameTime { get; set; }

        public double Now { get; private set; }

        public float Dt { get; private set; }

        public void BeginPass(float dt)
        {
            Pass++;
            Now = Time.timeAsDouble;
            Dt = dt;
        }

        public void OnPhysicsStep()
        {
            (PhysicsSteps, PhysicsTime, PassBeforeStep) = (PhysicsSteps + 1, PhysicsTime + Time.fixedDeltaTime, Pass);
            MoveClock.Watch(Watched, afterStep: true);
        }

        public ulong NextId() => ++lastId;

        public Mirrored Find(ulong id) => byId.TryGetValue(id, out Mirrored entry) ? entry : null;

        /// <summary>It looks through them all, since the library refuses to describe one that is destroyed.</summary>
        public Mirrored Find(ColliderHandle handle) =>
            all.Find(entry => entry is MirroredShape shape && shape.Handle == handle);

        public bool IsCharacter(Collider collider) =>
            byCollider.TryGetValue(collider, out Mirrored entry) && entry is MirroredProxy;

        public MirroredProxy AddProxy(Collider proxy, FootholdBody body)
        {
            RemovePlainCopy(proxy);
            var entry = new MirroredProxy(this, proxy, body);
            Add(entry);
            return entry;
        }

        /// <summary>Makes these the colliders that stand for a character, so that none of them is copied.</summary>
        public void SetColliders(MirroredProxy entry, Collider[] colliders)
        {
            ForgetColliders(entry);
            entry.Colliders = colliders;
            foreach (Collider collider in colliders)
            {
                RemovePlainCopy(collider);
                byCollider[collider] = entry;
            }
        }

        public void Remove(Mirrored entry)
        {
            entry.Release();
            Mirrored last = all[all.Count - 1];
            last.IndexInMirror = entry.IndexInMirror;
            all[entry.IndexInMirror] = last;
            all.RemoveAt(all.Count - 1);
            ForgetColliders(entry);
            byId.Remove(entry.Id);
            if (entry is MirroredTerrain terrain)
                terrains.Remove(terrain);
        }

        /// <summary>Whether it is in this physics scene. A scene keeps its physics, so the last is remembered.</summary>
        public bool Holds(GameObject owner)
        {
            Scene scene = owner.scene;
            if (scene != lastScene && scene.GetPhysicsScene() != Physics)
                return false;
            lastScene = scene;
            return true;
        }

        /// <summary>
        /// What Unity or the library has within reach, except <paramref name="self"/>, and the entries with these
        /// ids wherever they are. Each search reuses the list. Finding water takes a look at every trigger.
        /// </summary>
        public List<Mirrored> Search(in Sphere reach, Mirrored self, ulong[] followed, bool findsWater)
        {
            self.FoundInSearch = ++search;
            found.Clear();
            // By id, since a frame's entry goes if its collider becomes part of a character.
            foreach (ulong id in followed)
                Collect(Find(id));
            foreach (FootholdSolidTerrain solid in FootholdSolidTerrain.Enabled)
            {
                if (solid.IsAbove(reach))
                    Collect(EntryFor(solid.Collider));
            }

            CollectWithin(reach, findsWater);
            foreach (Mirrored entry in found)
                entry.Read();
            return found;
        }

        /// <summary>Appends what Unity or the library has within reach, and reads none of it.</summary>
        public void ListWithin(in Sphere reach, List<Mirrored> entries)
        {
            search++;
            found.Clear();
            CollectWithin(reach, findsWater: false);
            foreach (Mirrored entry in found)
                entries.Add(entry);
        }

        /// <summary>Begins a pass, and returns the entry of a collider that a character or goal can go with.</summary>
        public MirroredShape FrameFor(Collider collider)
        {
            if (collider == null)
                throw new ArgumentNullException(nameof(collider));
            BeginPass(Time.fixedDeltaTime);
            Mirrored entry = EntryFor(collider);
            entry.Read();
            if (entry is MirroredShape shape && shape.IsPresent)
                return shape;
            string cause = entry is MirroredProxy ? "a Foothold character"
                : entry is MirroredTerrain ? "a terrain"
                : collider.isTrigger ? "a trigger"
                : "switched off, or in another physics scene";
            throw new ArgumentException($"The {Names.Of(collider)} cannot be a frame: it is {cause}.", nameof(collider));
        }

        public void SyncAll()
        {
            RemoveDestroyed(int.MaxValue);
            foreach (Collider collider in Objects.Active<Collider>())
            {
                // Wheels are rays to Unity's physics, and block nothing.
                bool counts = collider.enabled && !FootholdSurface.IsPlainTrigger(collider)
                    && collider.GetType().Name != "WheelCollider";
                if (counts && collider.gameObject.scene.GetPhysicsScene() == Physics)
                    EntryFor(collider);
            }

            BeginPass(Time.deltaTime);
            foreach (Mirrored entry in all)
                Teleport(entry, Sphere.Everywhere);
        }

        public void WarnOfDuplicatePaths()
        {
            List<Mirrored> shared = all.FindAll(entry => entry.HasDuplicatePath && entry.IsInWorld);
            if (shared.Count > 0)
                Debug.LogWarning(
                    $"{shared.Count} colliders, such as '{Names.Path(shared[0].Collider.transform)}', have the same " +
                    "path as another, so their keys will differ between runs. Give them different names.",
                    shared[0].Collider);
        }

        public void Refresh(Collider collider)
        {
            Mirrored entry = EntryFor(collider);
            entry.Invalidate();
            BeginPass(Time.deltaTime);
            Teleport(entry, Sphere.Nowhere);
        }

        public void OnHeightsChanged(TerrainData data, RectInt region, bool synced)
        {
            foreach (MirroredTerrain terrain in terrains)
            {
                if (ReferenceEquals(terrain.Data, data))
                    terrain.OnHeightsChanged(region, synced);
            }
        }

        public void OnHolesChanged(TerrainData data, RectInt region, bool synced)
        {
            foreach (MirroredTerrain terrain in terrains)
            {
                if (ReferenceEquals(terrain.Data, data))
                    terrain.OnHolesChanged(region, synced);
            }
        }

        /// <summary>
        /// Frees colliders that were destroyed far from any character. It checks at most <paramref name="maxChecks"/>.
        /// </summary>
        public void RemoveDestroyed(int maxChecks)
        {
            // Downwards, since a removal moves the last entry, which has then been checked.
            if (nextChecked <= 0 || nextChecked > all.Count || maxChecks >= all.Count)
                nextChecked = all.Count;
            for (; maxChecks > 0 && nextChecked > 0; maxChecks--)
            {
                Mirrored entry = all[--nextChecked];
                if (entry.Collider == null && !(entry is MirroredProxy))
                    Remove(entry);
            }
        }

        /// <summary>Frees a key that a destroyed collider still holds, as after its scene is loaded again.</summary>
        public void ReclaimKey(ulong key)
        {
            ColliderHandle holder = World.FindCollider(key);
            if (!holder.IsNull && Find(World.GetDesc(holder).UserData) is Mirrored entry && entry.Collider == null)
                entry.Release();
        }

        public void Dispose()
        {
            while (all.Count > 0)
                Remove(all[all.Count - 1]);
        }

        static void Teleport(Mirrored entry, in Sphere reach)
        {
            entry.Read();
            entry.Update(reach, trackedSince: long.MaxValue);
        }

        int OverlapInLibrary(in Sphere reach) =>
            World.OverlapSphere(reach.Centre.ToPosition(), reach.Radius, libraryOverlaps, byBounds);

        int OverlapInUnity(in Sphere reach, bool findsTriggers) => Physics.OverlapSphere(
            reach.Centre, reach.Radius, unityOverlaps, UnityEngine.Physics.AllLayers,
            findsTriggers ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore);

        void Collect(Mirrored entry)
        {
            if (entry == null || entry.FoundInSearch == search)
                return;
            entry.FoundInSearch = search;
            found.Add(entry);
        }

        void CollectWithin(in Sphere reach, bool findsWater)
        {
            int count;
            while ((count = OverlapInLibrary(reach)) > libraryOverlaps.Length)
                libraryOverlaps = new Hit[2 * count];
            FoundUnmirrored = false;
            for (int i = 0; i < count; i++)
            {
                Mirrored entry = Find(libraryOverlaps[i].UserData);
                FoundUnmirrored |= entry == null;
                Collect(entry);
            }

            while ((count = OverlapInUnity(reach, findsWater)) == unityOverlaps.Length)
                unityOverlaps = new Collider[2 * count];
            for (int i = 0; i < count; i++)
            {
                Collider collider = unityOverlaps[i];
                bool isSkipped = (findsWater && FootholdSurface.IsPlainTrigger(collider))
                    || (SkipsCharacters && collider.GetComponentInParent<FootholdBody>(true) != null);
                if (isSkipped)
                    continue;
                Mirrored entry = EntryFor(collider);
                entry.OnListed(collider);
                Collect(entry);
            }
        }

        public Mirrored EntryFor(Collider collider)
        {
            if (byCollider.TryGetValue(collider, out Mirrored entry))
                return entry;
            if (collider is TerrainCollider terrain)
                terrains.Add((MirroredTerrain)(entry = new MirroredTerrain(this, terrain)));
            else
                entry = new MirroredShape(this, collider);
            Add(entry);
            return entry;
        }

        void RemovePlainCopy(Collider collider)
        {
            if (byCollider.TryGetValue(collider, out Mirrored entry) && !(entry is MirroredProxy))
                Remove(entry);
        }

        void ForgetColliders(Mirrored entry)
        {
            foreach (Collider collider in entry.Colliders)
            {
                // A part may have gone to another character since this one last read its shape.
                if (byCollider.TryGetValue(collider, out Mirrored holder) && holder == entry)
                    byCollider.Remove(collider);
            }
        }

        void Add(Mirrored entry)
        {
            entry.IndexInMirror = all.Count;
            all.Add(entry);
            byCollider.Add(entry.Collider, entry);
            byId.Add(entry.Id, entry);
        }
    }
}
