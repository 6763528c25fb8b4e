using Foothold.Core;
using NUnit.Framework;

public sealed class BlockedByTests : WorldFixture
{
    [Test]
    public void AWall()
    {
        Floor();
        Wall();
        Assert.AreEqual(BlockedBy.Wall, Reason());
    }

    [Test]
    public void AStepThatIsTooHigh()
    {
        Floor();
        world.CreateBox(At(3, 0, 0), new Vec3(1, 0.45f, 5));
        Assert.AreEqual(BlockedBy.StepHeight, Reason());
    }

    [Test]
    public void ASlopeOf60Degrees()
    {
        Floor();
        ColliderDesc slope = At(2, 0, 0);
        slope.Rotation = new Quat(0, 0, 0.5f, 0.8660254f);
        world.CreatePlane(slope);
        Assert.AreEqual(BlockedBy.Slope, Reason());
    }

    [Test]
    public void TheLedgeGuard()
    {
        world.CreateBox(At(0, -1, 0), new Vec3(2, 1, 5));
        Assert.AreEqual(BlockedBy.LedgeGuard, Reason(CharacterFlags.LedgeGuard));
    }

    [Test]
    public void AnotherCharacter()
    {
        Floor();
        Character(2);
        Assert.AreEqual(BlockedBy.Character, Reason());
    }

    /// <summary>Walks one from the origin along X.</summary>
    BlockedBy Reason(CharacterFlags flags = CharacterFlags.None)
    {
        CharacterHandle character = Character(flags: flags);
        world.SetInput(character, new CharacterInput(new Vec3(2, 0, 0)));
        Run(0.1f);
        Assert.AreEqual(BlockedBy.None, world.GetState(character).BlockedBy);
        Run(2);
        return world.GetState(character).BlockedBy;
    }
}
