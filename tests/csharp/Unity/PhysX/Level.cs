using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    enum Place
    {
        Walls, RampUp, RampDown, SteepFoot, OnSteep, Step, StairsUp, StairsDown, Ledge, Block, Roof, Hills, Posts, Door,
    }

    /// <summary>A generated scene. Whoever plays it starts over the origin, and heads roughly along X.</summary>
    sealed class Level
    {
        // The colliders are numbered in this order.
        public readonly List<(Vector3 centre, Vector3 size, Quaternion rotation)> Boxes =
            new List<(Vector3, Vector3, Quaternion)>();
        public readonly List<(Vector3 centre, float radius, float height)> Posts = new List<(Vector3, float, float)>();
        public readonly List<(Vector3[] vertices, int[] triangles)> Meshes = new List<(Vector3[], int[])>();

        const float Wide = 60;

        public Level(Place place, Dice dice)
        {
            float Gradient(float least, float most) => Mathf.Tan(dice.Between(least, most) * Mathf.Deg2Rad);
            float near = dice.Between(1, 2);
            switch (place)
            {
                case Place.Walls:
                    Slab(-Wide, Wide, 0);
                    Turned(new Vector3(near + 2, 2, 1), new Vector3(1, 6, 12), 0, dice.Between(-60, 0));
                    Turned(new Vector3(near + 2, 2, -1), new Vector3(1, 6, 12), 0, dice.Between(0, 60));
                    break;
                case Place.RampUp:
                    Ramp(near, 3, Gradient(5, 43));
                    break;
                case Place.RampDown:
                    Ramp(near, 4, -Gradient(5, 43));
                    break;
                case Place.SteepFoot:
                    Ramp(near, 3, Gradient(47, 80));
                    break;
                case Place.OnSteep:
                    float gradient = Gradient(47, 75) * dice.Pick(-1, 1);
                    Sheet(new[] { -Wide, -2, 2, Wide }, new[] { -Wide, Wide },
                        (x, _) => Mathf.Clamp(x, -2, 2) * gradient - 0.6f * Mathf.Abs(gradient));
                    break;
                case Place.Step:
                    Slab(-Wide, Wide, 0);
                    Slab(near, near + dice.Between(0.5f, 3), dice.Between(0.03f, 0.6f));
                    break;
                case Place.StairsUp:
                    Stairs(near, 10, dice.Between(0.1f, 0.24f), dice.Between(0.25f, 0.5f));
                    break;
                case Place.StairsDown:
                    Stairs(near, 10, -dice.Between(0.1f, 0.24f), dice.Between(0.25f, 0.5f));
                    break;
                case Place.Ledge:
                    Stairs(near, 1, -dice.Between(0.4f, 3), 0);
                    break;
                case Place.Block:
                    Stairs(near, 1, dice.Between(0.7f, 1.8f), 0);
                    break;
                case Place.Roof:
                    Slab(-Wide, Wide, 0);
                    var roof = new Vector3(near + 3, dice.Between(2.4f, 3.2f), 0);
                    Turned(roof, new Vector3(6, 0.3f, Wide), dice.Pick(0, dice.Between(-50, -5)), 0);
                    break;
                case Place.Hills:
                    float[] lines = new float[25];
                    for (int i = 0; i < lines.Length; i++)
                        lines[i] = 1.5f * (i - 12) + 0.3f;
                    float depth = dice.Between(0.2f, 2);
                    Sheet(lines, lines, (x, z) => -dice.Between(0, depth));
                    break;
                case Place.Posts:
                    Slab(-Wide, Wide, 0);
                    for (int i = 0; i < 4; i++)
                    {
                        var centre = new Vector3(near + 2.5f * i + 0.5f, 1.5f, dice.Between(-1, 1));
                        Posts.Add((centre, dice.Between(0.1f, 0.6f), 6));
                    }

                    break;
                case Place.Door:
                    Slab(-Wide, Wide, 0);
                    float half = dice.Between(0.51f, 0.7f), thickness = dice.Between(0.1f, 2);
                    foreach (int side in new[] { -1, 1 })
                        Turned(new Vector3(near + 1, 2, side * (half + 5)), new Vector3(thickness, 6, 10), 0, 0);
                    Turned(new Vector3(near + 1, 1 + dice.Between(2.1f, 2.6f), 0), new Vector3(thickness, 2, 4), 0, 0);
                    break;
            }
        }

        /// <summary>Stairs that start at <paramref name="near"/>, with a landing at each end.</summary>
        public Level(float near, int count, float rise, float tread) => Stairs(near, count, rise, tread);

        /// <summary>Puts it in the scene, and in the library for a script's own casts.</summary>
        public List<Collider> Build()
        {
            var colliders = new List<Collider>();
            T Add<T>(Vector3 position, Quaternion rotation) where T : Collider
            {
                var owner = new GameObject($"#{colliders.Count}");
                (owner.transform.position, owner.transform.rotation) = (position, rotation);
                colliders.Add(owner.AddComponent<T>());
                return (T)colliders[colliders.Count - 1];
            }

            Boxes.ForEach(box => Add<BoxCollider>(box.centre, box.rotation).size = box.size);
            foreach ((Vector3 centre, float radius, float height) in Posts)
            {
                var post = Add<CapsuleCollider>(centre, Quaternion.identity);
                (post.radius, post.height) = (radius, height);
            }

            foreach ((Vector3[] vertices, int[] triangles) in Meshes)
            {
                var mesh = new Mesh { vertices = vertices };
                mesh.SetIndices(triangles, MeshTopology.Triangles, 0);
                Add<MeshCollider>(Vector3.zero, Quaternion.identity).sharedMesh = mesh;
            }

            Physics.SyncTransforms();
            FootholdScene.main.SyncAll();
            return colliders;
        }

        void Stairs(float near, int count, float rise, float tread)
        {
            for (int i = 0; i <= count; i++)
                Slab(i == 0 ? -Wide : near + (i - 1) * tread, i == count ? Wide : near + i * tread, i * rise);
        }

        void Slab(float from, float to, float top) =>
            Turned(new Vector3((from + to) / 2, top - 2, 0), new Vector3(to - from, 4, Wide), 0, 0);

        void Turned(Vector3 centre, Vector3 size, float tilt, float yaw) =>
            Boxes.Add((centre, size, Quaternion.Euler(0, yaw, tilt)));

        void Ramp(float near, float run, float gradient) => Sheet(
            new[] { -Wide, near, near + run, Wide }, new[] { -Wide, Wide },
            (x, _) => Mathf.Clamp(x - near, 0, run) * gradient);

        void Sheet(float[] xs, float[] zs, Func<float, float, float> height)
        {
            var (vertices, triangles) = (new List<Vector3>(), new List<int>());
            foreach (float x in xs)
            {
                foreach (float z in zs)
                {
                    int here = vertices.Count, behind = here - zs.Length;
                    vertices.Add(new Vector3(x, height(x, z), z));
                    if (x != xs[0] && z != zs[0])
                        triangles.AddRange(new[] { behind - 1, behind, here, behind - 1, here, here - 1 });
                }
            }

            Meshes.Add((vertices.ToArray(), triangles.ToArray()));
        }
    }
}
