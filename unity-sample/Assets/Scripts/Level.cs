using UnityEngine;

namespace FootholdSample
{
    /// <summary>
    /// Builds scenery from Unity's primitives, so that the sample has no asset tied to a render pipeline.
    /// </summary>
    public sealed class Level
    {
        public static readonly Color Ground = new Color(0.56f, 0.6f, 0.63f);
        public static readonly Color Stone = new Color(0.8f, 0.78f, 0.73f);
        public static readonly Color Blue = new Color(0.3f, 0.52f, 0.8f);
        public static readonly Color Green = new Color(0.36f, 0.68f, 0.45f);
        public static readonly Color Red = new Color(0.84f, 0.36f, 0.33f);
        public static readonly Color Yellow = new Color(0.95f, 0.74f, 0.25f);
        public static readonly Color Wood = new Color(0.74f, 0.52f, 0.3f);
        public static readonly Color Violet = new Color(0.6f, 0.46f, 0.78f);

        public Level()
        {
            var sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.shadows = LightShadows.Soft;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
        }

        public GameObject Box(string name, Vector3 centre, Vector3 size, Color color) =>
            Primitives.Solid(PrimitiveType.Cube, name, centre, size, color);

        public GameObject Cylinder(string name, Vector3 centre, float diameter, float height, Color color)
        {
            GameObject cylinder = Primitives.Solid(
                PrimitiveType.Cylinder, name, centre, new Vector3(diameter, height / 2, diameter), color);
            // Unity gives a cylinder a capsule to collide with.
            Object.DestroyImmediate(cylinder.GetComponent<Collider>());
            var hull = cylinder.AddComponent<MeshCollider>();
            hull.convex = true;
            hull.sharedMesh = cylinder.GetComponent<MeshFilter>().sharedMesh;
            return cylinder;
        }

        /// <summary>A flight that rises along Z. Each step is a real box: there is no hidden ramp.</summary>
        public void Stairs(Vector3 foot, int count, float rise)
        {
            const float tread = 0.4f;
            for (int step = 1; step <= count; step++)
                Box($"Step {step}", foot + new Vector3(0, rise * step / 2, tread * (step - 0.5f)), new Vector3(
                    3, rise * step, tread), Blue);
        }

        /// <summary>A ramp that rises along Z from y = 0 to <paramref name="top"/>.</summary>
        public void Slope(Vector3 top, float degrees, Color color)
        {
            var size = new Vector3(2.6f, 0.3f, top.y / Mathf.Sin(degrees * Mathf.Deg2Rad));
            Quaternion tilt = Quaternion.Euler(-degrees, 0, 0);
            Box($"Slope {degrees}", top - tilt * new Vector3(0, size.y, size.z) / 2, size, color).transform.rotation =
                tilt;
        }

        /// <summary>An object with its pivot at its feet, whose child is a capsule 1.8 m high to look at.</summary>
        public GameObject Figure(string name, Vector3 feet, Color color)
        {
            var figure = new GameObject(name);
            Primitives.Show(
                PrimitiveType.Capsule, figure.transform, Vector3.up * 0.9f, new Vector3(0.6f, 0.9f, 0.6f), color);
            figure.transform.position = feet;
            return figure;
        }
    }
}
