using System;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    public sealed class CharacterShapeTests : CarFixture
    {
        [Test]
        public void ItFollowsEditsToItsCollidersAndItsScale()
        {
            Wall();
            AssertNear(new Vector3(3 - 1 - Skin, Skin, 0), Drive());
            body.transform.localRotation = Quaternion.Euler(0, 90, 0);
            Assert.AreEqual(3 - 2 - Skin, Drive().x, Close);
            car.transform.localScale = new Vector3(0.5f, 1, 1);
            Assert.AreEqual(3 - 1 - Skin, Drive().x, Close);
            body.enabled = false;
            Assert.AreEqual(3 - car.radius - Skin, Drive().x, Close);
            Assert.IsTrue(car.proxy is CapsuleCollider && car.proxy.enabled);
        }

        [Test]
        public void EachKindOfPartHasItsSize()
        {
            Wall();
            void AssertRests(Collider part, float side, float depth)
            {
                car.Teleport(Vector3.up * 2);
                car.SetShape(part);
                AssertNear(new Vector3(3 - side - Skin, depth + Skin, 0), Drive());
            }

            AssertRests(Part<SphereCollider>(1, 0, 0), 1.5f, 0.5f);
            var capsule = Part<CapsuleCollider>(0, 0, 0);
            (capsule.direction, capsule.height) = (0, 3);
            AssertRests(capsule, 1.5f, 0.5f);
            var disc = Part<CapsuleCollider>(0, 0, 0);
            (disc.radius, disc.height) = (1, 0.2f);
            disc.gameObject.AddComponent<FootholdPart>();
            AssertRests(disc, 1, 0.1f);
            var hull = Part<MeshCollider>(0, 0, 0);
            Vector3[] corners = { Vector3.right, Vector3.down, Vector3.forward, Vector3.up };
            hull.sharedMesh = MeshOf(corners, 0, 1, 2, 0, 2, 3);
            (hull.convex, hull.transform.localScale) = (true, new Vector3(2, 0.7f, 1));
            AssertRests(hull, 2, 0.7f);
        }

        [Test]
        public void AStiltClimbsAStepOfItsOwnHeight()
        {
            Box(new Vector3(13, 0, 0), new Vector3(20, 1.6f, 20));
            var stilt = Part<CapsuleCollider>(0, 0.5f, 0);
            stilt.gameObject.AddComponent<FootholdPart>().form = FootholdPart.Form.Stilt;
            car.SetShape(stilt, Part<SphereCollider>(0, 1.5f, 0));
            AssertNear(new Vector3(6, 0.8f + Skin, 0), Drive(), 0.02f);
        }

        [Test]
        public void WhatIsNearItsFarEndIsMirrored()
        {
            Box(new Vector3(1.6f, 1, 29), Vector3.one * 0.2f + Vector3.up * 2);
            body.center = Vector3.forward * 14;
            body.size = new Vector3(2, 1, 32);
            Assert.AreEqual(0.5f - Skin, Drive().x, Close);
        }

        [Test]
        public void WithNoRoomItKeepsItsShapeAndItsColliders()
        {
            Corridor();
            var wide = Part<BoxCollider>(0, 0.5f, 0);
            (wide.size, wide.enabled) = (new Vector3(3.1f, 1, 1), false);
            Physics.SyncTransforms();
            Assert.IsFalse(car.TrySetShape(wide));
            Assert.IsTrue(body.enabled && !wide.enabled && car.shape[0] == body);
            wide.size = new Vector3(2.8f, 1, 1);
            Assert.IsTrue(car.TrySetShape(wide));
            Assert.IsTrue(!body.enabled && wide.enabled && car.proxy == wide);
            Assert.AreEqual(0.1f - Skin, Drive().x, Close);

            Box(new Vector3(0, 2, 0), new Vector3(3, 1, 10));
            Assert.IsFalse(car.TrySetShape());
        }

        [Test]
        public void ItsCollidersStandForItInUnityAndToOtherCharacters()
        {
            var bumper = Part<BoxCollider>(-2, 1, 0);
            car.SetShape(body, bumper);
            Assert.IsFalse(car.GetComponent<CapsuleCollider>().enabled);
            FootholdController walker = Controller(-5);
            Collider met = null;
            walker.gameObject.AddComponent<Recorder>().OnHit = hit => met = hit.normal.y < 0.5f ? hit.collider : met;
            Assert.AreEqual(-2.5f - Clearance, Walk(walker, 4).x, Close);
            Assert.AreSame(bumper, met);

            Physics.IgnoreCollision(walker, car.proxy, true);
            Assert.Greater(Walk(walker, 6).x, 2);
            car.detectCollisions = false;
            Assert.AreEqual(Physics.AllLayers, bumper.excludeLayers.value);
        }

        [Test]
        public void WhileItIsDisabledItsCollidersAreOrdinaryOnes()
        {
            car.enabled = false;
            Assert.AreEqual(-1 - Clearance, Walk(Controller(-4), 4).x, Close);
            car.enabled = true;
            FootholdScene.main.SyncAll();
            AssertNear(new Vector3(6, Skin, 0), Drive());
            Assert.AreEqual(0, FootholdScene.main.world.OverlapSphere(new Position(0, 0.6, 0), 0.4f, default));
        }

        [Test]
        public void ACopyHasItsOwnShape()
        {
            Wall();
            FootholdCharacter original = car;
            car = Keep(UnityEngine.Object.Instantiate(car.gameObject)).GetComponent<FootholdCharacter>();
            original.Teleport(Vector3.back * 20);
            Assert.AreEqual(3 - 1 - Skin, Drive().x, Close);
            Assert.IsTrue(car.proxy != original.proxy);
        }

        [Test]
        public void ALoadBringsBackItsFacingAndKeepsItsShape()
        {
            Wall();
            car.SetShape();
            car.turnSpeed = 90;
            Drive(0.1f);
            byte[] saved = car.SaveState();
            car.SetShape(body);
            (car.turnSpeed, car.transform.rotation) = (0, Quaternion.identity);
            car.LoadState(saved);
            AssertNear(Vector3.right, car.transform.forward);
            Assert.AreEqual(3 - 2 - Skin, Drive().x, Close);
        }

        [Test]
        public void ABadPartIsRefusedAndTheLastGoodShapeStays()
        {
            Wall();
            Assert.Throws<ArgumentException>(() => car.SetShape(floor));
            Assert.Throws<ArgumentException>(() => car.TrySetShape(Part<MeshCollider>(0, 0, 0)));
            Assert.Throws<FootholdException>(() => car.TryResize(0.3f, 1));
            body.isTrigger = true;
            ExpectError("cannot be part of a shape");
            Assert.AreEqual(3 - 1 - Skin, Drive().x, Close);
        }

        [Test]
        public void ItCannotCrawlWithAShape()
        {
            var crawler = car.gameObject.AddComponent<FootholdCrawler>();
            ExpectError("has a shape");
            Tick(0.1f);
            crawler.enabled = false;
            Assert.AreEqual(6, Drive().x, Close);
        }
    }
}
