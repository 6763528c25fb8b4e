using System;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>Platforms and riders that keep different clocks.</summary>
public sealed class PlatformRateTests : SceneFixture
{
    const float Speed = 3;

    public enum Drive { Interpolated, MovePosition, FixedUpdate, Update }

    [Test]
    public void AControllerKnowsItsPlatformsSpeedAndKeepsUpInAJump() => Sweep(drive =>
    {
        foreach (int moves in new[] { 1, 2 })
        {
            Transform deck = Launch(drive);
            FootholdController rider = Rider(moves, out Action jump);
            TestRunner.Play(0.7f);
            float place = rider.transform.position.x - deck.position.x;
            for (int frame = 0; frame < 30; frame++)
            {
                Engine.Frame();
                Assert.AreEqual(Speed, rider.frameVelocity.x, 0.01f, $"{drive}, {moves} moves");
            }

            jump();
            TestRunner.Play(0.2f);
            Assert.IsFalse(rider.isGrounded);
            TestRunner.Play(0.8f);
            Assert.AreEqual(place, rider.transform.position.x - deck.position.x, 0.2f, $"{drive}, {moves} moves");
        }
    });

    [Test]
    public void ACharacterJumpsAtItsPlatformsSpeed() => Sweep(drive =>
    {
        Launch(drive);
        var character = Make<FootholdCharacter>(0, 0.01f, 0);
        TestRunner.Play(0.7f);
        for (int jump = 0; jump < 3; jump++)
        {
            character.jump = true;
            TestRunner.Play(0.2f);
            Assert.IsFalse(character.isGrounded);
            Assert.AreEqual(Speed, character.velocity.x, 0.01f, $"{drive}");
            character.jump = false;
            TestRunner.Play(1.013f);
        }
    });

    [Test]
    public void ATurntableTurnsOnceHoweverManyMovesAFrameHas()
    {
        Floor().gameObject.AddComponent<FootholdSurface>().angularVelocity = Vector3.up * 40;
        FootholdController rider = Rider(moves: 3, out _);
        float Heading() => Mathf.Atan2(rider.transform.forward.x, rider.transform.forward.z) * Mathf.Rad2Deg;
        TestRunner.Play(0.1f);
        (float from, double start) = (Heading(), Time.Now);
        TestRunner.Play(1);
        Assert.AreEqual(40 * (Time.Now - start), Heading() - from, 0.1f);
    }

    [Test]
    public void AConveyorCarriesOnceHoweverManyMovesAFrameHas()
    {
        Floor().gameObject.AddComponent<FootholdSurface>().velocity = Vector3.right * Speed;
        foreach (int moves in new[] { 1, 2, 3 })
        {
            FootholdController rider = Rider(moves, out _);
            TestRunner.Play(0.1f);
            (float from, double start) = (rider.transform.position.x, Time.Now);
            TestRunner.Play(1);
            Assert.AreEqual(Speed * (Time.Now - start), rider.transform.position.x - from, Close);
            AssertNear(Vector3.zero, rider.velocity);
            UnityEngine.Object.DestroyImmediate(rider.gameObject);
        }
    }

    static void Sweep(Action<Drive> check)
    {
        foreach ((int frames, int steps) in new[] { (30, 50), (60, 50), (144, 50), (144, 20), (60, 120) })
        {
            (Time.FrameTime, Time.fixedDeltaTime) = (1f / frames, 1f / steps);
            foreach (Drive drive in Enum.GetValues(typeof(Drive)))
                check(drive);
        }
    }

    /// <summary>It starts to move once those on it have landed.</summary>
    Transform Launch(Drive drive)
    {
        Engine.DestroyEverything();
        Transform deck = Floor().transform;
        double start = Time.Now + 0.3;
        Vector3 Leg() => Vector3.right * (Time.Now > start ? Speed * Time.deltaTime : 0);
        var script = deck.gameObject.AddComponent<Script>();
        if (drive == Drive.Update)
            script.OnUpdate = () => deck.position += Leg();
        else if (drive == Drive.FixedUpdate)
            script.OnFixedUpdate = () => deck.position += Leg();
        else
        {
            var body = deck.gameObject.AddComponent<Rigidbody>();
            body.isKinematic = true;
            body.interpolation = drive == Drive.Interpolated ? RigidbodyInterpolation.Interpolate : default;
            script.OnFixedUpdate = () => body.MovePosition(body.position + Leg());
        }

        return deck;
    }

    /// <summary>With more than one move a frame, it goes across and then falls, as in Unity's manual.</summary>
    FootholdController Rider(int moves, out Action jump)
    {
        FootholdController rider = Controller();
        rider.ridePlatforms = true;
        float rise = 0;
        jump = () => rise = 3;
        rider.gameObject.AddComponent<Script>().OnUpdate = () =>
        {
            rise = (rider.isGrounded && rise < 0 ? -2 : rise) - 10 * Time.deltaTime;
            Vector3 across = (rider.isGrounded ? Vector3.zero : rider.frameVelocity) * Time.deltaTime;
            for (int move = 1; move < moves; move++)
                rider.Move(across / (moves - 1));
            rider.Move((moves == 1 ? across : Vector3.zero) + Vector3.up * (rise * Time.deltaTime));
        };
        return rider;
    }
}
