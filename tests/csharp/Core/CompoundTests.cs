using System;
using Foothold.Core;
using NUnit.Framework;

public sealed class CompoundTests : WorldFixture
{
    static readonly Vec3 East = new Vec3(1, 0, 0), Down = new Vec3(0, -10, 0);

    [Test]
    public void EachPartHasItsSize()
    {
        Floor();
        void AssertDepth(double expected, Part part, params Vec3[] points)
        {
            using var shape = new Compound(new[] { part }, points);
            Assert.IsTrue(world.CastShape(shape, new Position(0, 5, 0), Quat.Identity, Down, out Hit hit));
            Assert.AreEqual(expected, 5 - hit.Distance, Millimetre);
        }

        AssertDepth(1.5, Part.Sphere(0.5f).At(new Vec3(0, -1, 0)));
        AssertDepth(1.5, Part.Capsule(0.2f, 3));
        AssertDepth(2, Part.Box(new Vec3(1, 2, 3)));
        AssertDepth(0.4, Part.Cylinder(0.4f, 3).At(default, new Quat(0, 0, MathF.Sqrt(0.5f), MathF.Sqrt(0.5f))));
        AssertDepth(0.7, Part.Stilt(0.7f));
        AssertDepth(2, Part.Hull(4), new Vec3(0, -2, 0), East, new Vec3(0, 0, 1), new Vec3(-1, 0, -1));
    }

    [Test]
    public void AShapeNeedsRoomToBeTakenAndToTurn()
    {
        Floor();
        Wall();
        world.CreateBox(At(-2, 0, 0), new Vec3(1, 10, 50));
        CharacterHandle driver = Character(0.5);
        using var car = new Compound(new[] { Part.Box(new Vec3(1, 0.5f, 2)).At(new Vec3(0, 0.5f, 0)) });
        world.SetFacing(driver, East);
        Assert.IsFalse(world.TrySetShape(driver, car));
        Assert.IsTrue(world.TrySetShape(driver, car, ShapeFlags.Forced));
        world.SetFacing(driver, new Vec3(0, 0, 1));
        Run(Dt);
        // The corridor is 3 m wide, and the car's width across it is 2 cos a + 4 sin a.
        double most = Math.Asin((3 - 2 * Skin) / Math.Sqrt(20)) - Math.Atan(0.5);
        Assert.AreEqual(Math.Sin(most), world.Turn(driver, East).Facing.X, Millimetre);
        Assert.IsTrue(world.TrySetShape(driver, null));
        Assert.AreEqual(2 - Radius - Skin, world.Move(driver, new Vec3(5, 0, 0), 1).Position.X, Millimetre);
    }

    [Test]
    public void QueriesListEveryHitAndSeeRewrittenHeights()
    {
        Floor();
        HeightfieldDesc grid = HeightfieldDesc.Default;
        grid.Columns = grid.Rows = 2;
        ColliderHandle field = world.CreateHeightfield(At(0, 1, 0), grid, new float[4]);
        world.SetHeights(field, 0, 0, 2, 2, new float[] { 2, 2, 2, 2 });
        using var ball = new Compound(new[] { Part.Sphere(0.25f) });
        var hits = new Hit[2];
        var above = new Position(0.5, 5, 0.4);
        Assert.AreEqual(2, world.CastRayAll(above, Down, hits));
        Assert.AreEqual(2, hits[0].Distance, Millimetre);
        Assert.AreEqual(2, world.CastShapeAll(ball, above, Quat.Identity, Down, hits));
        Assert.AreEqual(4.75, hits[1].Distance, Millimetre);
        Assert.AreEqual(1, world.OverlapShape(ball, new Position(0.5, 3.2, 0.4), Quat.Identity, hits));
        Assert.AreEqual(field, hits[0].Collider);
    }

    [Test]
    public void MisuseThrows()
    {
        StringAssert.Contains("parts[0]", Assert.Throws<FootholdException>(() => new Compound(new Part[1])).Message);
        var ball = new Compound(new[] { Part.Sphere(1) });
        Assert.Throws<FootholdException>(() => world.TrySetShape(default, ball));
        ball.Dispose();
        ball.Dispose();
        Assert.Throws<ObjectDisposedException>(() => world.TrySetShape(Character(), ball));
        Assert.Throws<ArgumentNullException>(() => world.OverlapShape(null, default, Quat.Identity, default));
    }
}
