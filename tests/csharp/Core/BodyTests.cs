using Foothold.Core;
using NUnit.Framework;

public sealed class BodyTests : WorldFixture
{
    [Test]
    public void ABodyTakesItsCollidersAlong()
    {
        ColliderHandle first = world.CreateSphere(At(1, 0, 0), 1), second = world.CreateSphere(At(0, 0, 2), 1);
        BodyHandle[] bodies = { world.CreateBody(BodyDesc.Default, new[] { first }) };
        Assert.IsTrue(world.GetBody(second).IsNull);
        world.SetColliders(bodies[0], new[] { first, second });
        Assert.AreEqual(bodies[0], world.GetBody(second));

        world.SetState(bodies[0], new BodyState { Position = new Position(0, 3, 0) }, Dt);
        Assert.AreEqual(new Position(0, 3, 2), world.GetDesc(second).Position);
        world.SetStates(bodies, new[] { new BodyState { Velocity = new Vec3(0, 0, 4) } }, Dt);
        var states = new BodyState[1];
        world.GetStates(bodies, states);
        Assert.AreEqual(4f, states[0].Velocity.Z);
        Assert.AreEqual(states[0], world.GetState(bodies[0]));

        world.DestroyBody(bodies[0]);
        Assert.IsTrue(world.GetBody(first).IsNull);
    }

    [Test]
    public void APushComesBackAsAnImpulse()
    {
        Floor();
        BodyHandle body = world.CreateBody(BodyDesc.Default, new[] { Wall() });
        BodyDesc desc = world.GetDesc(body);
        (desc.Mass, desc.UserData) = (5000, 7);
        world.SetDesc(body, desc);
        CharacterHandle pusher = Character(2 - Radius - Skin, Skin, CharacterFlags.PushBodies);
        world.Move(pusher, new Vec3(0.1f, 0, 0), Dt);

        var impulses = new BodyImpulse[2];
        Assert.AreEqual(1, world.PollBodyImpulses(impulses));
        Assert.AreEqual(7ul, impulses[0].UserData);
        Assert.AreEqual(world.GetDesc(pusher).PushForce * Dt, impulses[0].Impulse.X, Millimetre);
    }
}
