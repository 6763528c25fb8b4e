using System;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Platforms whose transforms are drawn between physics steps.</summary>
public sealed class InterpolationTests : SceneFixture
{
    Transform deck;

    [Test]
    public void ACharacterJumpsAtThePlatformsSpeedThoughAControllerMovesNearby() => Sweep(speed =>
    {
        Launch(Vector3.right * speed, spin: 0);
        var character = Make<FootholdCharacter>(0, 0.01f, 2);
        Rider();
        TestRunner.Play(0.3f);
        Vector3 start = character.transform.position - deck.position;
        for (int jump = 0; jump < 2; jump++)
        {
            character.jump = true;
            TestRunner.Play(0.3f);
            Assert.IsFalse(character.isGrounded);
            Assert.AreEqual(speed, character.velocity.x, 0.002f * speed);
            character.jump = false;
            TestRunner.Play(1.1f);
            AssertNear(start, character.transform.position - deck.position, 0.002f * speed);
        }
    });

    [Test]
    public void AControllerIsDrawnStillOnItsPlatformAndKnowsItsSpeed() => Sweep(speed =>
    {
        foreach (float spin in new[] { 0, 40 })
        {
            Launch(new Vector3(speed, speed / 4, 0), spin);
            FootholdController rider = Rider();
            TestRunner.Play(0.3f);
            Vector3 OnDeck(Vector3 arm) => Quaternion.Inverse(deck.rotation) * arm;
            (Vector3 place, Vector3 facing) = (OnDeck(rider.transform.position - deck.position),
                OnDeck(rider.transform.forward));
            for (int frame = 0; frame < 60; frame++)
            {
                Engine.Frame();
                AssertNear(place, OnDeck(rider.transform.position - deck.position));
                AssertNear(facing, OnDeck(rider.transform.forward));
                if (spin == 0)
                    AssertNear(new Vector3(speed, speed / 4, 0), rider.frameVelocity, 0.002f * speed);
            }
        }
    });

    [Test]
    public void AControllerThatJumpsIsDrawnAtAnEvenSpeed() => Sweep(speed =>
    {
        Launch(Vector3.right * speed, spin: 0);
        FootholdController rider = Rider();
        TestRunner.Play(0.3f);
        float start = rider.transform.position.x - deck.position.x;
        rider.GetComponent<Script>().OnUpdate = () =>
            rider.Move((Vector3.up * 3 + (rider.isGrounded ? Vector3.zero : rider.frameVelocity)) * Time.deltaTime);
        for (int frame = 0; frame < 20; frame++)
        {
            Engine.Frame();
            Assert.IsFalse(rider.isGrounded);
            Assert.AreEqual(start, rider.transform.position.x - deck.position.x, 0.002f * speed);
        }
    });

    [Test]
    public void AControllerIsStoppedWherePhysicsHasAWall()
    {
        Launch(Vector3.right * 2, spin: 0);
        Floor();
        deck.localScale = Vector3.one;
        Wall().transform.SetParent(deck, true);
        FootholdController controller = Controller();
        TestRunner.Play(0.505f);
        float wall = deck.GetComponent<Rigidbody>().position.x + 3;
        Assert.Greater(wall, deck.position.x + 3 + 2 * Close);
        Assert.AreEqual(wall - Clearance, Walk(controller, 9).x, Close);
    }

    [Test]
    public void ItsLagIsNeitherSavedNorTakenForATeleport()
    {
        Launch(Vector3.right * 30, spin: 0);
        FootholdController rider = Rider();
        TestRunner.Play(0.305f);
        Vector3 actual = rider.state.Position.ToVector3();
        Assert.Greater(actual.x, rider.transform.position.x + Close);
        AssertNear(actual, Foothold.Core.World.ListSavedCharacters(rider.SaveState())[0].Position.ToVector3(), 0);
    }

    [Test]
    public void ATeleportInLateUpdateIsKept()
    {
        Launch(Vector3.right * 2, spin: 0);
        FootholdController rider = Rider();
        TestRunner.Play(0.305f);
        rider.transform.position = Vector3.up * 50;
        Engine.FixedStep();
        AssertNear(Vector3.up * 50, rider.transform.position, 0);
    }

    static void Sweep(Action<float> check)
    {
        foreach (int rate in new[] { 24, 60, 144 })
        {
            foreach (float speed in new[] { 2, 30 })
            {
                Time.FrameTime = 1f / rate;
                check(speed);
            }
        }
    }

    /// <summary>The deck is a child of a scaled body. It starts to move once those on it have landed.</summary>
    void Launch(Vector3 velocity, float spin)
    {
        Engine.DestroyEverything();
        var body = Make<Rigidbody>(0, 0, 0);
        (body.isKinematic, body.interpolation) = (true, RigidbodyInterpolation.Interpolate);
        deck = body.transform;
        deck.localScale = Vector3.one * 1.3f;
        Box(new Vector3(1, -0.5f / 1.3f, 0), new Vector3(20, 1 / 1.3f, 20)).transform.SetParent(deck, false);
        Physics.SyncTransforms();
        int steps = 0;
        body.gameObject.AddComponent<Script>().OnFixedUpdate = () =>
        {
            if (++steps < 6)
                return;
            body.MovePosition(body.position + velocity * Time.deltaTime);
            body.MoveRotation(Quaternion.Euler(0, spin * Time.deltaTime, 0) * body.rotation);
        };
    }

    FootholdController Rider()
    {
        FootholdController rider = Controller(-2);
        rider.ridePlatforms = true;
        rider.gameObject.AddComponent<Script>().OnUpdate = () => rider.Move(Vector3.down * (2 * Time.deltaTime));
        return rider;
    }
}
