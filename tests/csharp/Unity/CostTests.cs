using System;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Counts what the mirror asks of Unity.</summary>
public sealed class CostTests : SceneFixture
{
    [Test]
    public void AWalkReadsAsManyCollidersInALargeLevelAsInASmallOne()
    {
        Floor();
        Wall();
        FootholdController controller = Controller();
        long small = ReadsInAWalk(controller);
        for (int i = 0; i < 5000; i++)
            Box(new Vector3(20 + i % 100, 0, i / 100), Vector3.one);
        FootholdScene.main.SyncAll();
        Assert.AreEqual(small, ReadsInAWalk(controller));
        Assert.Less(small, 50 * 4);
    }

    [Test]
    public void OnlyTheTerrainNearACharacterIsRead()
    {
        var data = new TerrainData { heightmapResolution = 4097, size = new Vector3(4096, 100, 4096) };
        Make<TerrainCollider>(-2000, 0, -2000).terrainData = data;
        long before = Engine.TerrainSamplesRead;
        AssertNear(new Vector3(4, Standing, 0), Walk(Controller(), 4));
        Assert.AreEqual(65L * 65 + 64 * 64, Engine.TerrainSamplesRead - before);
    }

    [Test]
    public void OnlyTheEditedHeightsAreReadAgainAndThoseFromTheGpuOnceTheyHaveArrived()
    {
        var terrain = Make<TerrainCollider>(-16, 0, -16);
        var data = new TerrainData { size = Vector3.one * 32 };
        terrain.gameObject.AddComponent<Terrain>().terrainData = terrain.terrainData = data;
        FootholdController controller = Controller();
        long SamplesRead()
        {
            long before = Engine.TerrainSamplesRead;
            Walk(controller, 0);
            return Engine.TerrainSamplesRead - before;
        }

        SamplesRead();
        data.SetHeights(4, 4, new float[2, 3]);
        Assert.AreEqual(6L, SamplesRead());
        TerrainCallbacks.Raise(data, holes: false, new RectInt(8, 8, 2, 2), synched: false);
        SamplesRead();
        TerrainCallbacks.Raise(data, holes: false, default);
        Assert.AreEqual(4L, SamplesRead());
    }

    [Test]
    public void AMeshIsReadOnceHoweverItsCollidersAreMovedScaledAndSwitched()
    {
        Mesh mesh = Ramp(0);
        MeshCollider first = Collide(mesh);
        Collide(mesh, 1).transform.localScale = Vector3.one * 2;
        FootholdController controller = Controller();
        long before = Engine.MeshReads;
        for (int i = 1; i < 20; i++)
        {
            first.transform.rotation = Quaternion.Euler(0, 17 * i, 0);
            first.transform.localScale = new Vector3(i, 1, 2);
            first.enabled = i % 2 == 0;
            Walk(controller, 0);
        }

        Assert.AreEqual(1L, Engine.MeshReads - before);
    }

    [Test]
    public void MovesAndTicksMakeNoGarbage()
    {
        Transform floor = Floor().transform;
        Wall();
        Collide(Ramp(0.2f), 1);
        Make<TerrainCollider>(-20, -0.5f, -20).terrainData = new TerrainData { size = Vector3.one * 50 };
        Make<FootholdSolidTerrain>(-20, -0.6f, -20).GetComponent<TerrainCollider>().terrainData =
            new TerrainData { size = Vector3.one * 50 };
        Box(new Vector3(2.5f, 1, 0), Vector3.one).gameObject.AddComponent<Rigidbody>();
        FootholdController controller = Controller();
        controller.pushRigidbodies = true;
        var character = Make<FootholdCharacter>(1, 0.3f, 1);
        character.wishVelocity = Vector3.right;
        character.eventRaised += happened => { };
        Physics.IgnoreCollision(controller, character.proxy, true);
        var car = Make<FootholdCharacter>(-5, 0.6f, -5);
        car.SetShape(car.gameObject.AddComponent<BoxCollider>());
        (car.wishVelocity, car.turnSpeed) = (Vector3.back, 40);

        FootholdScene.main.autoTick = false;
        long before = 0;
        for (int frame = 0; frame < 200; frame++)
        {
            if (frame == 100)
                before = GC.GetAllocatedBytesForCurrentThread();
            // The stand-in's step makes garbage of its own.
            long step = GC.GetAllocatedBytesForCurrentThread();
            Engine.FixedStep();
            before += GC.GetAllocatedBytesForCurrentThread() - step;
            floor.position += Vector3.forward * 0.001f;
            controller.Move(new Vector3(2, -2, 0) * Dt, Dt);
            character.jump = frame % 60 == 0;
            FootholdScene.main.Tick(Dt);
        }

        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Assert.AreEqual(0L, garbage);
    }

    static long ReadsInAWalk(FootholdController controller)
    {
        long before = Engine.ColliderReads;
        Assert.IsTrue(IsBlocked(controller));
        return Engine.ColliderReads - before;
    }
}
