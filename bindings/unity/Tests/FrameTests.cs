using System;
using System.Linq;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>Jumping on what moves, and going with a collider.</summary>
    public sealed class FrameTests : SceneFixture
    {
        const float Skin = 0.01f;
        const float Near = 0.01f;

        static readonly Vector3 Fast = Vector3.right * 30;

        BoxCollider deck;

        // The deck's origin is on its top.
        [SetUp]
        public void MakeADeck()
        {
            FootholdScene.main.autoTick = false;
            deck = Box(Vector3.zero, new Vector3(20, 1, 6));
            deck.center = Vector3.down * 0.5f;
        }

        [Test]
        public void AJumpOnAFastDeckLandsAsOnTheGround() => CheckAJump(Fast);

        [Test]
        public void AJumpOnAVeryFastDeckLandsAsOnTheGround() => CheckAJump(Vector3.left * 190);

        [Test]
        public void AJumpOnARisingLiftLandsAsOnTheGround() => CheckAJump(Vector3.up * 10);

        [Test]
        public void WallsOnAFastDeckAreMetWhereTheyAre()
        {
            foreach (float x in new[] { -2.5f, 2.5f })
                Box(new Vector3(x, 1.5f, 0), new Vector3(0.2f, 3, 6)).transform.SetParent(deck.transform, true);
            var character = Make<FootholdCharacter>(0, 100, 0);
            Vector3 velocity = Vector3.right * 150;
            Run(3, velocity);
            character.TeleportInto(deck.transform.position + Vector3.up * 0.2f, deck);
            Run(25, velocity);
            AssertNear(Vector3.up * Skin, OnDeck(character), Near);
            foreach (int side in new[] { 1, -1 })
            {
                character.wishVelocity = Vector3.right * (6 * side);
                Run(75, velocity);
                Assert.AreEqual(side * (2.4f - character.radius - Skin), OnDeck(character).x, Near);
            }
        }

        [Test]
        public void ANewcomerLeavesThoseOnBoardWhereTheyAre()
        {
            var rider = Make<FootholdCharacter>(0, Skin, 0);
            Run(3, Vector3.zero);
            Run(3, Fast);
            var newcomer = Make<FootholdCharacter>(0, 100, 0);
            newcomer.TeleportInto(deck.transform.position + new Vector3(2, 1, 0), deck);
            Run(40, Fast);
            AssertNear(new Vector3(0, Skin, 0), OnDeck(rider), Near);
            AssertNear(new Vector3(2, Skin, 0), OnDeck(newcomer), Near);
            Assert.IsTrue(newcomer.attachment == null);
        }

        [Test]
        public void AnAttachedFlyerGoesWithADistantCollider()
        {
            FootholdCharacter flyer = Flyer();
            flyer.AttachTo(deck);
            Run(50, Fast);
            byte[] saved = flyer.SaveState();
            flyer.AttachTo(null);
            Assert.IsTrue(flyer.attachment == null);
            AssertNear(Fast, flyer.velocity, Near);

            flyer.LoadState(saved);
            Run(50, Fast);
            Assert.IsTrue(flyer.attachment == deck);
            AssertNear(Vector3.up * 50, OnDeck(flyer), Near);
            AssertNear(Fast, flyer.frameVelocity, Near);
            AssertNear(Vector3.zero, flyer.velocity, Near);

            UnityEngine.Object.DestroyImmediate(deck);
            FootholdScene.main.SyncAll();
            Assert.IsTrue(flyer.attachment == null);
            FootholdScene.main.Tick(Dt);
            AssertNear(Fast, flyer.velocity, 1);
        }

        [Test]
        public void AGoalGoesWithADistantCollider()
        {
            FootholdCharacter flyer = Flyer();
            var steering = flyer.gameObject.AddComponent<FootholdSteering>();
            steering.Arrive(new Vector3(5, 50, 0));
            steering.AttachGoalTo(deck);
            Run(100, Vector3.forward * 2);
            Run(100, Vector3.zero);
            AssertNear(new Vector3(5, 50, 0), OnDeck(flyer), steering.arrivalDistance);
        }

        [Test]
        public void WhatCannotBeAFrameIsRefused()
        {
            FootholdCharacter flyer = Flyer();
            var steering = flyer.gameObject.AddComponent<FootholdSteering>();
            BoxCollider trigger = Wall();
            trigger.isTrigger = true;
            flyer.AttachTo(deck);
            StringAssert.Contains("trigger", Assert.Throws<ArgumentException>(() => flyer.AttachTo(trigger)).Message);
            StringAssert.Contains(
                "character", Assert.Throws<ArgumentException>(() => flyer.AttachTo(Controller().proxy)).Message);
            Assert.Throws<ArgumentNullException>(() => flyer.TeleportInto(Vector3.zero, null));
            Assert.Throws<FootholdException>(() => flyer.TeleportInto(Vector3.one * float.NaN, deck));
            StringAssert.Contains(
                "no goal", Assert.Throws<FootholdException>(() => steering.AttachGoalTo(deck)).Message);
            Run(5, Fast);
            AssertNear(Vector3.up * 50, OnDeck(flyer), Near);
        }

        [Test]
        public void AWallPushesARow()
        {
            Floor();
            deck.center = new Vector3(-11, 1, 0);
            FootholdCharacter[] row = Enumerable.Range(0, 4).Select(x => Make<FootholdCharacter>(x, Skin, 0)).ToArray();
            Run(125, Vector3.right * 2);
            for (int i = 0; i < row.Length; i++)
            {
                Assert.AreEqual(-1 + 0.3f + Skin + i * (0.6f + Skin), OnDeck(row[i]).x, 0.04f);
                Assert.IsTrue((row[i].state.Flags & StateFlags.Crushed) == 0);
            }
        }

        [Test]
        public void AControllerMovesInTheWorldOnceItLeavesAPlatformUnlessItIsAttached()
        {
            FootholdController stock = Controller(-3), riding = Controller(), attached = Controller(3);
            riding.ridePlatforms = true;
            attached.AttachTo(deck);
            void MoveAll(int frames, Vector3 velocity, float climb)
            {
                for (int frame = 0; frame < frames; frame++)
                {
                    MoveDeck(velocity);
                    foreach (FootholdController controller in new[] { attached, riding, stock })
                        controller.Move(Vector3.up * (climb * Dt), Dt);
                }
            }

            MoveAll(2, Vector3.zero, -1);
            MoveAll(5, Fast, -1);
            MoveAll(20, Fast, 5);
            float height = Standing + 20 * 5 * Dt;
            AssertNear(new Vector3(-3, height, 0), stock.transform.position, Near);
            // The move in which it takes off is the last that carries it.
            AssertNear(new Vector3(6 * Fast.x * Dt, height, 0), riding.transform.position, Near);
            AssertNear(new Vector3(3, height, 0), OnDeck(attached), Near);
            AssertNear(Vector3.up * 5, attached.velocity, Near);
        }

        void CheckAJump(Vector3 velocity)
        {
            var character = Make<FootholdCharacter>(0, 100, 100);
            character.instantVelocity = true;
            Run(3, velocity);
            character.TeleportInto(deck.transform.position + Vector3.up * 0.5f, deck);
            Run(30, velocity);
            AssertNear(Vector3.up * Skin, OnDeck(character), Near);

            (character.wishVelocity, character.jump) = (Vector3.right * 2, true);
            Run(25, velocity);
            AssertNear(velocity, character.frameVelocity, 0.05f);
            for (int tick = 0; tick < 100 && !character.isGrounded; tick++)
                Run(1, velocity);
            float flight = 2 * character.jumpSpeed / -Physics.gravity.y;
            AssertNear(new Vector3(2 * flight, Skin, 0), OnDeck(character), 2 * 2 * Dt);
        }

        FootholdCharacter Flyer()
        {
            var flyer = Make<FootholdCharacter>(0, 50, 0);
            flyer.flying = true;
            return flyer;
        }

        Vector3 OnDeck(Component component) => component.transform.position - deck.transform.position;

        void MoveDeck(Vector3 velocity)
        {
            deck.transform.position += velocity * Dt;
            Physics.SyncTransforms();
        }

        void Run(int ticks, Vector3 velocity)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                MoveDeck(velocity);
                FootholdScene.main.Tick(Dt);
            }
        }
    }
}
