using System;
using Foothold.Core;
using NUnit.Framework;

public sealed class ErrorTests : WorldFixture
{
    [Test]
    public void ARefusalCarriesTheLibrarysMessageAndChangesNothing()
    {
        CharacterHandle character = Character();
        ulong before = world.Hash();
        CharacterDesc desc = world.GetDesc(character);
        desc.Radius = -1;
        FootholdException error = Assert.Throws<FootholdException>(() => world.SetDesc(character, desc));
        Assert.AreEqual(Status.InvalidArgument, error.Status);
        StringAssert.Contains("radius is -1", error.Message);
        Assert.AreEqual(Status.Limit, Assert.Throws<FootholdException>(() => world.Tick(2 * Library.Limits.Dt)).Status);
        Assert.AreEqual(before, world.Hash());
    }

    [Test]
    public void ADescriptionMadeWithNewIsRefused() =>
        StringAssert.Contains(
            "struct_size", Assert.Throws<FootholdException>(() => world.CreateCharacter(new CharacterDesc())).Message);

    [Test]
    public void AStaleHandleIsRefused()
    {
        CharacterHandle character = Character();
        world.DestroyCharacter(character);
        Assert.AreEqual(Status.InvalidHandle, Assert.Throws<FootholdException>(() => world.GetState(character)).Status);
    }

    [Test]
    public void SpansOfDifferentLengthsAreRefused()
    {
        CharacterHandle[] two = { Character(), Character(2) };
        Assert.Throws<ArgumentException>(() => world.SetInputs(two, new CharacterInput[1]));
        Assert.Throws<ArgumentException>(() => world.GetStates(two, new CharacterState[1]));
        Assert.Throws<ArgumentException>(() => world.SetPoses(new[] { Floor() }, default, Dt));
    }

    [Test]
    public void DisposingReleasesTheNativeWorldOnce()
    {
        WorldHandle handle = world.Handle;
        Assert.AreEqual(Status.Ok, Native.fh_world_tick(handle, Dt));
        world.Dispose();
        world.Dispose();
        Assert.AreEqual(Status.InvalidHandle, Native.fh_world_tick(handle, Dt));
        Assert.Throws<ObjectDisposedException>(() => world.Tick(Dt));
    }

    [Test]
    public void AMissingOrDisposedObjectIsNamed()
    {
        var snapshot = new Snapshot();
        snapshot.Dispose();
        Assert.Throws<ObjectDisposedException>(() => world.Save(snapshot));
        Assert.Throws<ArgumentNullException>(() => world.CreateCollider(ColliderDesc.Default, null));
    }
}
