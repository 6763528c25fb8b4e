using Foothold.Core;
using NUnit.Framework;

public sealed class SteeringTests : WorldFixture
{
    [Test]
    public void AnAgentArrivesRoundAPostAndThenFollowsAPath()
    {
        Floor();
        world.CreateBox(At(3, 0, 0), new Vec3(0.5f, 3, 0.5f));
        CharacterHandle agent = Character();
        SteeringDesc desc = SteeringDesc.Default;
        desc.Speed = 4;
        world.SetSteering(agent, desc);
        Assert.AreEqual(desc, world.GetSteering(agent));

        world.SetGoal(agent, new Goal { Kind = GoalKind.Arrive, Position = new Position(6, 0, 0) });
        Run(2.5f);
        Assert.AreEqual(SteeringStatus.Arrived, world.GetSteeringState(agent).Status);
        Assert.AreEqual(0u, world.GetSteeringState(agent).Collisions);

        world.SetPath(agent, new[] { new Position(6, 0, 2), new Position(8, 0, 2) });
        Run(2);
        Assert.AreEqual(8, world.GetState(agent).Position.X, desc.ArrivalDistance);

        world.RemoveSteering(agent);
        Assert.AreEqual(SteeringStatus.Idle, world.GetSteeringState(agent).Status);
    }

    [Test]
    public void BareFeelersTurnAWishAlongAWall()
    {
        Wall();
        CharacterHandle player = Character(1.5);
        SteeringDesc desc = SteeringDesc.Default;
        (desc.FeelerMode, desc.FeelerStrength) = (FeelerMode.Rays, 0);
        world.SetSteering(player, desc);
        Vec3 bent = world.ApplyFeelers(player, new Vec3(4, 0, 3), Dt);
        Assert.AreEqual(0, bent.X, Millimetre);
        Assert.AreEqual(5, bent.Z, Millimetre);
        Assert.Greater(world.GetMoveReach(player, 0, Dt).Distance, desc.FeelerLength);

        StepLiftQuery body = StepLiftQuery.Default;
        (body.Position, body.WishedVelocity) = (world.GetState(player).Position, new Vec3(4, 0, 3));
        Assert.AreEqual(bent, world.Assist(body, desc, default, default, Dt).Velocity);
        Assert.AreEqual(5 * Dt, world.GetAssistReach(body, desc, Dt).Travel, Millimetre);
    }
}
