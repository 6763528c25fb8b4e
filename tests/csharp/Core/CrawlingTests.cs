using Foothold.Core;
using NUnit.Framework;

public sealed class CrawlingTests : WorldFixture
{
    /// <summary>On a floor at y = 0, under a ceiling at y = 4.</summary>
    CharacterHandle Crawler()
    {
        world.CreateBox(At(0, -0.5, 0), new Vec3(3, 0.5f, 3));
        world.CreateBox(At(0, 4.5, 0), new Vec3(3, 0.5f, 3));
        CharacterHandle bug = Character();
        world.StartCrawling(bug, CrawlerDesc.Default);
        Run(Dt);
        return bug;
    }

    [Test]
    public void ACrawlerLaunchesToTheCeilingAndLetsGo()
    {
        CharacterHandle bug = Crawler();
        Assert.AreEqual(25f, world.GetCrawlerDesc(bug).LaunchRange);
        Assert.AreEqual(AimOutcome.OutOfRange, world.Aim(bug, new Vec3(3, 1, 0)).Outcome);
        Assert.AreEqual(AimOutcome.Clear, world.Launch(bug, new Vec3(0, 1, 0)).Outcome);
        Run(1);
        Assert.AreEqual(4 - Radius - Skin, world.GetCrawlerState(bug).Centre.Y, Millimetre);
        world.LetGo(bug);
        Assert.AreEqual(CrawlMode.Falling, world.GetCrawlerState(bug).Mode);
        world.StopCrawling(bug);
        Assert.Throws<FootholdException>(() => world.GetCrawlerState(bug));
    }

    [Test]
    public void ACrawlerFollowsAPathFromASavedGraph()
    {
        CharacterHandle bug = Crawler();
        GraphHandle built = world.CreateGraph(GraphDesc.Default);
        Assert.IsTrue(world.UpdateGraph(built, 10).Progress < 1);
        world.CancelGraphUpdate(built);
        GraphStatus status = world.UpdateGraph(built);
        GraphHandle graph = world.LoadGraph(world.SaveGraph(built));
        world.DestroyGraph(built);
        Assert.AreEqual(1f, world.GetDesc(graph).Spacing);
        Assert.AreEqual((int)status.Points, world.GetPoints(graph, new GraphPoint[1]));
        Assert.AreEqual((int)(status.CrawlLinks + status.LaunchLinks), world.GetLinks(graph, new GraphLink[1]));

        var (goal, waypoints) = (new Position(1, 3.5, 1), new Waypoint[16]);
        Assert.AreEqual(SearchOutcome.Found, world.FindPath(graph, new Position(0, 0.5, 0), goal, waypoints).Outcome);
        Assert.AreEqual((int)world.FollowPath(bug, graph, goal).Waypoints, world.GetFollowedPath(bug, waypoints));
        Run(3);
        Assert.AreEqual(FollowStatus.Arrived, world.GetCrawlerState(bug).FollowStatus);
        Assert.AreEqual(4 - Radius - Skin, world.GetCrawlerState(bug).Centre.Y, Millimetre);
        world.StopFollowing(bug);
        Assert.AreEqual(0, world.GetFollowedPath(bug, waypoints));
    }
}
