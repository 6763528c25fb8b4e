using UnityEngine;

namespace Foothold
{
    /// <summary>Finds objects, by whichever call this version of Unity has.</summary>
    static class Objects
    {
        public static T[] Active<T>() where T : Object =>
#if UNITY_6000_4_OR_NEWER
            Object.FindObjectsByType<T>();
#else
            Object.FindObjectsByType<T>(FindObjectsSortMode.None);
#endif
    }
}
