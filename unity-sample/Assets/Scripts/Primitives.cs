using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace FootholdSample
{
    /// <summary>Unity's primitives, coloured in whichever render pipeline the project has.</summary>
    public static class Primitives
    {
        static readonly Dictionary<Color, Material> Materials = new Dictionary<Color, Material>();

        public static GameObject Solid(PrimitiveType type, string name, Vector3 centre, Vector3 scale, Color color)
        {
            GameObject made = GameObject.CreatePrimitive(type);
            made.name = name;
            made.transform.position = centre;
            made.transform.localScale = scale;

            var renderer = made.GetComponent<Renderer>();
            // Leaving play mode destroys them.
            if (!Materials.TryGetValue(color, out Material material) || material == null)
            {
                RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
                Material plain = pipeline != null
                    && pipeline.defaultMaterial != null ? pipeline.defaultMaterial : renderer.sharedMaterial;
                material = Materials[color] = new Material(plain) { color = color, enableInstancing = true };
            }

            renderer.sharedMaterial = material;
            return made;
        }

        /// <summary>One that is only to be looked at, placed along its parent's axes.</summary>
        public static void Show(PrimitiveType type, Transform parent, Vector3 centre, Vector3 scale, Color color)
        {
            GameObject looks = Solid(type, "Looks", centre, scale, color);
            Object.DestroyImmediate(looks.GetComponent<Collider>());
            looks.transform.SetParent(parent, false);
        }
    }
}
