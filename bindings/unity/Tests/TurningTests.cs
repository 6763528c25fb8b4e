using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    public sealed class TurningTests : CarFixture
    {
        [UnityTest]
        public IEnumerator ItTurnsTowardsItsTravelSmoothlyBetweenTicks()
        {
            car.SetShape();
            car.transform.rotation = Quaternion.Euler(0, -60, 0);
            (car.turnSpeed, car.wishVelocity) = (20, Vector3.right);
            for (int step = 0; step < 3; step++)
                yield return new WaitForFixedUpdate();
            yield return null;
            Assert.AreEqual(-60, Yaw(car), 5);
            for (int frame = 0; frame < 30; frame++)
            {
                float before = Yaw(car);
                yield return null;
                Assert.AreEqual(20 * Time.deltaTime, Yaw(car) - before, Close);
            }
        }

        [Test]
        public void ATurnStopsInACorridorAndWritingTheRotationDoesNot()
        {
            Corridor();
            Tick(Dt);
            Assert.IsTrue(car.Turn(new Vector3(-1, 5, 10)));
            Assert.IsFalse(car.Turn(Vector3.right));
            // Its width across the corridor is 2 cos a + 4 sin a.
            double most = Math.Asin((3 - 2 * Skin) / Math.Sqrt(20)) - Math.Atan(0.5);
            Assert.AreEqual(Math.Sin(most), car.transform.forward.x, Close);
            car.transform.rotation = Quaternion.Euler(0, 180, 0);
            Tick(Dt);
            AssertNear(Vector3.back, car.state.Facing.ToVector3());
            AssertNear(Vector3.back, car.transform.forward);
        }

        [Test]
        public void ACapsuleThatDoesNotTurnItselfKeepsItsRotationThroughALoad()
        {
            car.SetShape();
            byte[] saved = car.SaveState();
            Assert.IsTrue(car.Turn(Vector3.left));
            car.LoadState(saved);
            Drive();
            AssertNear(Vector3.left, car.transform.forward);
        }

        [Test]
        public void APlatformTurnsEachKindUnlessItIsToldNotTo()
        {
            var walker = Make<FootholdCharacter>(5, Skin, 0);
            FootholdController controller = Controller(-5);
            controller.ridePlatforms = true;
            FootholdBody[] all = { car, walker, controller };
            void Spin(float degrees)
            {
                for (int step = 0; step < 30; step++)
                {
                    floor.transform.rotation *= Quaternion.Euler(0, degrees / 30, 0);
                    Tick(Dt);
                    controller.Move(Vector3.down * Dt, Dt);
                }
            }

            Spin(0);
            Spin(30);
            Array.ForEach(all, each => each.noPlatformTurn = true);
            Spin(30);
            Array.ForEach(all, each => Assert.AreEqual(30, Yaw(each), 0.01, each.name));
        }

        [Test]
        public void ACharacterAndAControllerRideItRoundATurn()
        {
            (car.carryRiders, car.turnSpeed) = (true, 90);
            var rider = Make<FootholdCharacter>(0, 1.05f, 1.5f);
            var controller = Make<FootholdController>(0, 1.05f + Standing, -1);
            controller.ridePlatforms = true;
            for (int step = 0; step < 110; step++)
            {
                car.wishVelocity = step < 10 ? Vector3.zero : Vector3.right * 3;
                Tick(Dt);
                controller.Move(Vector3.down * Dt, Dt);
            }

            AssertNear(new Vector3(6, Skin, 0), car.transform.position);
            AssertNear(new Vector3(6 + 1.5f, 1 + 2 * Skin, 0), rider.transform.position);
            AssertNear(new Vector3(6 - 1, 1 + Skin + Standing, 0), controller.transform.position);
            foreach (FootholdBody each in new FootholdBody[] { rider, controller })
            {
                Assert.AreEqual(90, Yaw(each), 0.01);
                Assert.AreSame(body, each.groundCollider);
            }
        }

        [UnityTest]
        public IEnumerator AControllerThatMovesEachFrameKeepsItsSeat()
        {
            (car.carryRiders, car.interpolate, car.turnSpeed) = (true, false, 90);
            var seat = new Vector3(0, 1 + Standing, -1);
            var controller = Make<FootholdController>(seat.x, seat.y + Skin, seat.z);
            controller.ridePlatforms = true;
            for (int frame = 0; frame < 100; frame++)
            {
                controller.Move(Vector3.down * Time.deltaTime);
                AssertNear(car.transform.TransformPoint(seat), controller.transform.position);
                car.wishVelocity = Vector3.right * 5;
                yield return null;
            }
        }

        [Test]
        public void AControllerCarriesARiderOnItsHead()
        {
            FootholdController porter = Controller(5);
            porter.carryRiders = true;
            var rider = Make<FootholdCharacter>(5, 2.1f, 0);
            for (int step = 0; step < 60; step++)
            {
                porter.Move(new Vector3(step < 10 ? 0 : 2, -1, 0) * Dt, Dt);
                Tick(Dt);
            }

            // The thicker skin parts two characters.
            AssertNear(new Vector3(7, Standing + 1 + porter.skinWidth, 0), rider.transform.position);
        }

        static float Yaw(Component any) =>
            Mathf.Atan2(any.transform.forward.x, any.transform.forward.z) * Mathf.Rad2Deg;
    }
}
