using UnityEngine;

namespace Foothold
{
    /// <summary>How objects are named in messages.</summary>
    static class Names
    {
        /// <summary>Its type and its object, as in: BoxCollider on 'Level/Crate'.</summary>
        public static string Of(Component component) => $"{component.GetType().Name} on '{Path(component.transform)}'";

        public static string Path(Transform transform) =>
            transform.parent == null ? transform.name : $"{Path(transform.parent)}/{transform.name}";
    }
}
