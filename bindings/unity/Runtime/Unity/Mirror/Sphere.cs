using UnityEngine;

namespace Foothold
{
    /// <summary>A part of the scene that is to be mirrored.</summary>
    readonly struct Sphere
    {
        public static readonly Sphere Everywhere = new Sphere(Vector3.zero, float.PositiveInfinity);
        public static readonly Sphere Nowhere = new Sphere(Vector3.zero, float.NegativeInfinity);

        public readonly Vector3 Centre;
        public readonly float Radius;

        public Sphere(Vector3 centre, float radius)
        {
            Centre = centre;
            Radius = radius;
        }
    }
}
