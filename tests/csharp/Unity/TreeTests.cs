using System;
using System.Linq;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

public sealed class TreeTests : SceneFixture
{
    TerrainCollider terrain;

    [Test]
    public void ATreesCollidersAreTurnedIfUnitysAre()
    {
        foreach (bool turns in new[] { true, false })
        {
            foreach (float offset in new[] { 0, 5 })
            {
                // A log along X. A quarter turn about Y takes +X to -Z.
                Engine.DestroyEverything();
                BoxCollider log = Box(new Vector3(900, 0, 0), new Vector3(6, 1, 1));
                log.center = new Vector3(offset, 0.5f, 0);
                Plant(log, 129, new TreeInstance { position = new Vector3(0.5f, 0, 0.5f), rotation = Mathf.PI / 2 });
                terrain.TurnsTrees = turns;
                Assert.AreEqual(turns ? 1 : 0, GroundAt(64, 64 - offset - 2), Close);
                Assert.AreEqual(turns ? 0 : 1, GroundAt(64 + offset + 2, 64), Close);
            }
        }
    }

    [Test]
    public void AnEditReadsOnlyTheTreesOfTheMirroredTilesThatItTouches()
    {
        // A hundred trees in each of 256 tiles.
        TerrainData data = Plant(Trunk(), 1025, Enumerable.Range(0, 160 * 160).Select(
            i => new TreeInstance { position = new Vector3(i % 160 + 0.5f, 0, i / 160 + 0.5f) / 160 }).ToArray());
        var controller = Make<FootholdController>(32, Standing, 32);
        (long trees, long samples) ReadAfter(Action edit)
        {
            (long trees, long samples) = (Engine.TreesRead, Engine.TerrainSamplesRead);
            edit();
            Walk(controller, 0);
            return (Engine.TreesRead - trees, Engine.TerrainSamplesRead - samples);
        }

        ReadAfter(() => { });
        Assert.AreEqual((0L, 0L), ReadAfter(() => data.SetHeights(500, 500, new float[2, 2])));
        Assert.AreEqual((0L, 0L), ReadAfter(() => data.SetHoles(64, 5, new bool[2, 2])));
        Assert.AreEqual((100L, 4L), ReadAfter(() => data.SetHeights(5, 5, new float[2, 2])));
        Assert.AreEqual((100L, 65L * 65 + 64 * 64), ReadAfter(() => data.SetHoles(5, 5, new bool[2, 2])));
        Assert.AreEqual(0L, ReadAfter(() => data.treeInstances = data.Trees.Skip(1).ToArray()).samples);
        Assert.AreEqual(0, GroundAt(3.2f, 3.2f), Close);
        Assert.AreEqual(4, GroundAt(9.6f, 3.2f), Close);
    }

    [Test]
    public void TreesDoNotBlockWhenTheirCollidersAreOff()
    {
        Plant(Trunk(), 129, new TreeInstance { position = new Vector3(0.5f, 0, 0.5f) });
        terrain.TreeCollidersAreOn = false;
        Assert.AreEqual(0, GroundAt(64, 64), Close);
    }

    CapsuleCollider Trunk()
    {
        var trunk = Make<CapsuleCollider>(-500, 0, 0);
        (trunk.center, trunk.height) = (Vector3.up * 2, 4);
        return trunk;
    }

    TerrainData Plant(Collider prefab, int samples, params TreeInstance[] trees)
    {
        foreach (ref TreeInstance tree in trees.AsSpan())
            tree.widthScale = tree.heightScale = 1;
        terrain = Make<TerrainCollider>(0, 0, 0);
        return terrain.gameObject.AddComponent<Terrain>().terrainData = terrain.terrainData = new TerrainData
        {
            heightmapResolution = samples,
            size = new Vector3(samples - 1, 8, samples - 1),
            treePrototypes = new[] { new TreePrototype { prefab = prefab.gameObject } },
            treeInstances = trees,
        };
    }
}
