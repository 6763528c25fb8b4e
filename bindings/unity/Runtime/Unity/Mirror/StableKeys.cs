using UnityEngine;

namespace Foothold
{
    /// <summary>Keys that are the same in every process that has the scene, in whatever order things are met.</summary>
    static class StableKeys
    {
        /// <summary>A hash of its object's path, and of its index among that object's colliders.</summary>
        public static ulong Of(Collider collider) =>
            Mix(Of(collider.transform), (ulong)System.Array.IndexOf(collider.GetComponents<Collider>(), collider));

        public static ulong Of(Transform transform)
        {
            ulong key = transform.parent == null ? 0 : Of(transform.parent);
            foreach (char letter in transform.name)
                key = Mix(key, letter);
            return Mix(key, '/');
        }

        /// <summary>Never 0, which would ask for an automatic key.</summary>
        public static ulong Mix(ulong key, ulong part)
        {
            ulong mixed = unchecked((key + part + 1) * 0x9e3779b97f4a7c15);
            return mixed ^ mixed >> 29 | 1ul << 63;
        }
    }
}
