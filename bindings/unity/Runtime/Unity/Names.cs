using UnityEngine;

namespace Foothold
{
    static class Names
    {
        /// <summary>Its place in the hierarchy, for messages.</summary>
        public static string Path(Transform transform) =>
            transform.parent == null ? transform.name : $"{Path(transform.parent)}/{transform.name}";
    }
}
