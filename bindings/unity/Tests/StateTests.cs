using System;
using System.Collections.Generic;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>Levels and characters as bytes.</summary>
    public class StateTests : SceneFixture
    {
        FootholdCharacter Character(ulong key, float x, float y)
        {
            FootholdScene.main.autoTick = false;
            var character = Make<FootholdCharacter>(x, y, 0);
            (character.enabled, character.key) = (false, key);
            character.enabled = true;
            return character;
        }

        static void Raise(BoxCollider lift, int tick)
        {
            lift.transform.position = new Vector3(0, tick / 64f, tick / 128f);
            Physics.SyncTransforms();
        }

        [Test]
        public void ARiderCrossesToAServerAndIsCorrectedByIt()
        {
            BoxCollider lift = Box(Vector3.zero, new Vector3(8, 0.5f, 8));
            lift.name = "Lift";
            FootholdCharacter rider = Character(7, 0, 0.26f);
            using var server = new World();
            server.LoadLevel(FootholdScene.main.ExportLevel());
            Assert.AreEqual(FootholdScene.main.world.LevelHash(), server.LevelHash());
            rider.wishVelocity = Vector3.right;
            rider.Tick(Dt);
            server.LoadCharacters(FootholdScene.main.SaveCharacters());
            CharacterHandle remote = server.FindCharacter(7);
            ColliderHandle remoteLift = server.GetState(remote).GroundCollider;

            var states = new List<byte[]> { null };
            for (int tick = 1; tick <= 40; tick++)
            {
                Raise(lift, tick);
                rider.Tick(Dt);
                if (tick == 20)
                    server.AddImpulse(remote, new Vec3(0, 0, 300));
                server.SetPose(remoteLift, new ColliderPose(lift.transform.position.ToPosition(), Quat.Identity), Dt);
                server.Tick(Dt);
                states.Add(server.SaveCharacter(remote));
                Assert.AreEqual(tick < 20, server.GetState(remote).Position.Equals(rider.state.Position), $"{tick}");
            }

            Raise(lift, 21);
            rider.LoadState(states[21]);
            Assert.IsTrue(rider.isGrounded && rider.groundCollider == lift);
            Assert.AreEqual(0.26f + 21 / 64f, rider.transform.position.y, Close);
            for (int tick = 22; tick <= 40; tick++)
            {
                Raise(lift, tick);
                rider.Tick(Dt);
            }

            Assert.IsTrue(server.GetState(remote).Position.Equals(rider.state.Position));
        }

        [Test]
        public void AControllerLoadsOntoGroundThatWasNotMirrored()
        {
            BoxCollider floor = Floor();
            FootholdController controller = Controller();
            Vector3 place = Walk(controller, 1);
            byte[] saved = controller.SaveState();
            UnityEngine.Object.DestroyImmediate(floor.gameObject);
            Walk(controller, 0);
            (controller.transform.position, controller.height) = (new Vector3(900, 0, 0), 1.5f);
            floor = Floor();
            Physics.SyncTransforms();

            controller.LoadState(saved);
            Assert.IsTrue(controller.groundCollider == floor && controller.height == 2);
            AssertNear(place, controller.transform.position);
        }

        [Test]
        public void AllAreLoadedOrNone()
        {
            Floor();
            Physics.SyncTransforms();
            FootholdCharacter first = Character(1, 0, 0.01f), second = Character(2, 5, 0.01f);
            FootholdScene.main.Tick(Dt);
            byte[] saved = FootholdScene.main.SaveCharacters();
            second.Teleport(new Vector3(9, 9, 9));
            FootholdScene.main.LoadCharacters(saved);
            AssertNear(new Vector3(5, 0.01f, 0), second.transform.position);

            first.Teleport(Vector3.one);
            second.enabled = false;
            Assert.Throws<ArgumentException>(() => FootholdScene.main.LoadCharacters(saved));
            Assert.Throws<FootholdException>(() => first.LoadState(saved));
            AssertNear(Vector3.one, first.state.Position.ToVector3());
        }
    }
}
