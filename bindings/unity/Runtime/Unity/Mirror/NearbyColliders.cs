using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// What is near one character, and which of it blocks the character. The library's mask does most of the
    /// filtering. An exception is a collider that is in the mask but that Unity would not collide with: the library is
    /// told to ignore each of those.
    /// </summary>
    sealed class NearbyColliders
    {
        // Metres added to each search. Unity finds a collider where it was at the last physics step, and a script may
        // have moved it since.
        const float SearchMargin = 0.5f;

        // A character's reach takes in the speed of a new frame only once that has carried it, in its second search.
        const int SearchesUntilCarried = 2;

        readonly Mirrored self;
        readonly ulong[] followed = new ulong[4];
        readonly List<bool> blocks = new List<bool>();
        List<(Mirrored entry, int version)> ignored = new List<(Mirrored, int)>();
        List<(Mirrored entry, int version)> ignoredBefore = new List<(Mirrored, int)>();
        int wideSearches;

        public NearbyColliders(Mirrored self) => this.self = self;

        /// <summary>The pass of its last update.</summary>
        public long LastPass { get; private set; } = long.MaxValue;

        public ulong Mask { get; private set; } = uint.MaxValue;

        /// <summary>What the character was last put in the frame of. It is mirrored however far away it is.</summary>
        public Mirrored Frame { get; set; }

        /// <summary>The same, for its goal.</summary>
        public Mirrored GoalFrame { get; set; }

        /// <summary>The same, for the place that a layered motion takes it to.</summary>
        public Mirrored MotionFrame { get; set; }

        /// <summary>
        /// The same, for the id of what it last stood on. A jump keeps time with that, so it must be posed in each of
        /// the jumper's ticks and not only when someone nearer moves.
        /// </summary>
        public ulong LastGround { get; set; }

        /// <summary>The pass since which a frame must have been followed, by anyone, to count as moving.</summary>
        public long TrackedSince(SceneMirror mirror) => System.Math.Min(LastPass, mirror.LastTickPass);

        /// <summary>Has the next searches reach as far as the fastest platform goes.</summary>
        public void Enter(MirroredShape frame, SceneMirror mirror) =>
            (Frame, wideSearches, LastPass) = (frame, SearchesUntilCarried, TrackedSince(mirror));

        /// <summary>Mirrors what is within the sphere, and works out the mask and the exceptions.</summary>
        public void Update(SceneMirror mirror, Vector3 centre, float radius, bool findsWater = false)
        {
            if (wideSearches > 0)
                (radius, wideSearches) = (radius + MirroredShape.MaxPlatformSpeed * mirror.Dt, wideSearches - 1);
            var reach = new Sphere(centre, radius + SearchMargin);
            (followed[0], followed[1]) = (Frame?.Id ?? 0, GoalFrame?.Id ?? 0);
            (followed[2], followed[3]) = (MotionFrame?.Id ?? 0, LastGround);
            List<Mirrored> near = mirror.Search(reach, self, followed, findsWater);
            self.Read();
            blocks.Clear();
            ulong blocking = 0;
            foreach (Mirrored other in near)
            {
                bool blocked = IsBlockedBy(other, mirror.Matrix);
                blocks.Add(blocked);
                blocking |= blocked ? 1ul << other.Rules.Layer : 0;
            }

            // A controller's move depends only on the layers of what is near, and those have just been read.
            int layer = self.Rules.Layer;
            bool knowsEnough = self is MirroredProxy { Body: FootholdController _ }
                && LastPass != long.MaxValue && !mirror.FoundUnmirrored;
            int row = knowsEnough ? mirror.Matrix.KnownRow(layer) : mirror.Matrix.WholeRow(layer);
            Mask = self.Rules.Wanted(row) | blocking;

            (ignored, ignoredBefore) = (ignoredBefore, ignored);
            ignored.Clear();
            for (int i = 0; i < near.Count; i++)
            {
                Mirrored other = near[i];
                bool inMask = other.IsPresent && (Mask >> other.Rules.Layer & 1) != 0;
                if (inMask || other.IsInWorld)
                    other.Update(reach, LastPass);
                if (inMask && !blocks[i])
                    ignored.Add((other, other.Version));
            }

            LastPass = mirror.Pass;
        }

        /// <summary>Lists the library's colliders that the last update found to be exceptions.</summary>
        public void GetExceptions(List<ColliderHandle> colliders)
        {
            colliders.Clear();
            foreach ((Mirrored entry, int _) in ignored)
                entry.AddHandlesTo(colliders);
        }

        /// <summary>Call it after loading a character, which replaces its exceptions in the library.</summary>
        public void ResetExceptions() => ignored.Clear();

        bool IsBlockedBy(Mirrored other, LayerMatrix layers) =>
            other.IsPresent
            && !IsOwn(other)
            && ContactRules.Collide(self.Rules, other.Rules, layers)
            && !(self.IsPresent && IsIgnored(other));

        // A hitbox may have a kinematic rigidbody of its own, so that raycasts name it.
        bool IsOwn(Mirrored other) =>
            !(other.Rigidbody is null)
            && (ReferenceEquals(other.Rigidbody, self.Rigidbody)
                || (self is MirroredProxy character && other is MirroredShape && other.Rigidbody.isKinematic
                    && other.Transform.IsChildOf(character.Body.Transform)));

        // The library ignores whole characters, so any one of a shape's parts speaks for all.
        bool IsIgnored(Mirrored other)
        {
            foreach (Collider own in self.Colliders)
            {
                foreach (Collider part in other.Colliders)
                {
                    if (own != null && part != null && Physics.GetIgnoreCollision(own, part))
                        return true;
                }
            }

            return false;
        }

        /// <summary>Tells the library how the last update changed a character's exceptions.</summary>
        public void ApplyExceptions(CharacterHandle character)
        {
            foreach ((Mirrored entry, int version) before in ignoredBefore)
            {
                if (!Contains(ignored, before))
                    before.entry.SetIgnoredBy(character, false);
            }

            foreach ((Mirrored entry, int version) now in ignored)
            {
                if (!Contains(ignoredBefore, now))
                    now.entry.SetIgnoredBy(character, true);
            }
        }

        static bool Contains(List<(Mirrored entry, int version)> list, (Mirrored entry, int version) wanted)
        {
            foreach ((Mirrored entry, int version) in list)
            {
                if (entry == wanted.entry && version == wanted.version)
                    return true;
            }

            return false;
        }
    }
}
