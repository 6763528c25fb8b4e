using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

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

        readonly Dictionary<Color, Material> materials = new Dictionary<Color, Material>();

        public Level()
        {
            var sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.shadows = LightShadows.Soft;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
        }

        public GameObject Box(string name, Vector3 centre, Vector3 size, Color color) =>
            Primitive(PrimitiveType.Cube, name, centre, size, color);

        public GameObject Cylinder(string name, Vector3 centre, float diameter, float height, Color color)
        {
            GameObject cylinder = Primitive(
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
            GameObject looks = Primitive(
                PrimitiveType.Capsule, "Looks", Vector3.up * 0.9f, new Vector3(0.6f, 0.9f, 0.6f), color);
            Object.DestroyImmediate(looks.GetComponent<Collider>());
            looks.transform.SetParent(figure.transform, false);
            figure.transform.position = feet;
            return figure;
        }

        GameObject Primitive(PrimitiveType type, string name, Vector3 centre, Vector3 scale, Color color)
        {
            GameObject made = GameObject.CreatePrimitive(type);
            made.name = name;
            made.transform.position = centre;
            made.transform.localScale = scale;

            var renderer = made.GetComponent<Renderer>();
            if (!materials.TryGetValue(color, out Material material))
            {
                RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
                Material plain = pipeline != null
                    && pipeline.defaultMaterial != null ? pipeline.defaultMaterial : renderer.sharedMaterial;
                material = materials[color] = new Material(plain) { color = color, enableInstancing = true };
            }

            renderer.sharedMaterial = material;
            return made;
        }
    }
}
