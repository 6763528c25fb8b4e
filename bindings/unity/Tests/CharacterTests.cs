using System;
using System.Collections;
using System.Collections.Generic;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    public sealed class CharacterTests : SceneFixture
    {
        const float Skin = 0.01f;

        BoxCollider floor;
        FootholdCharacter character;

        [SetUp]
        public void StandOnAFloor()
        {
            floor = Floor();
            character = Make<FootholdCharacter>(0, Skin, 0);
        }

        [Test]
        public void ItsDefaultsAreTheLibrarys()
        {
            CharacterDesc ours = FootholdScene.main.world.GetDesc(character.handle), plain = CharacterDesc.Default;
            (plain.Key, plain.Mask, plain.UserData, plain.Position, plain.Gravity) =
                (ours.Key, ours.Mask, ours.UserData, ours.Position, ours.Gravity);
            Assert.AreEqual(plain, ours);
        }

        [UnityTest]
        public IEnumerator ItIsTickedEachFixedStepAndShownBetween()
        {
            (character.instantVelocity, character.wishVelocity) = (true, Vector3.right * 3);
            for (int step = 0; step < 3; step++)
                yield return new WaitForFixedUpdate();
            yield return null;
            for (int frame = 0; frame < 30; frame++)
            {
                float before = character.transform.position.x;
                yield return null;
                Assert.AreEqual(3 * Time.deltaTime, character.transform.position.x - before, Close);
            }
        }

        [UnityTest]
        public IEnumerator ItRidesAKinematicLiftWithoutLag()
        {
            var lift = floor.gameObject.AddComponent<Rigidbody>();
            lift.isKinematic = true;
            character.interpolate = false;
            yield return new WaitForFixedUpdate();
            yield return null;
            for (int step = 0; step < 20; step++)
            {
                lift.MovePosition(floor.transform.position + new Vector3(0.03f, -0.05f, 0));
                yield return new WaitForFixedUpdate();
                yield return null;
                AssertNear(floor.transform.position + Vector3.up * (0.5f + Skin), character.transform.position);
                Assert.AreSame(floor, character.groundCollider);
            }
        }

        [Test]
        public void ATapBetweenTicksJumpsAndEventsFollow()
        {
            var kinds = new List<EventKind>();
            character.eventRaised += happened => kinds.Add(happened.Kind);
            Tick(2);
            character.jump = true;
            character.jump = false;
            Tick(1);
            Assert.IsFalse(character.isGrounded);
            Tick(60);
            kinds.RemoveAll(kind => kind == EventKind.ContactBegin || kind == EventKind.ContactEnd);
            Assert.AreEqual("Jumped LeftGround Landed", string.Join(" ", kinds.GetRange(kinds.Count - 3, 3)));
        }

        [Test]
        public void WritingTheTransformKeepsItsVelocityAndTeleportDoesNot()
        {
            character.AddImpulse(Vector3.right * 2 * character.mass);
            character.transform.position = new Vector3(0, 30, 10);
            Tick(1);
            Assert.AreEqual(2, character.velocity.x, Close);
            AssertNear(new Vector3(2 * Dt, 30, 10), character.transform.position, 0.01f);
            character.Teleport(Vector3.up * 9);
            Assert.AreEqual((Vector3.zero, Vector3.up * 9), (character.velocity, character.transform.position));
        }

        [Test]
        public void ItCannotStandUpUnderARoof()
        {
            Assert.IsTrue(character.TryResize(0.3f, 1));
            BoxCollider roof = Box(Vector3.up * 2, Vector3.one);
            Assert.IsFalse(character.TryResize(0.3f, 1.8f));
            Assert.AreEqual(1, character.proxy.bounds.size.y, Close);
            roof.enabled = false;
            Assert.IsTrue(character.TryResize(0.3f, 1.8f));
        }

        [Test]
        public void WithItsOwnGravityItStandsOnAWall()
        {
            Wall();
            (character.useOwnGravity, character.gravity) = (true, Vector3.right * 10);
            character.Teleport(Vector3.up * 2);
            Tick(60);
            // It turns about the centre of its lower cap.
            AssertNear(new Vector3(3 - Skin, 2 + character.radius, 0), character.transform.position);
            AssertNear(Vector3.left, character.transform.up);
        }

        [Test]
        public void OneCharactersBadSettingsDoNotStopTheBatch()
        {
            var other = Make<FootholdCharacter>(0, Skin, 5);
            Assert.Throws<ArgumentOutOfRangeException>(() => other.wishVelocity = Vector3.one * float.NaN);
            other.jumpSpeed = -1;
            ExpectError("jump_speed is -1");
            character.describe = (ref CharacterDesc desc) => desc.Flags |= CharacterFlags.InstantVelocity;
            character.wishVelocity = Vector3.right;
            Tick(50);
            Assert.AreEqual(1, character.transform.position.x, Close);
        }

        [Test]
        public void OneThatIsEnabledWithABadSettingRecoversWhenItIsMended()
        {
            (character.enabled, character.mass) = (false, 0);
            ExpectError("mass is 0");
            character.enabled = true;
            Tick(5);
            (character.mass, character.instantVelocity, character.wishVelocity) = (50, true, Vector3.right);
            Tick(50);
            Assert.AreEqual(1, character.transform.position.x, Close);
        }

        static void Tick(int count)
        {
            FootholdScene.main.autoTick = false;
            for (int i = 0; i < count; i++)
                FootholdScene.main.Tick(Dt);
        }
    }
}
