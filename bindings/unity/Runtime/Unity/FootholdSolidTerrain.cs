using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Makes the terrain beside it solid underneath, except under its holes. A character that is in there, as when
    /// the ground has been raised, is lifted out.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Solid Terrain"), DisallowMultipleComponent]
    [RequireComponent(typeof(TerrainCollider))]
    public sealed class FootholdSolidTerrain : MonoBehaviour
    {
        // The mirror asks these, since Unity's queries find a terrain only near its surface.
        internal static readonly List<FootholdSolidTerrain> Enabled = new List<FootholdSolidTerrain>();

        [System.NonSerialized] (Vector3 least, Vector3 most, int? frame) box;

        internal TerrainCollider Collider { get; private set; }

        /// <summary>Whether any of a sphere may be under its surface. Unity is asked once in a frame.</summary>
        internal bool IsAbove(in Sphere reach)
        {
            if (box.frame != Time.frameCount)
            {
                if (Collider.terrainData == null)
                    return false;
                box = (transform.position, transform.position + Collider.terrainData.size, Time.frameCount);
            }

            Vector3 over = reach.Centre - box.most, under = box.least - reach.Centre;
            under.y = 0;
            return Vector3.Max(Vector3.Max(over, under), Vector3.zero).magnitude <= reach.Radius;
        }

        void OnEnable()
        {
            Collider = GetComponent<TerrainCollider>();
            Enabled.Add(this);
        }

        void OnDisable() => Enabled.Remove(this);
    }
}
