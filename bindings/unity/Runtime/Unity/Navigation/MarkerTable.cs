using System.Collections.Generic;
using System.Linq;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>The links and areas that one mesh in the library has, and their keys.</summary>
    sealed class MarkerTable
    {
        // The library ranks areas by key, so a priority is its top byte.
        const int PriorityShift = 24;
        const uint NameBits = (1u << PriorityShift) - 1;

        readonly World world;
        readonly NavmeshHandle navmesh;
        readonly Dictionary<FootholdNavMarker, Entry> entries = new Dictionary<FootholdNavMarker, Entry>();
        readonly Dictionary<uint, Entry> byKey = new Dictionary<uint, Entry>();
        readonly List<Entry> gone = new List<Entry>();
        long round;

        public MarkerTable(World world, NavmeshHandle navmesh) => (this.world, this.navmesh) = (world, navmesh);

        public FootholdNavMarker Find(uint key) => byKey.TryGetValue(key, out Entry entry) ? entry.Marker : null;

        /// <summary>Takes out those that came in saved bytes and that no marker has claimed.</summary>
        public void DropUnclaimed(NavLink[] links)
        {
            var areas = new NavArea[world.GetNavmeshAreas(navmesh, default)];
            world.GetNavmeshAreas(navmesh, areas);
            foreach (NavArea area in areas.Where(area => !(Find(area.Key) is FootholdNavArea)))
                world.RemoveNavmeshArea(navmesh, area.Key);
            foreach (NavLink link in links.Where(link => link.Key != 0 && !(Find(link.Key) is FootholdNavLink)))
                world.RemoveNavmeshLink(navmesh, link.Key);
        }

        /// <summary>Sends what has changed. The mesh's platform, if any, must be up to date in the library.</summary>
        public void Update(FootholdNavmesh owner, List<FootholdNavMarker> markers, Collider platform)
        {
            round++;
            (Vector3, Quaternion) drawn = (Vector3.zero, Quaternion.identity), met = drawn;
            if (platform != null)
                (drawn, met) = ((platform.transform.position, platform.transform.rotation), platform.InPhysics());
            foreach (FootholdNavMarker marker in markers)
            {
                if (marker.IsFor(owner))
                    Follow(marker, marker.Read().Within(drawn), met);
            }

            foreach (Entry entry in entries.Values)
            {
                if (entry.Round != round)
                    gone.Add(entry);
            }

            foreach (Entry entry in gone)
                Remove(entry);
            gone.Clear();
        }

        void Follow(FootholdNavMarker marker, in Marking marking, (Vector3, Quaternion) frame)
        {
            if (entries.TryGetValue(marker, out Entry entry) && entry.Marking.Priority != marking.Priority)
                Remove(entry);
            bool isNew = !entries.ContainsKey(marker);
            entry = isNew ? Add(marker, marking.Priority) : entry;
            entry.Round = round;
            if (!isNew && marking.IsLike(entry.Marking))
                return;
            entry.Marking = marking;
            try
            {
                marking.From(frame).Send(world, navmesh, entry.Key);
                entry.IsSent = true;
                marker.Errors.Clear();
            }
            catch (FootholdException error)
            {
                marker.Errors.Log(marker, error.Message);
            }
        }

        // From its path, so that the tiles that the editor baked with an area still serve in play.
        Entry Add(FootholdNavMarker marker, uint priority)
        {
            uint name = (uint)StableKeys.Of(marker.transform), key;
            do
                key = priority << PriorityShift | name++ & NameBits;
            while (key == 0 || byKey.ContainsKey(key));
            return entries[marker] = byKey[key] = new Entry { Marker = marker, Key = key };
        }

        void Remove(Entry entry)
        {
            entries.Remove(entry.Marker);
            byKey.Remove(entry.Key);
            if (entry.IsSent && entry.Marking.IsArea)
                world.RemoveNavmeshArea(navmesh, entry.Key);
            else if (entry.IsSent)
                world.RemoveNavmeshLink(navmesh, entry.Key);
        }

        sealed class Entry
        {
            public FootholdNavMarker Marker;
            public Marking Marking;
            public uint Key;
            public long Round;
            public bool IsSent;
        }
    }
}
