using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Keeps a part of the scene mirrored, whether or not a character is near. Unity announces no changes, so its
    /// colliders are listed, compared a few at a time, and then listed again.
    /// </summary>
    sealed class MirroredRegion
    {
        readonly SceneMirror mirror;
        readonly List<Mirrored> waiting = new List<Mirrored>();

        // Compared in every step. Seen less often, one that keeps moving would seem to rest in each place.
        readonly List<MirroredShape> moving = new List<MirroredShape>();

        public MirroredRegion(SceneMirror mirror) => this.mirror = mirror;

        /// <summary>Whether each collider has been compared at least once.</summary>
        public bool IsWhole { get; private set; }

        /// <summary>Has the next step list the colliders afresh.</summary>
        public void Restart() => waiting.Clear();

        /// <summary>Compares up to <paramref name="count"/> colliders, and those that are on the move.</summary>
        public void Step(in Sphere reach, int count, long trackedSince)
        {
            if (waiting.Count == 0)
                mirror.ListWithin(reach, waiting);
            for (int i = moving.Count - 1; i >= 0; i--)
            {
                if (!Compare(moving[i], reach, trackedSince))
                    moving.RemoveAt(i);
            }

            for (; count > 0 && waiting.Count > 0; count--)
            {
                Mirrored entry = waiting[waiting.Count - 1];
                waiting.RemoveAt(waiting.Count - 1);
                if (Compare(entry, reach, trackedSince) && !moving.Contains((MirroredShape)entry))
                    moving.Add((MirroredShape)entry);
            }

            IsWhole |= waiting.Count == 0;
        }

        /// <summary>Returns whether it is on the move.</summary>
        bool Compare(Mirrored entry, in Sphere reach, long trackedSince)
        {
            // Since it was listed, it may have been destroyed or have become part of a character.
            if (entry is MirroredProxy || mirror.Find(entry.Id) != entry)
                return false;
            entry.Read();
            entry.Update(reach, trackedSince);
            return entry is MirroredShape shape && shape.HasMovedLately;
        }
    }
}
