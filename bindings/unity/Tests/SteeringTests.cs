using System;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    public sealed class SteeringTests : SceneFixture
    {
        Collider post;

        [SetUp]
        public void BuildAPost()
        {
            FootholdScene.main.autoTick = false;
            Floor();
            post = Box(new Vector3(4, 1.5f, 0.1f), new Vector3(1, 3, 1));
            Physics.SyncTransforms();
        }

        [Test]
        public void FeelersTakeAControllerPastAPost()
        {
            FootholdController controller = Controller();
            Assert.IsTrue(IsBlocked(controller));
            var steering = controller.gameObject.AddComponent<FootholdSteering>();
            controller.transform.position = new Vector3(1, Standing, 0);
            Assert.Greater(Walk(controller, 6).x, 5.5f);
            Assert.AreEqual(0u, steering.state.Collisions);
            Assert.Throws<InvalidOperationException>(() => steering.Seek(Vector3.zero));

            steering.enabled = false;
            Assert.IsTrue(IsBlocked(controller));
        }

        [Test]
        public void AFastAgentSeesThePostInTime()
        {
            FootholdSteering agent = Agent(-6);
            agent.speed = 12;
            agent.Arrive(new Vector3(14, 0, 0));
            Tick(1, () => Assert.AreEqual(SteeringStatus.Moving, agent.state.Status));
            Assert.Greater(agent.GetComponent<FootholdCharacter>().velocity.magnitude, 11.5f);
            Tick(2);
            Assert.AreEqual((SteeringStatus.Arrived, 0u), (agent.state.Status, agent.state.Collisions));
        }

        [Test]
        public void AnAgentSeeksFleesAndFollows()
        {
            FootholdSteering agent = Agent(0);
            var target = Make<FootholdCharacter>(7, 0.01f, 0);
            agent.Seek(target);
            Tick(3);
            Assert.AreEqual(SteeringStatus.Arrived, agent.state.Status);

            agent.fleeDistance = 3;
            agent.Flee(target);
            Tick(2);
            Assert.AreEqual(3.1f, agent.state.Distance, 0.1f);

            agent.Follow(new[] { new Vector3(4, 0, -4), new Vector3(0, 0, -4) });
            Tick(5);
            AssertNear(new Vector3(0, 0, -4), agent.transform.position, 0.11f);
            agent.Stop();
            Assert.AreEqual(SteeringStatus.Idle, agent.state.Status);
        }

        [Test]
        public void ABadSettingIsLoggedOnceAndTheLastGoodOnesStay()
        {
            FootholdSteering agent = Agent(-6);
            agent.Seek(Vector3.zero);
            Tick(0.5f);
            agent.speed = float.NaN;
            ExpectError("speed is NaN");
            Tick(0.5f);
            Assert.AreEqual(3f, agent.state.Speed);
        }

        [Test]
        public void TheAssistKeepsItsLastGoodFeelersAndPassesWhatItsBodyDoes()
        {
            var capsule = Make<CapsuleCollider>(2.5f, 1, 0);
            capsule.gameObject.AddComponent<Rigidbody>();
            var assist = capsule.gameObject.AddComponent<FootholdRigidbodyAssist>();
            assist.feelers.mode = FeelerMode.Rays;
            assist.feelers.length = 2;
            var wish = new Vector3(4, 0, 1);
            int nobody = FootholdScene.main.SaveCharacters().Length;
            Assert.Less(assist.Assist(wish).x, 1);
            Assert.AreEqual(nobody, FootholdScene.main.SaveCharacters().Length);

            assist.feelers.length = float.NaN;
            ExpectError("feeler_length is NaN");
            Assert.Less(assist.Assist(wish).x + assist.Assist(wish).x, 2);
            Assert.Throws<FootholdException>(() => assist.Assist(wish * float.NaN));

            Physics.IgnoreCollision(capsule, post, true);
            Assert.AreEqual(wish, assist.Assist(wish));
        }

        static void Tick(float seconds, Action after = null)
        {
            for (int tick = 0; tick < seconds / Dt; tick++)
            {
                FootholdScene.main.Tick(Dt);
                after?.Invoke();
            }
        }

        FootholdSteering Agent(float x) =>
            Make<FootholdCharacter>(x, 0.01f, 0).gameObject.AddComponent<FootholdSteering>();
    }
}
