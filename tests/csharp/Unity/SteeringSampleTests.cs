using System.Linq;
using Foothold;
using Foothold.Core;
using Foothold.Tests;
using FootholdSample;
using NUnit.Framework;
using UnityEngine;

/// <summary>Plays the sample's steering scenes by their keys.</summary>
public sealed class SteeringSampleTests : SceneFixture
{
    [SetUp]
    public void PlayAtSixtyFrames() => Time.FrameTime = 1f / 60;

    [TearDown]
    public void LetGoOfTheKeys() => Keys.Held.Clear();

    [Test]
    public void TheSeekerCatchesAPlayerWhoRunsAndStartsAgain()
    {
        Make<Chase>(0, 0, 0);
        TestRunner.Play(0.1f);
        FootholdSteering seeker = Engine.Scripts.OfType<FootholdSteering>().Single(one => one.name == "Seeker");
        string[] lap = { "D", "W", "A", "S" };
        for (int leg = 0; leg < 20 && seeker.state.Status != SteeringStatus.Idle; leg++)
            Hold(leg % 2 == 0 ? 4.5f : 2.4f, lap[leg % 4]);
        StringAssert.Contains("Caught after", GUI.LastLabel);
        Assert.AreEqual(0u, seeker.state.Collisions);

        Hold(0.1f, "Space");
        Assert.AreEqual(SteeringStatus.Moving, seeker.state.Status);
        Assert.AreEqual(3, seeker.state.Speed, 0.1);
    }

    // Rigidbodies here neither collide nor fall, so this shows what the component asks of one.
    [Test]
    public void TheRigidbodyIsLedClearOfEveryWallAndLiftedUpTheStairs()
    {
        Make<Assist>(0, 0, 0);
        TestRunner.Play(0.1f);
        Transform player = Engine.Scripts.OfType<FootholdRigidbodyAssist>().Single().transform;
        Collider[] walls = Physics.Colliders.Where(one => one.name == "Wall" || one.name == "Post").ToArray();
        // Its own collider must not be taken for an obstacle.
        FootholdScene.main.SyncAll();
        for (int frame = 0; frame < 400 && player.position.z < 17; frame++)
        {
            Hold(1f / 60, "W");
            Vector3 chest = player.position + Vector3.up;
            Assert.IsTrue(walls.All(wall => (wall.ClosestPoint(chest) - chest).magnitude > 0.29f), $"At {chest}.");
        }

        Assert.Greater(player.position.z, 17);
        Assert.AreEqual(1.5f, player.position.y, 0.05);
    }

    static void Hold(float seconds, string key)
    {
        Keys.Held.Add(key);
        TestRunner.Play(seconds);
        Keys.Held.Clear();
    }
}
