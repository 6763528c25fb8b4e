using System.Collections.Generic;
using System.Linq;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Random = System.Random;

/// <summary>However a scene has been edited, a mirror that watched it collides as one that is made afresh.</summary>
public sealed class RandomEditTests : SceneFixture
{
    const int IgnoredLayer = 9;

    readonly List<Collider> colliders = new List<Collider>();
    Random random;

    [Test]
    public void AWatchedSceneEndsAsAFreshOne()
    {
        Physics.IgnoreLayerCollision(0, IgnoredLayer, true);
        int met = 0;
        for (int seed = 0; seed < 30; seed++)
        {
            random = new Random(seed);
            Mesh[] meshes = { Ramp(1), Ramp(0) };
            FootholdController[] watchers = { Controller(-20), Controller(20) };
            for (int edit = 0; edit < 150; edit++)
            {
                Edit(meshes);
                Watch(watchers[random.Next(2)]);
            }

            foreach (FootholdController watcher in watchers)
                Object.DestroyImmediate(watcher.gameObject);
            float[] watched = Survey();
            AssemblyReloadEvents.Raise();
            float[] fresh = Survey();
            for (int i = 0; i < fresh.Length; i++)
                Assert.AreEqual(fresh[i], watched[i], Close, $"Seed {seed}, probe {i}.");
            met += fresh.Count(height => height > Nothing + 1);
            Engine.DestroyEverything();
        }

        Assert.Greater(met, 100);
    }

    [TearDown]
    public void RestoreTheMatrix() => Physics.IgnoreLayerCollision(0, IgnoredLayer, false);

    float Between(float least, float most) => least + (most - least) * (float)random.NextDouble();

    Vector3 Within(float reach) => new Vector3(Between(-reach, reach), Between(-1, 1), Between(-reach, reach));

    void Watch(FootholdController watcher)
    {
        if (random.Next(3) == 0)
            Engine.Frame();
        watcher.pushRigidbodies = watcher.ridePlatforms = random.Next(2) == 0;
        watcher.transform.position = Within(5);
        watcher.Move(Within(0.2f), Dt);
    }

    void Edit(Mesh[] meshes)
    {
        colliders.RemoveAll(collider => collider == null);
        if (colliders.Count < 10)
        {
            colliders.Add(random.Next(4) switch
            {
                0 => Make<SphereCollider>(0, 0, 0),
                1 => Make<CapsuleCollider>(0, 0, 0),
                2 => Make<BoxCollider>(0, 0, 0),
                _ => Collide(meshes[0]),
            });
            colliders.Last().transform.position = Within(4);
        }

        Collider target = colliders[random.Next(colliders.Count)], other = colliders[random.Next(colliders.Count)];
        Transform place = target.transform;
        switch (random.Next(12))
        {
            case 0: Object.DestroyImmediate(target.gameObject); break;
            case 1: target.enabled = random.Next(4) > 0; break;
            case 2: target.gameObject.SetActive(random.Next(4) > 0); break;
            case 3: target.gameObject.layer = random.Next(4) > 0 ? random.Next(3) : IgnoredLayer; break;
            case 4: place.position = Within(random.Next(4) > 0 ? 4 : 300); break;
            case 5: place.rotation = Quaternion.Euler(Between(-30, 30), Between(0, 360), 0); break;
            case 6:
                float sign = random.Next(2) * 2 - 1;
                place.localScale = new Vector3(Between(1, 3) * sign, Between(0.5f, 1), Between(1, 3));
                break;
            case 7 when target is MeshCollider mesh:
                (mesh.sharedMesh, mesh.convex) = (meshes[random.Next(2)], random.Next(2) == 0);
                break;
            case 8 when target.TryGetComponent(out Rigidbody body): Object.DestroyImmediate(body); break;
            case 8 or 9 when !target.TryGetComponent(out Rigidbody _):
                target.gameObject.AddComponent<Rigidbody>();
                break;
            case 9: target.GetComponent<Rigidbody>().isKinematic ^= true; break;
            case 10 or 11 when other != target && other.transform.parent == null && place.Children.Count == 0:
                place.SetParent(other.transform, true);
                break;
        }
    }

    float[] Survey() =>
        Enumerable.Range(0, 49).Select(i => GroundAt(i % 7 * 1.2f - 3.6f, i / 7 * 1.2f - 3.6f)).ToArray();
}
