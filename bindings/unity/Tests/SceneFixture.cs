using System.Collections.Generic;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    /// <summary>Builds small scenes, and clears them away after each test.</summary>
    public abstract class SceneFixture
    {
        protected const float Dt = 0.02f;
        protected const float Close = 0.002f;

        /// <summary>How near a default controller's axis gets to a wall: its radius and its skin.</summary>
        protected const float Clearance = 0.58f;

        /// <summary>The height of a default controller's centre over the ground.</summary>
        protected const float Standing = 1.08f;

        /// <summary>What <see cref="GroundAt"/> gives where there is nothing.</summary>
        protected const float Nothing = -10;

        readonly List<Object> made = new List<Object>();

        [TearDown]
        public void ClearScene()
        {
            foreach (Object item in made)
                Object.DestroyImmediate(item);
            made.Clear();
            FootholdScene.main.autoTick = true;
        }

        protected static void ExpectError(string pattern) => LogAssert.Expect(LogType.Error, new Regex(pattern));

        protected static void AssertNear(Vector3 expected, Vector3 actual, float tolerance = Close) =>
            Assert.AreEqual(0, (actual - expected).magnitude, tolerance, $"Expected {expected}, found {actual}.");

        /// <summary>Ticks the characters, with no frame or step of Unity's.</summary>
        protected static void Run(float seconds)
        {
            FootholdScene.main.autoTick = false;
            Physics.SyncTransforms();
            for (int step = 0; step < seconds / Dt - 0.5f; step++)
                FootholdScene.main.Tick(Dt);
        }

        /// <summary>Walks for a second at this velocity, pressing down as scripts for CharacterController do.</summary>
        protected static Vector3 Walk(FootholdController controller, float x, float z = 0)
        {
            Physics.SyncTransforms();
            for (int frame = 0; frame < 50; frame++)
                controller.Move(new Vector3(x, -2, z) * Dt, Dt);
            return controller.transform.position;
        }

        /// <summary>Whether a controller that walks along X from the origin is stopped before x = 6.</summary>
        protected static bool IsBlocked(FootholdController controller)
        {
            controller.transform.position = new Vector3(0, Standing, 0);
            return Walk(controller, 6).x < 5.9f;
        }

        protected T Keep<T>(T item) where T : Object
        {
            made.Add(item);
            return item;
        }

        /// <summary>The components of this type on what the test has made, in order.</summary>
        protected List<T> Made<T>() where T : Component =>
            made.ConvertAll(item => (item as GameObject)?.GetComponent<T>()).FindAll(found => found != null);

        protected T Make<T>(float x, float y, float z) where T : Component
        {
            GameObject owner = Keep(new GameObject(typeof(T).Name));
            owner.transform.position = new Vector3(x, y, z);
            return owner.AddComponent<T>();
        }

        protected BoxCollider Box(Vector3 centre, Vector3 size)
        {
            var box = Make<BoxCollider>(centre.x, centre.y, centre.z);
            box.size = size;
            return box;
        }

        /// <summary>Its top is at y = 0.</summary>
        protected BoxCollider Floor() => Box(new Vector3(0, -0.5f, 0), new Vector3(100, 1, 100));

        /// <summary>Its near face is at x = 3.</summary>
        protected BoxCollider Wall() => Box(new Vector3(3.5f, 2, 0), new Vector3(1, 4, 20));

        protected FootholdController Controller(float x = 0) => Make<FootholdController>(x, Standing, 0);

        /// <summary>Lowers a thin controller from y = 10, and returns the height of what stops it.</summary>
        protected float GroundAt(float x, float z)
        {
            var probe = Make<FootholdController>(x, 11, z);
            (probe.radius, probe.skinWidth, probe.slopeLimit) = (0.01f, 0.001f, 89);
            Physics.SyncTransforms();
            probe.Move(Vector3.down * 20, Dt);
            float height = probe.transform.position.y - 1;
            Object.DestroyImmediate(probe.gameObject);
            return height;
        }

        protected Mesh MeshOf(Vector3[] vertices, params int[] triangles)
        {
            Mesh mesh = Keep(new Mesh { name = "Test mesh", vertices = vertices });
            mesh.SetIndices(triangles, MeshTopology.Triangles, 0);
            return mesh;
        }

        /// <summary>Faces up, and rises from y = 0 at x = -1 to y = <paramref name="rise"/> at x = 1.</summary>
        protected Mesh Ramp(float rise) => MeshOf(
            new[] { new Vector3(-1, 0, -1), new Vector3(-1, 0, 1), new Vector3(1, rise, 1), new Vector3(1, rise, -1) },
            0, 1, 2, 0, 2, 3);

        protected MeshCollider Collide(Mesh mesh, float x = 0)
        {
            var collider = Make<MeshCollider>(x, 0, 0);
            collider.sharedMesh = mesh;
            return collider;
        }
    }
}
