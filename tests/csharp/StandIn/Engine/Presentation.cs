using System.Collections.Generic;

// Drawing and the old input system. Nothing is shown: lines and labels are kept for the tests.
namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public enum LightType { Directional = 1 }

    public enum LightShadows { None, Hard, Soft }

    public enum KeyCode
    {
        Tab = 9, Space = 32, Alpha1 = 49, Alpha2, Alpha3, C = 99, E = 101, Q = 113, R, LeftShift = 304,
        JoystickButton0 = 330, JoystickButton1, JoystickButton2,
    }

    public struct Color
    {
        public float r, g, b;

        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);

        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color yellow => new Color(1, 0.92f, 0.016f);
        public static Color cyan => new Color(0, 1, 1);
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
        }
    }

    public class Material : Object
    {
        public Material(Material source)
        {
        }

        public Color color { get; set; }
        public bool enableInstancing { get; set; }
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public sealed class Camera : Behaviour
    {
    }

    public sealed class Light : Behaviour
    {
        public LightType type { get; set; }
        public LightShadows shadows { get; set; }
    }

    public sealed class Gizmos
    {
        internal static readonly List<(Vector3 from, Vector3 to, Color color)> Lines =
            new List<(Vector3, Vector3, Color)>();

        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((from, to, color));

        public static Matrix4x4 matrix { get; set; }

        public static void DrawWireCube(Vector3 center, Vector3 size)
        {
        }

        public static void DrawWireSphere(Vector3 center, float radius)
        {
        }
    }

    public sealed class Screen
    {
        public static int width => 1280;
    }

    public sealed class GUILayoutOption
    {
    }

    public class GUILayout
    {
        internal static bool IsPressed { get; set; }

        public static bool Button(string text, params GUILayoutOption[] options) => IsPressed;
    }

    public class GUI
    {
        internal static string LastLabel;

        public static void Label(Rect position, string text) => LastLabel = text;

        public static void Box(Rect position, string text)
        {
        }
    }

#if ENABLE_LEGACY_INPUT_MANAGER
    public class Input
    {
        public static bool GetKey(KeyCode key) => Keys.Held.Contains(key.ToString());
        public static bool GetKeyDown(KeyCode key) => GetKey(key);
        public static bool GetMouseButton(int button) => false;

        public static float GetAxisRaw(string axisName) =>
            axisName == "Vertical"
                ? Keys.Value("W") - Keys.Value("S") : axisName == "Horizontal" ? Keys.Value("D") - Keys.Value("A") : 0;
    }
#endif

    static class Keys
    {
        public static readonly HashSet<string> Held = new HashSet<string>();

        public static float Value(string key) => Held.Contains(key) ? 1 : 0;
    }

    public sealed partial class GameObject
    {
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<Renderer>();
            made.AddComponent<MeshFilter>().sharedMesh = type == PrimitiveType.Cylinder ? Cylinder() : null;
            if (type == PrimitiveType.Cube)
                made.AddComponent<BoxCollider>();
            else if (type == PrimitiveType.Sphere)
                made.AddComponent<SphereCollider>();
            else
                made.AddComponent<CapsuleCollider>().height = 2;
            return made;
        }

        // Only its hull is of use: its triangles are not those of a cylinder.
        static Mesh Cylinder()
        {
            var rim = new Vector3[40];
            for (int i = 0; i < rim.Length; i++)
                rim[i] = Quaternion.Euler(0, i / 2 * 18, 0) * new Vector3(0.5f, i % 2 * 2 - 1, 0);
            var mesh = new Mesh { vertices = rim };
            mesh.SetIndices(new[] { 0, 1, 2 }, MeshTopology.Triangles, 0);
            return mesh;
        }
    }
}

namespace UnityEngine.Rendering
{
    public abstract class RenderPipelineAsset : Object
    {
        public virtual Material defaultMaterial => null;
    }

    public sealed class GraphicsSettings : Object
    {
        public static RenderPipelineAsset currentRenderPipeline => null;
    }
}
