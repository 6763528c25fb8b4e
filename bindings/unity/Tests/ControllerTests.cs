using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Foothold.Tests
{
    public sealed class ControllerTests : SceneFixture
    {
        [Test]
        public void ItsDefaultsAreTheStockComponents()
        {
            FootholdController ours = Controller();
            var stock = Make<CharacterController>(5, 0, 0);
            Assert.AreEqual(
                (stock.center, stock.radius, stock.height, stock.slopeLimit, stock.stepOffset, stock.skinWidth),
                (ours.center, ours.radius, ours.height, ours.slopeLimit, ours.stepOffset, ours.skinWidth));
            Assert.AreEqual(
                (stock.minMoveDistance, stock.detectCollisions), (ours.minMoveDistance, ours.detectCollisions));
        }

        [Test]
        public void FlagsAndVelocityTellWhatAMoveMet()
        {
            Floor();
            Wall();
            Box(new Vector3(0, 3.5f, 0), new Vector3(20, 1, 20));
            FootholdController controller = Controller();
            Assert.AreEqual(CollisionFlags.Below, controller.Move(Vector3.down, Dt));
            Assert.AreEqual(
                CollisionFlags.Below | CollisionFlags.Sides, controller.Move(new Vector3(5, -0.1f, 1), 0.5f));
            AssertNear(new Vector3(3 - Clearance, Standing, 1), controller.transform.position);
            AssertNear(new Vector3(3 - Clearance, 0, 1) / 0.5f, controller.velocity, 0.01f);

            Assert.AreEqual(CollisionFlags.None, controller.Move(new Vector3(-1, 0.1f, 0), Dt));
            Assert.IsFalse(controller.isGrounded);
            Assert.AreEqual(CollisionFlags.Above, controller.Move(Vector3.up * 2, Dt));
            Assert.AreEqual(3 - Standing, controller.transform.position.y, Close);
        }

        [Test]
        public void ItClimbsStepsUpToItsOffset()
        {
            Floor();
            Box(new Vector3(3, 0.14f, 0), new Vector3(4, 0.28f, 4));
            Box(new Vector3(4, 0.45f, 0), new Vector3(2, 0.34f, 4));
            FootholdController controller = Controller();
            Vector3 end = Walk(controller, 4);
            Assert.AreEqual(0.28f + Standing, end.y, Close);
            Assert.Less(end.x, 3);
            controller.stepOffset = 0.35f;
            Assert.AreEqual(0.62f + Standing, Walk(controller, 1.5f).y, Close);
        }

        [Test]
        public void ItWalksSlopesUpToItsLimitAndStaysGroundedGoingDown()
        {
            Floor();
            Collide(Ramp(2 * Mathf.Tan(30 * Mathf.Deg2Rad)), 6).transform.localScale = Vector3.one * 5;
            FootholdController controller = Controller();
            controller.slopeLimit = 25;
            Assert.Less(Walk(controller, 4).x, 1.5f);
            controller.slopeLimit = 35;
            Assert.Greater(Walk(controller, 4).y, 3);
            for (int frame = 0; frame < 50; frame++)
            {
                controller.Move(new Vector3(-3, -2, 0) * Dt, Dt);
                Assert.IsTrue(controller.isGrounded);
            }
        }

        [Test]
        public void ScaleAndCentrePlaceTheCapsuleAsUnityDoes()
        {
            Floor();
            Wall();
            var controller = Make<FootholdController>(0, 2, 0);
            controller.center = new Vector3(0.25f, 1, 0);
            controller.transform.localScale = new Vector3(1, 3, 2);
            // The radius takes the larger of X and Z, so it is 1, and the pivot is at the feet.
            AssertNear(new Vector3(3 - 1.08f - 0.25f, 0.08f, 0), Walk(controller, 4));
            AssertNear(new Vector3(2, 6, 2), controller.bounds.size);
        }

        [Test]
        public void CrouchingByHeightAndCentreFitsUnderARoof()
        {
            Floor();
            Box(new Vector3(3, 2, 0), new Vector3(2, 1, 10));
            FootholdController controller = Controller();
            Assert.IsTrue(IsBlocked(controller));
            (controller.height, controller.center) = (1, Vector3.down / 2);
            Assert.IsFalse(IsBlocked(controller));
            Assert.AreEqual(Standing, controller.transform.position.y, Close);
        }

        [Test]
        public void DisableMoveEnableTeleports()
        {
            Floor();
            Wall();
            FootholdController controller = Controller();
            Walk(controller, 1);
            controller.enabled = false;
            Assert.IsFalse(controller.proxy.enabled);
            ExpectError("cannot move: it is not active");
            Assert.AreEqual(CollisionFlags.None, controller.Move(Vector3.right));
            controller.transform.position = new Vector3(10, Standing, 0);
            controller.enabled = true;
            AssertNear(new Vector3(11, Standing, 0), Walk(controller, 1));
        }

        [Test]
        public void AMoveShorterThanTheMinimumGoesNowhere()
        {
            FootholdController controller = Controller();
            controller.Move(Vector3.right * 0.0009f);
            Assert.AreEqual(0f, controller.transform.position.x);
            controller.minMoveDistance = 0;
            controller.Move(Vector3.right * 0.0009f);
            Assert.AreEqual(0.0009f, controller.transform.position.x, 1e-6);
        }

        [UnityTest]
        public IEnumerator SimpleMoveIgnoresYAndFalls()
        {
            Floor();
            var controller = Make<FootholdController>(0, Standing + 2, 0);
            float seconds = 0;
            do
            {
                yield return new WaitForFixedUpdate();
                seconds += Time.deltaTime;
            }
            while (!controller.SimpleMove(new Vector3(1, 50, 0)) && seconds < 2);

            Assert.AreEqual(Mathf.Sqrt(2 * 2 / -Physics.gravity.y), seconds, 2 * Time.fixedDeltaTime);
            AssertNear(new Vector3(seconds, Standing, 0), controller.transform.position);
        }

        [UnityTest]
        public IEnumerator WallFallDampingSlowsTheFallOfSimpleMove()
        {
            Wall();
            var plain = Make<FootholdController>(3 - Clearance, 3, -3);
            var damped = Make<FootholdController>(3 - Clearance, 3, 3);
            damped.wallFallDamping = 20;
            Physics.SyncTransforms();
            for (float seconds = 0; seconds < 0.5f; seconds += Time.deltaTime)
            {
                yield return new WaitForFixedUpdate();
                plain.SimpleMove(Vector3.right);
                damped.SimpleMove(Vector3.right);
            }

            Assert.AreEqual(1.27f, 3 - plain.transform.position.y, 0.1f);
            Assert.AreEqual(0.25f, 3 - damped.transform.position.y, 0.05f);
        }

        [Test]
        public void TheHitMessageNamesEachThingThatItMet()
        {
            Collider floor = Floor(), wall = Wall();
            FootholdController controller = Controller();
            var hits = new Dictionary<Collider, (Vector3 point, Vector3 normal, Vector3 direction)>();
            controller.gameObject.AddComponent<Recorder>().OnHit =
                hit => hits[hit.collider] = (hit.point, hit.normal, hit.moveDirection);
            Walk(controller, 4);
            Assert.AreEqual(2, hits.Count);
            Assert.AreEqual(3, hits[wall].point.x, Close);
            AssertNear(Vector3.left, hits[wall].normal);
            AssertNear(Vector3.right, hits[wall].direction);
            AssertNear(Vector3.down, hits[floor].direction);
        }

        [Test]
        public void AHitsReceiverMayDestroyTheController()
        {
            Floor();
            Wall();
            FootholdController controller = Controller();
            controller.gameObject.AddComponent<Recorder>().OnHit = hit => Object.DestroyImmediate(hit.controller);
            controller.Move(new Vector3(5, -1, 0), Dt);
            Assert.IsTrue(controller == null);
        }

        [UnityTest]
        public IEnumerator RaycastsAndTriggersMeetItsProxy()
        {
            Floor();
            BoxCollider trigger = Wall();
            trigger.isTrigger = true;
            var recorder = trigger.gameObject.AddComponent<Recorder>();
            FootholdController controller = Controller();
            Assert.AreEqual(3.5f, Walk(controller, 3.5f).x, Close);
            yield return new WaitForFixedUpdate();
            yield return new WaitForFixedUpdate();
            Assert.IsTrue(recorder.Entered == controller);

            Assert.IsTrue(Physics.Raycast(new Ray(new Vector3(3.5f, 3, 0), Vector3.down), out RaycastHit hit, 10));
            Assert.AreEqual(3 - Standing - 1, hit.distance, Close);
            Assert.IsFalse(hit.collider != controller);
            Assert.IsTrue(controller != trigger && controller != null);
        }

        [UnityTest]
        public IEnumerator ACopyHasOneProxyAndRemovalLeavesNone()
        {
            GameObject copy = Keep(Object.Instantiate(Controller().gameObject));
            Assert.AreEqual(1, copy.GetComponents(typeof(Collider)).Length);
            Object.Destroy(copy.GetComponent<FootholdController>());
            yield return null;
            yield return null;
            Assert.AreEqual(1, copy.GetComponents(typeof(Component)).Length);
        }

        [Test]
        public void BadValuesAreNamedAndChangeNothing()
        {
            Floor();
            FootholdController controller = Controller();
            Assert.Throws<ArgumentOutOfRangeException>(() => controller.height = float.NaN);
            ExpectError("motion is .*NaN");
            controller.Move(new Vector3(float.NaN, 0, 0));
            controller.mass = -1;
            ExpectError("FootholdController on .*mass is -1");
            AssertNear(new Vector3(1, Standing, 0), Walk(controller, 1));
        }

        [Test]
        public void ByDefaultItNeitherRidesNorShoves()
        {
            BoxCollider floor = Floor();
            FootholdController controller = Controller(), other = Controller(3);
            Assert.AreEqual(3 - 1.08f, Walk(controller, 4).x, 0.081f);
            Assert.AreEqual(3, Walk(other, 0).x, Close);
            floor.transform.position += Vector3.forward * 0.1f;
            Assert.AreEqual(0, Walk(controller, 0).z, Close);
        }

        [Test]
        public void SwitchedOnItRidesAndTurnsWithAPlatform()
        {
            Transform floor = Floor().transform;
            FootholdController controller = Controller(2);
            controller.ridePlatforms = true;
            Walk(controller, 0);
            for (int degrees = 1; degrees <= 90; degrees++)
            {
                floor.rotation = Quaternion.Euler(0, degrees, 0);
                floor.position += Vector3.up * 0.01f;
                controller.Move(Vector3.down * 0.01f, Dt);
            }

            AssertNear(new Vector3(0, Standing + 0.9f, -2), controller.transform.position, 0.01f);
            AssertNear(Vector3.right, controller.transform.forward, 0.01f);
            AssertNear(Vector3.zero, controller.velocity, 0.01f);
        }

        [Test]
        public void APlatformThatIsTeleportedLeavesItsRider()
        {
            BoxCollider floor = Floor();
            FootholdController controller = Controller();
            controller.ridePlatforms = true;
            Walk(controller, 0);
            floor.transform.position += Vector3.right * 30;
            Assert.AreEqual(0, Walk(controller, 0).x, Close);
            floor.transform.position += Vector3.right * 0.1f;
            FootholdScene.main.Refresh(floor);
            Assert.AreEqual(0, Walk(controller, 0).x, Close);
        }

        [Test]
        public void AsAChildOfAMovingParentItStillClimbsSteps()
        {
            Transform deck = Floor().transform;
            Box(new Vector3(3, 0.14f, 0), new Vector3(4, 0.28f, 4)).transform.SetParent(deck, true);
            FootholdController controller = Controller();
            controller.transform.SetParent(deck, true);
            for (int frame = 0; frame < 50; frame++)
            {
                deck.position += Vector3.forward * 0.1f;
                Physics.SyncTransforms();
                controller.Move(new Vector3(3, -2, 0) * Dt, Dt);
            }

            AssertNear(new Vector3(3, 0.28f + Standing, 5), controller.transform.position, 0.02f);
        }
    }
}
