using System;
using System.Collections.Generic;
using System.Linq;
using Foothold;
using Foothold.Core;
using Foothold.Tests;
using FootholdSample;
using NUnit.Framework;
using UnityEngine;
using static Foothold.Core.MovementMode;

/// <summary>Plays the sample's course from start to end by its keys, with no teleport.</summary>
public sealed class CourseTests : SceneFixture
{
    readonly List<EventKind> events = new List<EventKind>();
    FootholdCharacter player;
    FootholdMoves moves;

    Vector3 Feet => player.transform.position;

    [Test]
    public void EveryMoveHappensOnTheWayToTheMasthead()
    {
        Time.FrameTime = 1f / 60;
        Make<Course>(0, 0, 0);
        TestRunner.Play(0.1f);
        moves = Engine.Scripts.OfType<FootholdMoves>().Single();
        player = moves.GetComponent<FootholdCharacter>();
        player.eventRaised += happened => events.Add(happened.Kind);
        RunOverTheGround();
        ClimbAndLeap();
        BeThrown();
        SwimToTheQuay();
        BoardTheShip();
    }

    void RunOverTheGround()
    {
        Until("the fence", () => Feet.z > 3.5f, "W");
        Until("a vault", () => player.mode == Vault, "W", "Space");
        Until("the far side", () => player.isGrounded && Feet.z > 4.5f, "W");
        Assert.AreEqual(0, Feet.y, 0.05);
        Hold(0.5f);
        float before = Feet.z;
        Tap("R");
        Hold(1);
        Assert.AreEqual(3, Feet.z - before, 0.15, "The roll's root motion.");
        Until("the tunnel", () => Feet.z > 9.5f, "W", "C");
        Hold(0.3f);
        Assert.IsTrue(player.isCrouching);
        Until("standing up", () => !player.isCrouching, "W");
        Until("the ice", () => Feet.z > 13.5f, "W");
        Hold(0.3f);
        Assert.Greater(player.velocity.z, 3, "It slides on the ice.");
        Until("the mud", () => Feet.z > 19, "W");
        Assert.AreEqual(2, player.velocity.z, 0.01);
    }

    void ClimbAndLeap()
    {
        Until("the block", () => Feet.z > 23.5f, "W");
        Until("a mantle", () => player.mode == Mantle, "W", "Space");
        Until("the cliff", () => Feet.z > 28.5f, "W");
        Until("a hang", () => player.mode == Hang, "W", "Space");
        Until("a shimmy", () => Feet.x > 1.1f, "D");
        Assert.AreEqual((Hang, "Cliff"), (player.mode, moves.heldCollider.name));
        Assert.AreEqual(4.6, Hand("Left arm").y, 0.1, "The figure holds the edge.");
        Until("the top", () => player.isGrounded && Feet.y > 4.5f, "Space");

        Until("the running wall", () => Feet.z > 35.5f, "W", "LeftShift");
        Assert.AreEqual(8, player.velocity.z, 0.01);
        Until("a wall run", () => player.mode == WallRun, "W", "LeftShift", "Space");
        Until("the first pier", () => player.isGrounded && Feet.z > 46, "W", "LeftShift", "Space");

        Leap(from: 51.7f);
        Until("an air jump", () => events.Contains(EventKind.AirJumped), "W", "Space");
        Until("the second pier", () => player.isGrounded && Feet.z > 59, "W", "Space");
        Leap(from: 64.7f);
        Tap("Q", "W");
        Until("the third pier", () => player.isGrounded && Feet.z > 72, "W");
        Assert.IsTrue(events.Contains(EventKind.MotionEnded));

        Until("the third pier's end", () => Feet.z > 76.7f, "W");
        Until("a wall slide", () => player.mode == WallSlide, "W", "Space");
        Hold(0.5f, "W");
        Assert.AreEqual(-2, player.velocity.y, 0.01);
        Until("a wall jump", () => events.Contains(EventKind.WallJumped), "W", "Space");
    }

    void BeThrown()
    {
        Until("the launch", () => Feet.z > 84 && Feet.y > 2.3f, "W");
        Until("the knockback", () => player.velocity.z < -3, "W");
        Hold(0.8f);
        Leap(from: 92.5f);
    }

    void SwimToTheQuay()
    {
        Until("wading", () => player.isGrounded && moves.state.WaterDepth > 0.5f, "W");
        Until("swimming", () => player.mode == Swim && Feet.z > 105, "W");
        Hold(2);
        Assert.AreEqual(0.5, (player.velocity + player.frameVelocity).z, 0.02, "It drifts with the current.");
        Assert.AreEqual(-0.4 - 0.75 * 1.8, Feet.y, 0.02);
        Until("a dive", () => Feet.y < -3.6f, "C");
        Until("the boom's far side", () => Feet.z > 109, "W", "C");
        Until("the surface", () => (player.state.Flags & StateFlags.Underwater) == 0);
        Until("climbing out", () => player.mode == Mantle, "W");
        Until("the quay", () => player.isGrounded && Feet.y > 0, "W");
    }

    void BoardTheShip()
    {
        Transform ship = Engine.Scripts.OfType<Mover>().Single().transform;
        Until("the net", () => player.mode == Ladder && Feet.y > -0.3f, "W");
        Vector3 place = Feet - ship.position, start = Feet;
        Until("the ship's carrying it", () => Mathf.Abs(Feet.x - start.x) > 2);
        AssertNear(place, Feet - ship.position, 0.1f);
        Until("the rail", () => Feet.z > 128.35f, "W");
        Until("a vault on deck", () => player.mode == Vault, "W", "Space");
        Until("the deckhouse", () => Feet.z > 131.5f, "W");
        Until("its roof", () => player.isGrounded && Feet.y > 3.6f, "W", "Space");
        Assert.AreEqual(place.x, Feet.x - ship.position.x, 0.3);
        Hold(0.3f);
        Tap("E");
        Until("the masthead", () => player.groundCollider != null && player.groundCollider.name == "Masthead");
    }

    Vector3 Hand(string arm) =>
        Engine.Objects.Single(joint => joint.name == $"{arm}, lower").transform.TransformPoint(Vector3.down * 0.31f);

    /// <summary>Runs to a place along Z and jumps, and goes on until it has begun to fall.</summary>
    void Leap(float from)
    {
        Until($"z = {from}", () => Feet.z > from, "W");
        Until("a jump", () => player.velocity.y > 1, "W", "Space");
        Until("its top", () => player.velocity.y < -2, "W", "Space");
        Hold(0.04f, "W");
    }

    void Until(string what, Func<bool> isSo, params string[] keys)
    {
        for (int frame = 0; !isSo(); frame++)
        {
            Assert.IsTrue(frame < 600 && Feet.y > -6, $"It never got to {what}, and is at {Feet} in {player.mode}.");
            Tap(keys);
        }
    }

    static void Hold(float seconds, params string[] keys)
    {
        for (float time = 0; time < seconds; time += Time.FrameTime)
            Tap(keys);
    }

    static void Tap(params string[] keys)
    {
        Keys.Held.UnionWith(keys);
        Engine.Frame();
        Keys.Held.Clear();
    }
}
