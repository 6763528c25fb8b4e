using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>What scripts for CharacterController count on, and the switches that turn it off.</summary>
    public sealed class StockBehaviourTests : SceneFixture
    {
        [Test]
        public void IdleOnASteepSlopeItStands()
        {
            foreach (float degrees in new[] { 46, 60, 80 })
            {
                FootholdController controller = OnSlope(degrees);
                Vector3 start = controller.transform.position;
                Assert.AreEqual(150, Idle(controller, 150));
                AssertNear(start, controller.transform.position);

                controller.moveInPasses = false;
                Assert.AreEqual(0, Idle(controller, 50));
                Assert.Less(controller.transform.position.y, start.y - 1);
                ClearScene();
            }
        }

        [Test]
        public void ItStandsWithItsAxisUpToARadiusPastAnEdge()
        {
            Box(new Vector3(-5, -0.5f, 0), new Vector3(10, 1, 100));
            foreach ((float past, bool stands) in new[] { (0.3f, true), (0.45f, true), (0.49f, true), (0.52f, false) })
            {
                // It walks out, and another is dropped there.
                var walker = Make<FootholdController>(past - 1, Standing, 100 * past - 30);
                var dropped = Make<FootholdController>(past, Standing + 0.2f, 100 * past - 28.5f);
                Walk(walker, 1);
                foreach (FootholdController controller in new[] { walker, dropped })
                {
                    Idle(controller, 100);
                    Assert.AreEqual(stands, controller.isGrounded, $"{past} m past");
                    if (stands)
                        Assert.AreEqual(past, controller.transform.position.x, Close);
                }
            }
        }

        [Test]
        public void ALevelMoveAwayFromASlopeStaysLevel()
        {
            foreach (bool inPasses in new[] { true, false })
            {
                FootholdController controller = OnSlope(30);
                controller.moveInPasses = inPasses;
                Vector3 start = controller.transform.position;
                for (int frame = 0; frame < 100; frame++)
                    controller.Move(Vector3.left * 0.1f, Dt);
                float sunk = inPasses ? 0 : 10 * Mathf.Tan(30 * Mathf.Deg2Rad);
                AssertNear(start + new Vector3(-10, -sunk, 0), controller.transform.position);
                ClearScene();
            }
        }

        [Test]
        public void AJumpIsNotLostOnTheWayUpASlope()
        {
            FootholdController controller = OnSlope(40);
            controller.Move(new Vector3(8, 4, 0) * Dt, Dt);
            Assert.IsFalse(controller.isGrounded);
        }

        [Test]
        public void AGapNeedsRoomForBothSkins()
        {
            Floor();
            foreach (int side in new[] { -1, 1 })
                Box(new Vector3(3, 2, side * 5.55f), new Vector3(1, 4, 10));
            FootholdController controller = Controller();
            Assert.IsTrue(IsBlocked(controller));
            controller.radius -= controller.skinWidth;
            Assert.IsFalse(IsBlocked(controller));
        }

        [Test]
        public void MovesOfZeroSendNoHits()
        {
            Floor();
            Wall();
            FootholdController controller = Controller();
            Walk(controller, 4);
            int hits = 0;
            controller.gameObject.AddComponent<Recorder>().OnHit = _ => hits++;
            foreach (bool needMotion in new[] { true, false })
            {
                (controller.groundHitsNeedMotion, hits) = (needMotion, 0);
                for (int frame = 0; frame < 60; frame++)
                    Assert.AreEqual(CollisionFlags.Below, controller.Move(Vector3.zero, Dt));
                Assert.AreEqual(needMotion ? 0 : 60, hits);
            }
        }

        [Test]
        public void PutBackAsPredictionDoesItRepeatsItsPathDownhill()
        {
            foreach (float degrees in new[] { 10, 30, 44, 60 })
            {
                foreach (float speed in new[] { 2, 6, 12 })
                {
                    FootholdController controller = OnSlope(degrees);
                    Vector3 start = controller.transform.position, motion = new Vector3(-speed, -2, 1) * Dt;
                    var path = new List<(CollisionFlags, Vector3)>();
                    for (int move = 0; move < 6; move++)
                        path.Add((controller.Move(motion, Dt), controller.transform.position));
                    controller.enabled = false;
                    controller.transform.position = start;
                    controller.enabled = true;
                    foreach ((CollisionFlags flags, Vector3 position) in path)
                    {
                        Assert.AreEqual(flags, controller.Move(motion, Dt));
                        AssertNear(position, controller.transform.position, 1e-4f);
                    }

                    ClearScene();
                }
            }
        }

        [Test]
        public void DisablingAndEnablingKeepsWhatTheLastMoveReported()
        {
            Floor();
            Wall();
            FootholdController controller = Controller();
            Walk(controller, 4, 1);
            foreach (bool keeps in new[] { true, false })
            {
                controller.keepStateWhenDisabled = keeps;
                controller.enabled = false;
                controller.enabled = true;
                Assert.AreEqual(keeps, controller.isGrounded);
                Assert.AreEqual(keeps ? CollisionFlags.Below | CollisionFlags.Sides : 0, controller.collisionFlags);
                AssertNear(keeps ? Vector3.forward : Vector3.zero, controller.velocity);
            }
        }

        [Test]
        public void ACopyHasItsOriginalsSwitches()
        {
            FootholdController original = Controller();
            original.groundHitsNeedMotion = false;
            var copy = Keep(Object.Instantiate(original.gameObject)).GetComponent<FootholdController>();
            Assert.AreEqual(
                (true, false, true), (copy.moveInPasses, copy.groundHitsNeedMotion, copy.keepStateWhenDisabled));
        }

        /// <summary>A controller that has come down on a slope which rises along X.</summary>
        FootholdController OnSlope(float degrees)
        {
            Box(Vector3.zero, new Vector3(200, 0.1f, 20)).transform.rotation = Quaternion.Euler(0, 0, degrees);
            var controller = Make<FootholdController>(0, 5, 0);
            Physics.SyncTransforms();
            Assert.AreEqual(CollisionFlags.Below, controller.Move(Vector3.down * 10, Dt));
            return controller;
        }

        /// <summary>Runs the usual gravity script, and returns in how many frames it was grounded.</summary>
        static int Idle(FootholdController controller, int frames)
        {
            (float climb, int grounded) = (0, 0);
            for (int frame = 0; frame < frames; frame++)
            {
                climb = (controller.isGrounded ? -2 : climb) + Physics.gravity.y * Dt;
                controller.Move(Vector3.up * (climb * Dt), Dt);
                grounded += controller.isGrounded ? 1 : 0;
            }

            return grounded;
        }
    }
}
