using System;
using System.Collections;
using System.Linq;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Foothold.Tests
{
    /// <summary>Baking, links, areas and queries, with no character to bring colliders into the library.</summary>
    public sealed class NavmeshTests : NavmeshFixture
    {
        [UnityTest]
        public IEnumerator ItBakesOverSeveralFramesWithinItsBudget()
        {
            FootholdNavmesh navmesh = Rooms();
            (navmesh.budget, navmesh.collidersPerStep) = (500, 1);
            int frames = 0;
            for (; navmesh.status.Progress < 1 && frames < 5000; frames++)
                yield return null;
            Assert.Greater(frames, 10);
            Assert.AreEqual("near", Way(navmesh));
        }

        [UnityTest]
        public IEnumerator ADoorReachesItHoweverItComesAndGoes()
        {
            FootholdNavmesh navmesh = Rooms();
            (navmesh.budget, navmesh.collidersPerStep) = (1_000_000, 2);
            navmesh.Bake();
            BoxCollider door = null;
            (Action change, string way)[] changes =
            {
                (() => door = Door(), "far"),
                (() => door.enabled = false, "near"),
                (() => door.enabled = true, "far"),
                (() => door.transform.position += Vector3.up * 500, "near"),
                (() => door.transform.position -= Vector3.up * 500, "far"),
                (() => door.gameObject.SetActive(false), "near"),
                (() => door.gameObject.SetActive(true), "far"),
                (() => door.isTrigger = true, "near"),
                (() => door.isTrigger = false, "far"),
                (() => FootholdScene.main.autoTick = false, "far"),
                (() => Object.DestroyImmediate(door.gameObject), "near"),
            };
            for (int i = 0; i < changes.Length; i++)
            {
                changes[i].change();
                for (int step = 0; step < 25; step++)
                    yield return new WaitForFixedUpdate();
                yield return null;
                Assert.AreEqual(changes[i].way, Way(navmesh), $"After change {i}.");
                // A mesh sees a collider that was moved come to rest only in frames.
                for (int step = 0; step < 15; step++)
                    yield return new WaitForFixedUpdate();
            }
        }

        [Test]
        public void AnAreaCostsOrClosesAndTheHighestPriorityCounts()
        {
            FootholdNavmesh navmesh = Rooms();
            FootholdNavArea mud = Make<FootholdNavArea>(0, 0, 0), plank = Make<FootholdNavArea>(0, 0, 0);
            (mud.size, mud.priority, plank.size, plank.enabled) = (new Vector3(2, 2, 4), 1, new Vector3(3, 2, 4), false);
            string WayAfter(Action change)
            {
                change();
                navmesh.Bake();
                return Way(navmesh);
            }

            Assert.AreEqual("near", WayAfter(() => mud.cost = 1));
            Assert.IsTrue(navmesh.FindNearest(Vector3.zero, 1, out NavHit hit) && navmesh.GetArea(hit.Area) == mud);
            Assert.AreEqual("far", WayAfter(() => mud.cost = 5));
            Assert.AreEqual("far", WayAfter(() => plank.enabled = true));
            Assert.AreEqual("near", WayAfter(() => plank.priority = 2));
            Assert.AreEqual("far", WayAfter(() => plank.closed = true));
            Assert.AreEqual("far", WayAfter(() => Object.DestroyImmediate(plank)));
            Assert.AreEqual("near", WayAfter(() => mud.transform.position = new Vector3(4, 0, -5)));
            ExpectError("FootholdNavArea.*cost");
            Assert.AreEqual("near", WayAfter(() => mud.cost = float.NaN));
            navmesh.Bake();
        }

        [Test]
        public void ALinkCountsWhileItIsEnabledAndOnlyForItsMesh()
        {
            FootholdNavmesh navmesh = Rooms(), other = Make<FootholdNavmesh>(0, 0, 0);
            other.size = navmesh.size;
            Door();
            var link = Make<FootholdNavLink>(0, 0, 0);
            (link.startPoint, link.endPoint, link.navmesh) = (Vector3.left * 2, Vector3.right * 2, navmesh);
            navmesh.Bake();
            other.Bake();
            Assert.AreEqual("far near", $"{Way(other)} {Way(navmesh)}");
            Assert.AreSame(link, navmesh.GetLink(corners[2].LinkKey));
            (link.startPoint, link.endPoint) = (link.endPoint, link.startPoint);
            navmesh.Bake(0);
            Assert.AreEqual("near", Way(navmesh));
            link.bidirectional = false;
            navmesh.Bake(0);
            Assert.AreEqual("far", Way(navmesh));
            (link.bidirectional, link.enabled) = (true, false);
            navmesh.Bake(0);
            Assert.AreEqual("far", Way(navmesh));
        }

        [Test]
        public void ItIsBakedForACharacterAndAnswersQueries()
        {
            FootholdNavmesh navmesh = Rooms();
            navmesh.character = Make<FootholdCharacter>(-5, 0.01f, 3);
            navmesh.character.radius = 0.6f;
            navmesh.Bake();
            Assert.IsFalse(navmesh.Raycast(West, East, out NavHit hit));
            Assert.IsTrue(navmesh.Raycast(West + Vector3.back * 4, East + Vector3.back * 4, out hit));
            Assert.AreEqual(-0.5 - 0.61, hit.Position.X, 0.25);
            Assert.IsTrue(navmesh.Raycast(West * 10, East, out hit));
            Assert.IsFalse(navmesh.FindNearest(West * 10, 5, out hit));
            Assert.IsTrue(navmesh.FindRandom(West, 1, seed: 3, out hit));
            AssertNear(West, hit.Position.ToVector3(), 1.01f);
            Assert.IsTrue(navmesh.GetTriangles().All(triangle => Math.Abs(triangle.A.X) < 8));
        }

        [UnityTest]
        public IEnumerator BadSettingsAreNamedOnce()
        {
            FootholdNavmesh flat = Rooms(), fine = Make<FootholdNavmesh>(0, 0, 0);
            (flat.size, fine.cellSize) = (new Vector3(5, 0, 5), 0.001f);
            ExpectError("FootholdNavmesh.*cell_size");
            ExpectError("FootholdNavmesh.*size is");
            for (int step = 0; step < 3; step++)
                yield return new WaitForFixedUpdate();
            StringAssert.Contains("not active", Assert.Throws<InvalidOperationException>(() => flat.Bake()).Message);
        }
    }
}
