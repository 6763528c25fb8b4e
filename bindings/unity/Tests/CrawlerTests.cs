using System.Linq;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    public sealed class CrawlerTests : SceneFixture
    {
        const float Lift = 0.31f;

        [Test]
        public void CarriedInputClimbsAWallUntilItIsDisabled()
        {
            FootholdCrawler bug = Crawler();
            var body = bug.GetComponent<FootholdCharacter>();
            (bug.carriedInput, body.wishVelocity) = (true, Vector3.right * 4);
            Tick(50);
            AssertNear(new Vector3(3 - Lift, Lift + 4 - (3 - Lift), 0), bug.state.Centre.ToVector3());
            AssertNear(Vector3.left, bug.rotation * Vector3.up);
            (bug.enabled, body.wishVelocity) = (false, Vector3.zero);
            // It keeps its speed up the wall, so it lands after 1.07 s.
            Tick(60);
            Assert.AreEqual(0.01f, body.state.Position.Y, Close);
        }

        [Test]
        public void ItLaunchesAtAFarWallAndLetsGo()
        {
            FootholdCrawler bug = Crawler();
            Box(new Vector3(-20.5f, 2, 0), new Vector3(1, 4, 20));
            Physics.SyncTransforms();
            Aim aim = bug.Launch(new Vector3(-10, 1, 0));
            Tick(60);
            Assert.AreEqual(Lift - 20, aim.Centre.X, Close);
            AssertNear(aim.Centre.ToVector3(), bug.state.Centre.ToVector3());
            bug.LetGo();
            Tick(50);
            Assert.AreEqual(Lift, bug.state.Centre.Y, Close);
        }

        [Test]
        public void ItFollowsAStoredGraphOntoAWall()
        {
            FootholdCrawler bug = Crawler();
            var graph = Make<FootholdSurfaceGraph>(0, 2, 0);
            graph.size = new Vector3(10, 6, 6);
            Assert.AreEqual(1f, graph.Build().Progress);
            graph.Load(graph.Save());
            var top = new Vector3(3.5f, 4 + Lift, 1);
            Assert.AreEqual(SearchOutcome.Found, bug.FollowPath(graph, top).Outcome);
            Tick(150);
            AssertNear(top, bug.state.Centre.ToVector3(), 0.005f);

            uint before = graph.status.Points;
            Box(new Vector3(-3, 1, 0), new Vector3(1, 2, 1));
            graph.Rescan();
            Assert.Greater(graph.Build().Points, before);
        }

        [Test]
        public void LinkSpacingsSaysHowFarLinksReach()
        {
            Floor();
            Physics.SyncTransforms();
            var graph = Make<FootholdSurfaceGraph>(0, 0, 0);
            (graph.size, graph.linkSpacings) = (new Vector3(8, 1, 8), 2.5f);
            graph.Build();
            float longest = graph.GetLinks().Where(link => link.Kind == LinkKind.Crawl).Max(link => link.Length);
            Assert.AreEqual(Mathf.Sqrt(5), longest, 0.002f);
        }

        static void Tick(int count)
        {
            for (int tick = 0; tick < count; tick++)
                FootholdScene.main.Tick(Dt);
        }

        FootholdCrawler Crawler()
        {
            Floor();
            Wall();
            Physics.SyncTransforms();
            return Make<FootholdCharacter>(0, 0.01f, 0).gameObject.AddComponent<FootholdCrawler>();
        }
    }
}
