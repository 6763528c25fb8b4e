using System.Linq;
using Foothold;
using Foothold.Tests;
using FootholdSample;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;

/// <summary>Plays the sample's scenes by their keys.</summary>
public sealed class SampleTests : SceneFixture
{
    FootholdCharacter player;

    [SetUp]
    public void PlayAtSixtyFrames() => Time.FrameTime = 1f / 60;

    [Test]
    public void ThePlayerWalksUpTheStairsUnlessStepsAreOff()
    {
        Open();
        Hold(2.8f, "W");
        Assert.AreEqual(2, player.transform.position.y, 0.02);
        StringAssert.Contains("Floor: Terrace", GUI.LastLabel);

        player.Teleport(new Vector3(0, 0, -4));
        Press("Alpha2");
        Hold(2.8f, "W");
        Assert.Less(player.transform.position.z, 2);
        StringAssert.Contains("steps: off", GUI.LastLabel);
        Press("Tab");
        Assert.AreEqual("Crowd", SceneManager.Requested);
    }

    [Test]
    public void TheGentleSlopesLeadToTheTerraceAndTheSteepOneDoesNot()
    {
        Open();
        foreach ((float x, float height) in new[] { (-3.4f, 2f), (-6.4f, 2), (-9.4f, 0) })
        {
            player.Teleport(new Vector3(x, 0.01f, 0.4f));
            Hold(2, "W");
            Assert.AreEqual(height, player.transform.position.y, 0.1);
        }
    }

    [Test]
    public void TheCrawlSpaceTakesOnlyACrouchingPlayer()
    {
        Open();
        player.Teleport(new Vector3(-10.5f, 0.01f, -5));
        Hold(1, "W");
        Assert.Less(player.transform.position.z, -4);
        Hold(1, "W", "C");
        Hold(0.2f);
        Assert.Greater(player.transform.position.z, -3);
        Assert.AreEqual(1f, player.height);
    }

    [Test]
    public void TheLiftAndTheTurntableCarryThePlayer()
    {
        Open();
        player.Teleport(new Vector3(6.6f, 0.25f, 9));
        Hold(4.5f);
        AssertNear(new Vector3(6.6f, 4.5f, 9), player.transform.position, 0.02f);

        player.Teleport(new Vector3(10.5f, 0.26f, 0));
        Hold(90f / 40);
        AssertNear(new Vector3(8.5f, 0.26f, -2), player.transform.position, 0.15f);
    }

    [Test]
    public void ThePlayerPushesACrate()
    {
        Open();
        Transform crate = Engine.Objects.Single(o => o.name == "Crate" && o.transform.position.x == -3.2f).transform;
        player.Teleport(new Vector3(-3.2f, 0.01f, -6));
        Hold(1, "W");
        Assert.Greater(crate.position.z, -3);
    }

    [Test]
    public void ThePatrolTurnsAtTheWall()
    {
        Open();
        Hold(10);
        Vector3 velocity = Engine.Scripts.OfType<FootholdController>().Single().velocity;
        AssertNear(Vector3.left * 3, velocity, 0.01f);
    }

    [Test]
    public void TheCrowdCircles()
    {
        Make<Crowd>(0, 0, 0).count = 60;
        Hold(2);
        FootholdCharacter[] crowd = Engine.Scripts.OfType<FootholdCharacter>().ToArray();
        Assert.Greater(crowd.Count(walker => walker.isGrounded && walker.velocity.magnitude > 2.5f), 55);
    }

    [Test]
    public void InTheArenaThePlayerSnipesCrawlsAndIsCaught()
    {
        var arena = Make<Arena>(0, 0, 0);
        Hold(0.1f);
        Assert.IsTrue(arena.Player.PlaceField(Vector3.forward, arena.Graph));
        Assert.IsTrue(arena.Player.Snipe(Vector3.forward) && arena.Player.IsRevealed);
        Assert.AreEqual(1, arena.BotsShot);
        Hold(3, "A");
        Assert.Greater(arena.Player.Centre.y, 3);
        for (int second = 0; second < 60 && arena.TimesCaught == 0; second++)
            Hold(1);
        Assert.Greater(arena.TimesCaught, 0);
    }

    // The cars are 14 m long and 2 m apart. The player starts in the middle of the last.
    [Test]
    public void OnTheTrainAJumpIsAsLongAsOnTheGround()
    {
        Make<Train>(0, 0, 0);
        Hold(0.5f);
        player = Engine.Scripts.OfType<FootholdCharacter>().Single();
        Transform car = player.groundCollider.transform;
        Vector3 OnTrain() => player.transform.position - car.position;
        AssertNear(Vector3.up * 0.51f, OnTrain(), 0.01f);

        Hold(1.4f, "W");
        Vector3 start = OnTrain();
        Hold(0.6f, "W", "Space");
        for (int frame = 0; frame < 100 && !player.isGrounded; frame++)
            Hold(0.001f, "W");
        const float walkingSpeed = 4.5f;
        float flight = 2 * player.jumpSpeed / -Physics.gravity.y;
        AssertNear(Vector3.forward * (walkingSpeed * flight), OnTrain() - start, 0.2f);
        AssertNear(Vector3.forward * 30, player.frameVelocity, 0.01f);
        StringAssert.Contains("Floor: Car 2", GUI.LastLabel);

        Hold(0.7f, "D");
        Hold(1.5f);
        StringAssert.Contains("Floor: Car 1", GUI.LastLabel);
    }

    // The mount is 1.2 m wide and 4.7 m long. The gate is 2 m wide, in a wall from z = 7.5 to 8.5.
    [Test]
    public void TheMountCarriesItsRiderThroughTheGateButNotSideways()
    {
        Make<Gate>(0, 0, 0);
        Hold(0.5f);
        FootholdCharacter mount = Engine.Scripts.OfType<FootholdCharacter>().Single(each => each.carryRiders);
        player = Engine.Scripts.OfType<FootholdCharacter>().Single(each => each != mount);
        void Ride(float seconds, params string[] keys)
        {
            for (int frame = 0; frame < seconds * 60; frame++)
            {
                Hold(0.001f, keys);
                AssertNear(mount.transform.TransformPoint(new Vector3(0, 1.41f, -0.5f)), player.transform.position);
                AssertNear(mount.transform.forward, player.transform.forward);
            }
        }

        Ride(4, "W");
        Assert.AreEqual(4 * 4, mount.transform.position.z, 0.4);
        Ride(1, "D");
        Ride(1, "A", "LeftShift");
        AssertNear(Vector3.right, mount.transform.forward);
        Ride(3, "S", "LeftShift");
        Assert.AreEqual(0, mount.transform.position.x, 0.3);
        Assert.AreEqual(8.5 + 0.6 + 0.01, mount.transform.position.z, Close);
        StringAssert.Contains("Held back by: Wall", GUI.LastLabel);
    }

    static void Press(string key) => Hold(0.001f, key);

    static void Hold(float seconds, params string[] keys)
    {
        Keys.Held.UnionWith(keys);
        TestRunner.Play(seconds);
        Keys.Held.Clear();
    }

    void Open()
    {
        Make<Playground>(0, 0, 0);
        Hold(0.1f);
        player = Engine.Scripts.OfType<FootholdCharacter>().Single();
    }
}
