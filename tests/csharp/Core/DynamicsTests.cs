using Foothold.Core;
using NUnit.Framework;

public sealed class DynamicsTests : WorldFixture
{
    [Test]
    public void AStruckBodyFlies()
    {
        BodyDesc desc = BodyDesc.Default;
        (desc.Flags, desc.Mass) = (BodyFlags.Simulated, 2);
        BodyHandle ball = world.CreateBody(desc, new[] { world.CreateSphere(At(0, 0, 0), 1) });
        world.AddImpulse(ball, new Vec3(6, 0, 0), new Position(-1, 0, 0));
        Run(1);
        Assert.AreEqual(3, world.GetState(ball).Position.X, Millimetre);
    }

    [Test]
    public void TheStepLiftRaisesABodyAtAStep()
    {
        Floor();
        world.CreateBox(At(1 + Radius, 0, 0), new Vec3(1, 0.3f, 1));
        StepLiftQuery query = StepLiftQuery.Default;
        query.WishedVelocity = new Vec3(1, 0, 0);
        Assert.AreEqual(4 * Dt, world.GetStepLift(query, Dt).Lift, 1e-6);
        var rays = new DebugRay[8];
        Assert.AreEqual(4, world.GetStepLiftRays(query, Dt, rays));
        Assert.AreEqual(RayKind.LiftLow, rays[1].Kind);
    }
}
