using System;
using Foothold.Core;
using NUnit.Framework;

public sealed class ColliderTests : WorldFixture
{
    static readonly Vec3[] Pyramid =
    {
        new Vec3(-1, 0, -1), new Vec3(1, 0, -1), new Vec3(1, 0, 1), new Vec3(-1, 0, 1), new Vec3(0, 2, 0),
    };

    static readonly Vec3[] Triangle = { new Vec3(-1, 1.5f, -1), new Vec3(0, 1.5f, 2), new Vec3(1, 1.5f, -1) };
    static readonly uint[] Indices = { 0, 1, 2 };

    [Test]
    public void EachShapeIsWhereItsArgumentsPutIt()
    {
        AssertTop(0.5, world.CreateBox(At(0, 0, 0), new Vec3(2, 0.5f, 3)));
        AssertTop(0.75, world.CreateSphere(At(0, 0, 0), 0.75f));
        AssertTop(1.5, world.CreateCapsule(At(0, 0, 0), 0.5f, 3));
        AssertTop(2, world.CreateCylinder(At(0, 0, 0), 0.5f, 4));
        AssertTop(-3, world.CreatePlane(At(0, -3, 0)));
        AssertTop(1, world.CreateHull(At(0.5, 0, 0), Pyramid));
        AssertTop(1.5, world.CreateMesh(At(0, 0, 0), Triangle, Indices));
        AssertTop(2, world.CreateHeightfield(At(-0.5, 0, -0.25), Grid(2, 2), new float[] { 1, 3, 1, 3 }));
    }

    [Test]
    public void ASharedShapeOutlivesItsHandle()
    {
        AssertTop(1, Share(Shape.CreateHull(Pyramid), At(0.5, 0, 0)));
        AssertTop(1.5, Share(Shape.CreateMesh(Triangle, Indices), At(0, 0, 0)));
        AssertTop(2, Share(Shape.CreateHeightfield(Grid(2, 2), new float[] { 1, 3, 1, 3 }), At(-0.5, 0, -0.25)));
    }

    [Test]
    public void AHoleLetsARayThrough()
    {
        world.CreateHeightfield(At(0, 0, 0), Grid(3, 2), new float[6], new[] { Hole.None, Hole.Cell });
        Assert.IsTrue(world.CastRay(new Position(0.4, 1, 0.5), new Vec3(0, -2, 0), out _));
        Assert.IsFalse(world.CastRay(new Position(1.4, 1, 0.5), new Vec3(0, -2, 0), out _));
    }

    [Test]
    public void SettingsAndPosesChange()
    {
        ColliderHandle[] boxes = { Floor(), Wall() };
        ColliderDesc desc = world.GetDesc(boxes[1]);
        (desc.UserData, desc.Layers) = (ulong.MaxValue, 1ul << 40);
        world.SetDesc(boxes[1], desc);
        Assert.IsTrue(world.CastRay(new Position(0, 1, 0), new Vec3(5, 0, 0), out Hit hit));
        Assert.AreEqual(ulong.MaxValue, hit.UserData);
        Assert.AreEqual(Hit.NoTriangle, hit.Triangle);

        world.SetEnabled(boxes[1], false);
        Assert.IsFalse(world.CastRay(new Position(0, 1, 0), new Vec3(5, 0, 0), out _));
        world.SetEnabled(boxes[1], true);
        ColliderPose[] poses =
        {
            new ColliderPose(new Position(0, -2, 0), Quat.Identity),
            new ColliderPose(new Position(4, 0, 0), Quat.Identity, PoseFlags.Teleport),
        };
        world.SetPoses(boxes, poses, Dt);
        Assert.AreEqual(-2.0, world.GetDesc(boxes[0]).Position.Y);
        Assert.IsTrue(world.CastRay(new Position(0, 1, 0), new Vec3(5, 0, 0), out hit));
        Assert.AreEqual(3, hit.Distance, Millimetre);
    }

    [Test]
    public void CastsAndOverlapsMeasureFromTheirShape()
    {
        ColliderHandle wall = Wall();
        Position low = new Position(0, 1, 0), high = new Position(1, 2, 0);
        Assert.IsTrue(world.CastSphere(low, 0.5f, new Vec3(5, 0, 0), out Hit hit));
        Assert.AreEqual(1.5, hit.Distance, Millimetre);
        Assert.IsTrue(world.CastCapsule(low, high, 0.25f, new Vec3(5, 0, 0), out hit));
        Assert.AreEqual(0.75, hit.Distance, Millimetre);
        Assert.AreEqual(-1, hit.Normal.X, Millimetre);

        QueryFilter filter = QueryFilter.Default;
        filter.IgnoredCollider = wall;
        Assert.IsFalse(world.CastSphere(low, 0.5f, new Vec3(5, 0, 0), out _, filter));

        Floor();
        var hits = new Hit[1];
        Assert.AreEqual(2, world.OverlapSphere(low, 2.5f, hits), "It counts those that do not fit.");
        Assert.AreEqual(wall, hits[0].Collider);
        Assert.AreEqual(1, world.OverlapCapsule(low, high, 1.25f, hits, filter));
        Assert.AreEqual(0.25, hits[0].Distance, Millimetre);
    }

    [Test]
    public void ABoxIsOutlinedFromCornerToCorner()
    {
        ColliderHandle box = world.CreateBox(At(0, 0, 0), new Vec3(1, 2, 3));
        var lines = new DebugLine[world.GetColliderLines(default, 10, default)];
        Assert.Greater(world.GetColliderLines(default, 10, lines), 11);
        foreach (DebugLine line in lines)
        {
            Assert.AreEqual(box, line.Collider);
            Assert.AreEqual(6, Math.Abs(line.To.X) + Math.Abs(line.To.Y) + Math.Abs(line.To.Z), Millimetre);
        }
    }

    static HeightfieldDesc Grid(uint columns, uint rows)
    {
        HeightfieldDesc grid = HeightfieldDesc.Default;
        (grid.Columns, grid.Rows) = (columns, rows);
        return grid;
    }

    ColliderHandle Share(Shape shape, ColliderDesc desc)
    {
        using (shape)
            return world.CreateCollider(desc, shape);
    }

    void AssertTop(double height, ColliderHandle collider)
    {
        Assert.IsTrue(world.CastRay(new Position(0, 10, 0), new Vec3(0, -20, 0), out Hit hit));
        Assert.AreEqual(collider, hit.Collider);
        Assert.AreEqual(height, hit.Position.Y, Millimetre);
        world.DestroyCollider(collider);
    }
}
