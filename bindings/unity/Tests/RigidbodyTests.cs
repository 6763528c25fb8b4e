using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    /// <summary>The bodies here float, so that only the character acts on them.</summary>
    public sealed class RigidbodyTests : SceneFixture
    {
        FootholdController controller;

        [SetUp]
        public void StandOnAFloor()
        {
            Floor();
            controller = Controller();
        }

        [UnityTest]
        public IEnumerator ByDefaultABodyOnlyBlocks()
        {
            Rigidbody crate = Crate(10);
            for (int step = 0; step < 50; step++)
                yield return Push(2);
            Assert.AreEqual(1.5f, crate.transform.position.x, Close);
            Assert.AreEqual(1 - Clearance, controller.transform.position.x, Close);
        }

        [UnityTest]
        public IEnumerator ALightBodyIsBroughtUpToWalkingSpeedHoweverOftenItMoves()
        {
            controller.pushRigidbodies = true;
            Rigidbody crate = Crate(1);
            for (int step = 0; step < 50; step++)
            {
                yield return Push(2, moves: 4);
                Assert.Less(Velocity(crate).x, 2.1f);
            }

            Assert.AreEqual(2, Velocity(crate).x, 0.1f);
        }

        [UnityTest]
        public IEnumerator AHeavyBodyGetsNoMoreThanThePushForce()
        {
            controller.pushRigidbodies = true;
            Rigidbody crate = Crate(10);
            Walk(controller, 0);
            crate.mass = 3000;
            yield return Push(0);
            controller.Move(Vector3.right * (1 - Clearance), 0);
            for (int step = 0; step < 50; step++)
                yield return Push(2);
            Assert.AreEqual(controller.pushForce / crate.mass, Velocity(crate).x, 0.005f);
        }

        [UnityTest]
        public IEnumerator APushAwayFromTheCentreTurnsIt()
        {
            controller.pushRigidbodies = true;
            Rigidbody crate = Crate(50);
            crate.freezeRotation = false;
            crate.transform.position += Vector3.forward * 0.4f;
            for (int step = 0; step < 20; step++)
                yield return Push(2);
            // The arm is along -Z and the push along +X, and their cross product is along -Y.
            Assert.Less(crate.angularVelocity.y, -0.1f);
        }

        [UnityTest]
        public IEnumerator ItWeighsOnARaftAndCannotDriveItByItsMast()
        {
            (controller.pushRigidbodies, controller.ridePlatforms) = (true, true);
            var raft = Make<Rigidbody>(0, 20, 0);
            (raft.mass, raft.useGravity, raft.freezeRotation) = (7000, false, true);
            Box(new Vector3(0, 19.5f, 0), new Vector3(4, 1, 4)).transform.SetParent(raft.transform, true);
            Box(new Vector3(1.5f, 21, 0), new Vector3(1, 2, 1)).transform.SetParent(raft.transform, true);
            controller.transform.position = new Vector3(0, 20 + Standing, 0);
            Physics.SyncTransforms();
            for (int step = 0; step < 50; step++)
                yield return Push(2);
            AssertNear(Physics.gravity * controller.mass / raft.mass, Velocity(raft), 0.005f);
            Vector3 onRaft = controller.transform.position - raft.transform.position;
            AssertNear(new Vector3(1 - Clearance, Standing, 0), onRaft, 0.01f);
        }

        [UnityTest]
        public IEnumerator ABodyThatTurnsKinematicOrGoesIsPushedNoMore()
        {
            controller.pushRigidbodies = true;
            Rigidbody crate = Crate(10);
            Transform box = crate.transform;
            yield return Push(0);
            crate.isKinematic = true;
            for (int step = 0; step < 20; step++)
                yield return Push(2);
            Assert.AreEqual(1.5f, box.position.x, Close);

            crate.isKinematic = false;
            for (int step = 0; step < 20; step++)
                yield return Push(2);
            Assert.Greater(box.position.x, 2);
            Object.DestroyImmediate(crate);
            Assert.AreEqual(box.position.x - 0.5f - Clearance, Walk(controller, 2).x, Close);
        }

        [UnityTest]
        public IEnumerator AColliderThatMovesWithinItsBodyBlocksWhereItNowIs()
        {
            Rigidbody crate = Crate(1000);
            Transform door = Box(new Vector3(-1.5f, 1.1f, 0), new Vector3(1, 2, 1)).transform;
            door.SetParent(crate.transform, true);
            crate.AddForce(Vector3.forward * 100, ForceMode.Impulse);
            yield return Push(0);
            door.position += Vector3.left * 0.5f;
            for (int step = 0; step < 50; step++)
                yield return Push(-2);
            Assert.AreEqual(-1.5f + Clearance, controller.transform.position.x, Close);
        }

        static Vector3 Velocity(Rigidbody body) => body.GetPointVelocity(body.worldCenterOfMass);

        /// <summary>Its near face is at x = 1.</summary>
        Rigidbody Crate(float mass)
        {
            var crate = Box(new Vector3(1.5f, 1.1f, 0), new Vector3(1, 2, 1)).gameObject.AddComponent<Rigidbody>();
            (crate.mass, crate.useGravity, crate.freezeRotation) = (mass, false, true);
            return crate;
        }

        WaitForFixedUpdate Push(float speed, int moves = 1)
        {
            float dt = Time.fixedDeltaTime / moves;
            for (int move = 0; move < moves; move++)
                controller.Move(new Vector3(speed, -2, 0) * dt, dt);
            return new WaitForFixedUpdate();
        }
    }
}
