using Foothold;
using Foothold.Core;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Runs each fragment of docs/moves.md, and sees that the move follows.</summary>
public sealed class MovesManualTests : MovesFixture
{
    [Test]
    public void AddingMovesLetsItCrouch()
    {
        Object.DestroyImmediate(moves);
        Follow("Give a character moves");
        Follow("Crouch and sprint");
        Run(Dt);
        Assert.AreEqual(1.2, Surroundings.moves.state.Height, Close);
    }

    [Test]
    public void ALadderIsClimbed()
    {
        Follow("Climb a ladder", Block(5));
        Assert.AreEqual(MovementMode.Ladder, Go(Vector3.right * 3, 1));
    }

    [Test]
    public void ARiverCarriesIt()
    {
        Follow("Swim", Box(Vector3.up * 1.5f, new Vector3(40, 3, 40)));
        Assert.AreEqual(MovementMode.Swim, Go(Vector3.zero, 2));
        Assert.AreEqual(1.5, (hero.velocity + hero.frameVelocity).z, 0.01);
    }

    [Test]
    public void AMantleDrivesTheAnimatorAndTheHand()
    {
        Follow("Mantle and vault", Block(2.1f));
        var animator = Surroundings.animator = hero.gameObject.AddComponent<Animator>();
        Surroundings.leftHand = new GameObject("Hand").transform;
        Follow("Drive animation");
        Go(Vector3.right * 3, 0.5f);
        Assert.AreEqual(MovementMode.Mantle, Jump(0.3f));
        Follow("Drive animation");
        Assert.AreEqual((float)MovementMode.Mantle, animator.Parameters["Mode"]);
        Assert.AreEqual(0.3 * 4 / 2.7, animator.Parameters["Progress"], 0.1);
        AssertNear(new Vector3(1, 2.1f, 0), Surroundings.leftHand.position, 0.02f);
    }

    [Test]
    public void ItHangs()
    {
        Follow("Hang from a ledge", Block(2.9f));
        Go(Vector3.right * 3, 0.5f);
        Assert.AreEqual(MovementMode.Hang, Jump(1.5f));
    }

    [Test]
    public void ItRunsOnAWallUntilThatIsForbiddenAndItIsMadeToFly()
    {
        Follow("Slide, jump and run on walls", Block(9));
        Go(new Vector3(2, 0, 6), 1);
        Assert.AreEqual(MovementMode.WallRun, Jump(0.5f));
        Follow("Force or forbid a mode");
        Assert.AreEqual(MovementMode.Fly, Jump(Dt));
        moves.forcedMode = MovementMode.None;
        Assert.AreNotEqual(MovementMode.WallRun, Jump(0.2f));
    }

    [Test]
    public void ItJumpsInTheAirAndStrafes()
    {
        Follow("Jump in the air");
        Follow("Strafe and surf");
        Go(Vector3.zero, 0.1f);
        Jump(0.5f);
        hero.wishVelocity = Vector3.right * 5;
        Jump(0.5f);
        Assert.AreEqual(2 * 25 / (2 * 9.81), Feet.y, 0.1);
        Assert.AreEqual(0.76, hero.velocity.x, Close);
    }

    [Test]
    public void MudSlowsIt()
    {
        Follow("Make ice and mud", floor);
        Go(Vector3.right * 4, 2);
        Assert.AreEqual(2, hero.velocity.x, Close);
    }

    [Test]
    public void ItDashesAndIsTakenToTheLedgeThatItFinds()
    {
        Follow("Dash, launch and knock back");
        Run(0.5f);
        Assert.AreEqual(5, Feet.x, Close);
        BoxCollider block = Box(new Vector3(7, 1.25f, 0), new Vector3(3, 2.5f, 9));
        Go(Vector3.right, Dt);
        Follow("Write your own move");
        Assert.AreSame(block, Surroundings.collider);
        Assert.AreEqual(2.5, Surroundings.goal.y, 0.03);
        hero.Teleport(new Vector3(5, 4, 0));
        Follow("Move to a place", block);
        Run(0.5f);
        AssertNear(Surroundings.goal, Feet, 0.02f);
    }

    [Test]
    public void AClipMovesIt()
    {
        Surroundings.animator = hero.gameObject.AddComponent<Animator>();
        Follow("Use root motion");
        Surroundings.animator.deltaPosition = Vector3.right * (2 * Time.FrameTime);
        TestRunner.Play(1);
        Assert.AreEqual(2, Feet.x, 0.1);
    }

    void Follow(string heading, Collider collider = null)
    {
        (Surroundings.hero, Surroundings.collider) = (hero, collider);
        Surroundings.moves = hero.GetComponent<FootholdMoves>();
        Listing.Run("moves", heading);
    }

    MovementMode Go(Vector3 wish, float seconds)
    {
        hero.wishVelocity = wish;
        Run(seconds);
        return hero.mode;
    }

    /// <summary>Lets go for a tick, and then holds the button.</summary>
    MovementMode Jump(float seconds)
    {
        hero.jump = false;
        Run(Dt);
        hero.jump = true;
        Run(seconds);
        return hero.mode;
    }
}
