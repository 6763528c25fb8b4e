using System;
using Foothold.Core;
using NUnit.Framework;

public sealed class CharacterTests : WorldFixture
{
    const double AtWall = 2 - Radius - Skin;

    [Test]
    public void AMoveStopsAtAWallAndReportsIt()
    {
        Floor();
        ColliderHandle wall = Wall();
        CharacterHandle character = Character(flags: CharacterFlags.DebugRays);
        CharacterState state = world.Move(character, new Vec3(5, 0, 0), Dt);
        Assert.AreEqual(AtWall, state.Position.X, Millimetre);
        Assert.IsTrue(state.Flags.HasFlag(StateFlags.OnWall | StateFlags.Grounded));

        var hits = new Hit[world.GetHits(character, default)];
        world.GetHits(character, hits);
        Assert.IsTrue(Array.Exists(hits, hit => hit.Collider == wall && hit.Flags == HitFlags.Wall));
        var rays = new DebugRay[world.GetDebugRays(default)];
        world.GetDebugRays(rays);
        Assert.IsTrue(Array.Exists(rays, ray => ray.Kind == RayKind.Move && ray.Flags == RayFlags.Hit));
    }

    [Test]
    public void ABatchWalksEachByItsOwnInput()
    {
        Floor();
        world.SetThreads(2);
        CharacterHandle[] pair =
            { Character(-1, Skin, CharacterFlags.InstantVelocity), Character(1, Skin, CharacterFlags.InstantVelocity) };
        world.SetInputs(pair, new[] { new CharacterInput(new Vec3(-2, 0, 0)), new CharacterInput(new Vec3(0, 0, 3)) });
        Run(1);
        world.Tick(pair[0], 0.5f);
        var states = new CharacterState[2];
        world.GetStates(pair, states);
        Assert.AreEqual(-4, states[0].Position.X, Millimetre);
        Assert.AreEqual(3, states[1].Position.Z, Millimetre);
    }

    [Test]
    public void GravityVelocityAndImpulsesAddUp()
    {
        world.Gravity = new Vec3(0, -2, 0);
        Assert.AreEqual(-2f, world.Gravity.Y);
        CharacterHandle plain = Character(), own = Character(5);
        world.SetGravity(own, new Vec3(0, -4, 0));
        world.SetVelocity(plain, new Vec3(0, 0, 1));
        world.AddImpulse(plain, new Vec3(0, 0, 2 * world.GetDesc(plain).Mass));
        Run(1);
        Assert.AreEqual(-2, world.GetState(plain).Velocity.Y, Millimetre);
        Assert.AreEqual(3, world.GetState(plain).Velocity.Z, Millimetre);
        Assert.AreEqual(-4, world.GetState(own).Velocity.Y, Millimetre);
    }

    [Test]
    public void ItTeleportsSnapsAndCannotStandUpUnderARoof()
    {
        Floor();
        world.CreateBox(At(10, 2.5, 0), new Vec3(1, 1, 1));
        CharacterHandle character = Character();
        Assert.IsTrue(world.TryResize(character, Radius, 1));
        world.Teleport(character, new Position(10, 0.2, 0));
        Assert.AreEqual(Skin, world.SnapToGround(character).Position.Y, Millimetre);
        Assert.IsFalse(world.TryResize(character, Radius, 1.8f));

        CharacterDesc desc = world.GetDesc(character);
        Assert.AreEqual(1f, desc.Height);
        desc.StepMode = StepMode.Off;
        world.SetDesc(character, desc);
        Assert.AreEqual(StepMode.Off, world.GetDesc(character).StepMode);
    }

    [Test]
    public void ItPassesThroughWhatItIgnores()
    {
        Floor();
        CharacterHandle walker = Character();
        world.Ignore(walker, Wall(), true);
        world.Ignore(walker, Character(1), true);
        Assert.AreEqual(6, world.Move(walker, new Vec3(6, 0, 0), Dt).Position.X, Millimetre);
    }

    [Test]
    public void EventsWaitUntilPolledAndOverflowIsCounted()
    {
        WorldDesc small = WorldDesc.Default;
        small.EventCapacity = 1;
        using var other = new World(small);
        ColliderHandle floor = other.CreatePlane(ColliderDesc.Default);
        CharacterDesc desc = CharacterDesc.Default;
        (desc.Position, desc.Flags) = (new Position(0, 1, 0), CharacterFlags.Events);
        CharacterHandle character = other.CreateCharacter(desc);
        for (int tick = 0; tick < 64; tick++)
            other.Tick(Dt);

        var events = new CharacterEvent[4];
        Assert.AreEqual(1, other.PollEvents(events, out ulong dropped));
        Assert.AreEqual(EventKind.ContactBegin, events[0].Kind);
        Assert.IsTrue(events[0].Character == character && events[0].Collider == floor);
        Assert.AreEqual(1ul, dropped, "The landing did not fit.");
    }

    [Test]
    public void ARestoredWorldHasItsOldHash()
    {
        Floor();
        world.SetInput(Character(), new CharacterInput(new Vec3(3, 0, 0), InputFlags.Jump));
        using var snapshot = new Snapshot();
        world.Save(snapshot);
        ulong saved = world.Hash();
        Run(1);
        Assert.AreNotEqual(saved, world.Hash());
        world.Restore(snapshot);
        Assert.AreEqual(saved, world.Hash());
    }

    [Test]
    public void AClosureCanStopASlide()
    {
        Floor();
        ColliderHandle wall = Wall(), seen = default;
        CharacterHandle character = Character();
        world.SetVelocityCallback(character, (ref Projection projection, ReadOnlySpan<Hit> hits) =>
        {
            seen = hits.ToArray()[hits.Length - 1].Collider;
            if (seen == wall)
                projection.Velocity = default;
        });
        GC.Collect();
        Assert.AreEqual(AtWall, world.Move(character, new Vec3(4, 0, 4), 1).Position.Z, 0.02);
        Assert.AreEqual(wall, seen);

        world.SetVelocityCallback(character, null);
        Assert.AreEqual(AtWall + 4, world.Move(character, new Vec3(4, 0, 4), 1).Position.Z, 0.02);
    }

    [Test]
    public void ACallbacksExceptionComesOutOfTheMove()
    {
        Floor();
        Wall();
        CharacterHandle character = Character();
        world.SetVelocityCallback(character, (ref Projection projection, ReadOnlySpan<Hit> hits) => world.Tick(Dt));
        Assert.AreEqual(
            Status.Busy, Assert.Throws<FootholdException>(() => world.Move(character, new Vec3(4, 0, 4), 1)).Status);
        Assert.AreEqual(4, world.GetState(character).Position.Z, Millimetre);
        world.Tick(Dt);
    }

    [Test]
    public void AFrameMakesNoGarbage()
    {
        ColliderHandle floor = Floor();
        Wall();
        CharacterHandle[] ticked = { Character(1.5, Skin, CharacterFlags.Events | CharacterFlags.DebugRays) };
        CharacterHandle moved = Character(-5);
        CharacterInput[] inputs = { new CharacterInput(new Vec3(3, 0, 1)) };
        var (states, hits, events, rays) = (new CharacterState[1], new Hit[8], new CharacterEvent[8], new DebugRay[32]);
        int calls = 0;
        world.SetVelocityCallback(ticked[0], (ref Projection projection, ReadOnlySpan<Hit> met) => calls++);
        using var snapshot = new Snapshot();

        long before = 0;
        for (int frame = 0; frame < 200; frame++)
        {
            if (frame == 100)
                (before, calls) = (GC.GetAllocatedBytesForCurrentThread(), 0);
            world.SetPose(floor, new ColliderPose(new Position(0, -1, 0), Quat.Identity), Dt);
            world.SetInputs(ticked, inputs);
            world.Tick(Dt);
            world.GetStates(ticked, states);
            world.Move(moved, new Vec3(0, -0.1f, 0.1f), Dt);
            world.GetHits(moved, hits);
            world.PollEvents(events, out _);
            world.GetDebugRays(rays);
            world.CastRay(states[0].Position, new Vec3(0, -1, 0), out _);
            world.OverlapSphere(states[0].Position, 2, hits, QueryFilter.Default);
            world.Save(snapshot);
        }

        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Assert.AreEqual(0L, garbage);
        Assert.Greater(calls, 0);
        GC.KeepAlive(new byte[100]);
        Assert.Greater(GC.GetAllocatedBytesForCurrentThread() - before, 99, "This runtime does not count allocations.");
    }
}
