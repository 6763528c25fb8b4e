using System.Collections.Generic;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Runs the listings of docs/unity-navigation.md.</summary>
public sealed class NavigationManualTests : NavmeshFixture
{
    [SetUp]
    public void PlayAtThirtyFrames() => Time.FrameTime = 1f / 30;

    [Test]
    public void TheChaserIsLockedOutAndThenTakesTheTeleporter()
    {
        FootholdNavmesh navmesh = Rooms();
        Transform player = new GameObject("Player").transform, chaser = Agent(null, West).transform;
        player.position = East;
        var doorway = Make<FootholdNavArea>(0, 0, 0);
        doorway.size = new Vector3(1, 2, 20);
        new Listing("LockedDoor", doorway.gameObject, doorway).Call("Lock", true);
        _ = new Listing("Chaser", chaser.gameObject, navmesh, player);
        TestRunner.Play(8);
        Assert.AreEqual(-0.8, chaser.position.x, 0.4);

        var link = Make<FootholdNavLink>(0, 0, -4);
        (link.startPoint, link.endPoint) = (West, East);
        _ = new Listing("Teleporter", link.gameObject, link);
        TestRunner.Play(6);
        AssertNear(East, chaser.position, 0.15f);
    }

    [Test]
    public void TheWandererVisitsBothRooms()
    {
        FootholdSteering agent = Agent(Rooms(), West);
        _ = new Listing("Wanderer", agent.gameObject, agent);
        var rooms = new HashSet<bool>();
        for (int second = 0; second < 30; second++, TestRunner.Play(1))
            rooms.Add(agent.transform.position.x > 0);
        Assert.AreEqual(2, rooms.Count);
    }
}
