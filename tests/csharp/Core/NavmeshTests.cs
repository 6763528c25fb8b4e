using System;
using Foothold.Core;
using NUnit.Framework;

public sealed class NavmeshTests : WorldFixture
{
    static readonly Position West = new Position(-4, 0, 0), East = new Position(4, 0, 0);

    readonly NavPoint[] points = new NavPoint[16];

    [Test]
    public void ASavedMeshIsSearchedWithItsLinksAndFlags()
    {
        // Two floors, 1 m apart.
        world.CreateBox(At(-3.5, -1, 0), new Vec3(3, 1, 2));
        world.CreateBox(At(3.5, -1, 0), new Vec3(3, 1, 2));
        NavmeshHandle baked = world.CreateNavmesh(NavmeshDesc.Default);
        Assert.IsTrue(world.UpdateNavmesh(baked, 1).Progress < 1);
        NavmeshStatus status = world.UpdateNavmesh(baked);
        NavmeshHandle mesh = world.LoadNavmesh(world.SaveNavmesh(baked));
        world.DestroyNavmesh(baked);
        Assert.AreEqual((int)status.Links, world.GetNavmeshLinks(mesh, default));

        Assert.AreEqual(SearchOutcome.Found, world.FindNavmeshPath(mesh, West, East, points).Outcome);
        Assert.IsTrue(Array.Exists(points, point => point.LinkKind == NavLinkKind.Jump));
        PathSummary walked = world.FindNavmeshPath(mesh, West, East, points, NavPathFlags.NoJumps);
        Assert.AreEqual(SearchOutcome.Partial, walked.Outcome);
        int across = 0;
        for (ulong seed = 0; seed < 40; seed++)
        {
            Assert.IsTrue(world.FindNavmeshRandom(mesh, West, 20, seed, NavPathFlags.NoJumps).Position.X < 0);
            across += world.FindNavmeshRandom(mesh, West, 20, seed).Position.X > 0 ? 1 : 0;
        }

        Assert.AreEqual(20, across, 12);
        Assert.AreEqual(NavHitFlags.Found | NavHitFlags.Blocked, world.CastNavmeshRay(mesh, West, East).Flags);
    }
}
