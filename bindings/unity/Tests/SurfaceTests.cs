using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>One-way platforms, conveyors, and what is never ground or never a step.</summary>
    public sealed class SurfaceTests : SceneFixture
    {
        [SetUp]
        public void KeepTheClock() => FootholdScene.main.autoTick = false;

        [Test]
        public void AOneWayShelfIsPassedFromBelowAndStoodOnUntilItIsDisabled()
        {
            FootholdSurface shelf = On(Box(Vector3.up * 2.9f, new Vector3(4, 0.2f, 4)));
            shelf.oneWay = true;
            FootholdController controller = Controller();
            controller.Move(Vector3.up * 3.5f, Dt);
            Assert.AreEqual(3 + Standing, Walk(controller, 0).y, Close);

            shelf.enabled = false;
            controller.transform.position = Vector3.up * Standing;
            controller.Move(Vector3.up * 3.5f, Dt);
            Assert.AreEqual(2.8f - Standing, controller.transform.position.y, Close);
        }

        [Test]
        public void AKerbThatIsNeverAStepBlocks()
        {
            Floor();
            FootholdSurface kerb = On(Box(new Vector3(8, 0.125f, 0), new Vector3(10, 0.25f, 9)));
            FootholdController controller = Controller();
            Assert.IsFalse(IsBlocked(controller));
            kerb.neverStep = true;
            controller.transform.position = Vector3.up * Standing;
            Assert.Less(Walk(controller, 6).x, 3);
        }

        [Test]
        public void NoOneStandsOnABoxOrATerrainThatIsNeverGround()
        {
            var terrain = Make<TerrainCollider>(200, 0, -16);
            terrain.terrainData = Keep(new TerrainData { size = Vector3.one * 32 });
            foreach ((Collider ground, float x) in new (Collider, float)[] { (Floor(), 0), (terrain, 216) })
            {
                var character = Make<FootholdCharacter>(x, 0.01f, 0);
                Tick(5);
                Assert.IsTrue(character.isGrounded);
                On(ground).neverGround = true;
                Tick(5);
                Assert.IsFalse(character.isGrounded);
                Assert.AreEqual(0.01f, character.state.Position.Y, Close);
            }
        }

        [Test]
        public void AConveyorCarriesAlongItsOwnAxesWhoeverRidesPlatforms()
        {
            FootholdSurface belt = On(Floor());
            belt.transform.rotation = Quaternion.Euler(0, 90, 0);
            belt.velocity = Vector3.forward * 2;
            FootholdController stock = Controller(-9), rider = Controller();
            rider.ridePlatforms = true;
            Vector3 start = Walk(rider, 0);
            AssertNear(Vector3.right * 2, Walk(rider, 0) - start);
            Assert.AreEqual(-9, Walk(stock, 0).x, Close);
        }

        [Test]
        public void AConveyorOnATurningPlatformAddsToItsCarry()
        {
            FootholdSurface belt = On(Floor());
            belt.velocity = Vector3.forward;
            var character = Make<FootholdCharacter>(3, 0.01f, 0);
            Vector3 OnBelt() => Quaternion.Inverse(belt.transform.rotation) * character.state.Position.ToVector3();
            Tick(5);
            Vector3 start = OnBelt();
            for (int tick = 1; tick <= 50; tick++)
            {
                belt.transform.rotation = Quaternion.Euler(0, tick, 0);
                Tick(1);
            }

            AssertNear(Vector3.forward, OnBelt() - start, 0.03f);
        }

        [Test]
        public void ASpinningSurfaceCarriesRoundItsCentre()
        {
            FootholdSurface belt = On(Floor());
            var character = Make<FootholdCharacter>(3, 0.01f, 0);
            Tick(5);
            belt.angularVelocity = Vector3.up * 45;
            Tick(100);
            AssertNear(new Vector3(0, 0.01f, -3), character.state.Position.ToVector3(), 0.08f);
        }

        [Test]
        public void ABadVelocityIsNamedOnceAndTheGroundStillHolds()
        {
            On(Floor()).velocity = Vector3.one * float.NaN;
            ExpectError("FootholdSurface on 'BoxCollider'.*must be finite");
            AssertNear(Vector3.up * Standing, Walk(Controller(), 0));
        }

        static FootholdSurface On(Collider collider) => collider.gameObject.AddComponent<FootholdSurface>();

        static void Tick(int ticks)
        {
            Physics.SyncTransforms();
            for (int tick = 0; tick < ticks; tick++)
                FootholdScene.main.Tick(Dt);
        }
    }
}
