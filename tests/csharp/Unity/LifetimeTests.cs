using System;
using System.Linq;
using Foothold;
using Foothold.Core;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.LowLevel;
using Object = UnityEngine.Object;

public sealed class LifetimeTests : SceneFixture
{
    [Test]
    public void EveryWayOutOfPlayReleasesTheWorld()
    {
        int steps = LoopSteps();
        Action[] ways = { TestRunner.LeavePlayMode, AssemblyReloadEvents.Raise, TestRunner.EnterPlayMode };
        foreach (Action leave in ways)
        {
            Floor();
            FootholdController controller = Controller();
            Walk(controller, 1);
            WorldHandle world = controller.footholdScene.world.Handle;
            Assert.AreEqual(steps + 4, LoopSteps());
            leave();
            Assert.AreEqual(Status.InvalidHandle, Native.fh_world_tick(world, Dt));
            Assert.AreEqual(steps, LoopSteps());
            Engine.DestroyEverything();
            TestRunner.EnterPlayMode();
        }
    }

    [Test]
    public void AControllerThatOutlivesItsWorldJoinsTheNext()
    {
        Floor();
        FootholdController controller = Controller();
        Walk(controller, 1);
        AssemblyReloadEvents.Raise();
        AssertNear(new Vector3(2, Standing, 0), Walk(controller, 1));
    }

    [Test]
    public void EditModeMakesNoWorldAndNoProxy()
    {
        TestRunner.LeavePlayMode();
        int steps = LoopSteps();
        FootholdController controller = Controller();
        controller.height = 3;
        Assert.IsNull((Collider)controller);
        Assert.AreEqual(steps, LoopSteps());
    }

    [Test]
    public void CollidersDestroyedFarAwayAreForgotten()
    {
        BoxCollider[] boxes = Enumerable.Range(0, 100).Select(
            i => Box(Vector3.right * (50 + i), Vector3.one)).ToArray();
        FootholdScene.main.SyncAll();
        Assert.AreEqual(100, FootholdScene.main.colliderCount);
        foreach (BoxCollider box in boxes.Skip(10))
            Object.DestroyImmediate(box.gameObject);
        TestRunner.Play(0.1f);
        Assert.AreEqual(10, FootholdScene.main.colliderCount);
    }

    static int LoopSteps() => PlayerLoop.GetCurrentPlayerLoop().subSystemList.Sum(phase => phase.subSystemList.Length);
}
