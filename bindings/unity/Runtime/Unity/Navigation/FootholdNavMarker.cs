using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>A link or an area. It counts while it is enabled, and an edit applies from the next fixed step.</summary>
    public abstract class FootholdNavMarker : MonoBehaviour
    {
        internal static readonly List<FootholdNavMarker> Enabled = new List<FootholdNavMarker>();

        /// <summary>
        /// The one mesh that it is for. With none it is for every mesh that has no platform, unless it is on or under
        /// the object of one that has.
        /// </summary>
        [Tooltip("The one mesh that it is for. With none it is for every mesh that has no platform, unless it is on " +
            "or under the object of one that has.")]
        public FootholdNavmesh navmesh;

        internal readonly ErrorLog Errors = new ErrorLog();

        private protected FootholdNavMarker()
        {
        }

        internal bool IsFor(FootholdNavmesh mesh)
        {
            if (navmesh != null)
                return navmesh == mesh;
            FootholdNavmesh above = GetComponentInParent<FootholdNavmesh>(true);
            return above != null && above.platform != null ? above == mesh
                : mesh.platform == null && gameObject.scene.GetPhysicsScene() == mesh.gameObject.scene.GetPhysicsScene();
        }

        internal abstract Marking Read();

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);
    }
}
