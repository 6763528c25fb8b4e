using System.Collections;
using System.Collections.Generic;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    /// <summary>Agents that go by a mesh.</summary>
    public sealed class NavigationTests : NavmeshFixture
    {
        [Test]
        public void AnAgentFollowsATransformRoundAWallUntilThatIsDestroyed()
        {
            FootholdNavmesh navmesh = Rooms();
            Door();
            navmesh.Bake();
            FootholdSteering agent = Agent(navmesh, West);
            Transform target = Keep(new GameObject("Target")).transform;
            target.position = East;
            agent.Arrive(target);
            Run(0.1f);
            Assert.AreEqual(15, agent.GetPath(corners).Length, 0.6);
            Run(7);
            AssertNear(East, agent.transform.position, 0.15f);
            for (int step = 0; step < 100; step++, Run(Dt))
                target.position += Vector3.back * 0.05f;
            Run(2);
            AssertNear(target.position, agent.transform.position, 0.15f);
            Assert.AreEqual(SteeringStatus.Arrived, agent.state.Status);
            Object.DestroyImmediate(target.gameObject);
            Run(Dt);
            Assert.AreEqual(SteeringStatus.Idle, agent.state.Status);
        }

        [Test]
        public void AnotherGoalOrDisablingEndsTheFollowing()
        {
            Floor();
            FootholdSteering agent = Agent(null, West);
            var body = agent.GetComponent<FootholdCharacter>();
            Transform target = Keep(new GameObject("Target")).transform;
            System.Action[] endings =
            {
                agent.Stop, () => agent.Follow(new Vector3[0]),
                () => (agent.enabled, agent.enabled) = (false, true), () => (body.enabled, body.enabled) = (false, true),
            };
            foreach (System.Action end in endings)
            {
                agent.Flee(target);
                Run(Dt);
                Assert.AreEqual(SteeringStatus.Moving, agent.state.Status);
                end();
                target.position += Vector3.forward;
                Run(Dt);
                Assert.AreEqual(SteeringStatus.Idle, agent.state.Status);
            }
        }

        [Test]
        public void AScriptCarriesAnAgentOverAHostLink()
        {
            FootholdNavmesh navmesh = Rooms();
            Door();
            var link = Make<FootholdNavLink>(0, 0, 0);
            (link.startPoint, link.endPoint, link.kind) = (Vector3.right * 2, Vector3.left * 2, NavLinkKind.Host);
            navmesh.Bake();
            FootholdSteering agent = Agent(navmesh, West);
            var log = new List<string>();
            agent.linkStarted += (kind, which) => log.Add($"started {kind} {which == link}");
            agent.linkEnded += (kind, which) => log.Add($"ended {kind} {which == link}");
            link.started += who => who.GetComponent<FootholdCharacter>().Teleport(link.FarEnd(who.transform.position));
            link.ended += who => log.Add($"at {who.transform.position.x:F0}");
            agent.Arrive(East);
            Run(4);
            AssertNear(East, agent.transform.position, 0.15f);
            Assert.AreEqual("started Host True, ended Host True, at 2", string.Join(", ", log));
        }

        [Test]
        public void AJumpThatWasFoundIsAnnouncedToo()
        {
            Box(new Vector3(-3.6f, -0.5f, 0), new Vector3(6, 1, 4));
            Box(new Vector3(3.6f, -0.5f, 0), new Vector3(6, 1, 4));
            var navmesh = Make<FootholdNavmesh>(0, 0, 0);
            navmesh.Bake();
            FootholdSteering agent = Agent(navmesh, West);
            var log = new List<string>();
            agent.linkStarted += (kind, link) => log.Add($"{kind} {link == null} {agent.transform.position.x < 0}");
            agent.linkEnded += (kind, link) => log.Add($"{kind} {link == null} {agent.transform.position.x < 0}");
            agent.Arrive(East);
            Run(5);
            AssertNear(East, agent.transform.position, 0.15f);
            Assert.AreEqual("Jump True True, Jump True False", string.Join(", ", log));
        }

        [Test]
        public void AMeshForACharacterWithMovesLeadsUpALadder()
        {
            Box(new Vector3(0, -0.5f, 0), new Vector3(14, 1, 6));
            Box(new Vector3(4, 2, 0), new Vector3(6, 4, 6));
            Box(new Vector3(0.95f, 2, 1.5f), new Vector3(0.1f, 4, 1)).gameObject.AddComponent<FootholdSurface>().ladder = true;
            var navmesh = Make<FootholdNavmesh>(0, 0, 0);
            FootholdSteering agent = Agent(navmesh, West);
            navmesh.character = agent.gameObject.AddComponent<FootholdMoves>().GetComponent<FootholdCharacter>();
            navmesh.Bake();
            var kinds = new List<NavLinkKind>();
            agent.linkStarted += (kind, _) => kinds.Add(kind);
            agent.Arrive(East + Vector3.up * 4);
            Run(8);
            AssertNear(East + Vector3.up * 4, agent.transform.position, 0.15f);
            Assert.AreEqual("Ladder", string.Join(" ", kinds));
        }

        [Test]
        public void AnAgentThatIsTooLargeIsToldSoOnce()
        {
            FootholdSteering agent = Agent(Rooms(), West);
            agent.GetComponent<FootholdCharacter>().radius = 0.5f;
            ExpectError("FootholdSteering.*radius");
            Run(0.1f);
        }

        [UnityTest]
        public IEnumerator AnAgentCrossesAShipThatSailsAndTurnsWithNothingBakedAgain()
        {
            FootholdNavmesh navmesh = Rooms();
            Transform ship = navmesh.transform;
            var locked = Make<FootholdNavArea>(0, 0, 0);
            (locked.size, locked.closed) = (new Vector3(1, 2, 3), true);
            locked.transform.SetParent(ship, true);
            foreach (BoxCollider part in Made<BoxCollider>())
            {
                part.transform.SetParent(ship, true);
                navmesh.platform = navmesh.platform != null ? navmesh.platform : part;
            }

            var hull = ship.gameObject.AddComponent<Rigidbody>();
            (hull.isKinematic, hull.interpolation) = (true, RigidbodyInterpolation.Interpolate);
            navmesh.collidersPerStep = 1;
            ulong digest = navmesh.Bake().Digest;
            FootholdSteering agent = Agent(navmesh, West);
            Transform helm = new GameObject("Helm").transform;
            helm.SetParent(ship, false);
            helm.localPosition = East;
            agent.Arrive(helm);
            float farthest = 0;
            for (int step = 1; step <= 450; step++)
            {
                hull.MovePosition(Vector3.forward * (8 * step * Dt));
                hull.MoveRotation(Quaternion.Euler(0, 10 * step * Dt, 0));
                yield return new WaitForFixedUpdate();
                Vector3 feet = agent.GetComponent<FootholdCharacter>().state.Position.ToVector3();
                farthest = Mathf.Max(farthest, (Quaternion.Inverse(hull.rotation) * (feet - hull.position)).z);
                if (step == 450)
                    AssertNear(hull.position + hull.rotation * East, feet, 0.15f);
                yield return null;
                Assert.AreEqual(digest, navmesh.status.Digest, $"In step {step}.");
            }

            Assert.Greater(farthest, 5.2);
        }
    }
}
