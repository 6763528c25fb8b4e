using Foothold.Core;
using NUnit.Framework;

/// <summary>An empty world for each test, and ways to fill it.</summary>
public abstract class WorldFixture
{
    protected const float Dt = 1f / 64;
    protected const float Skin = 0.01f;
    protected const float Radius = 0.3f;
    protected const double Millimetre = 0.001;

    protected readonly World world = new World();

    [TearDown]
    public void DisposeOfWorld() => world.Dispose();

    protected static ColliderDesc At(double x, double y, double z)
    {
        ColliderDesc desc = ColliderDesc.Default;
        desc.Position = new Position(x, y, z);
        return desc;
    }

    /// <summary>Its top is at y = 0.</summary>
    protected ColliderHandle Floor() => world.CreateBox(At(0, -1, 0), new Vec3(100, 1, 100));

    /// <summary>Its near face is at x = 2.</summary>
    protected ColliderHandle Wall() => world.CreateBox(At(3, 0, 0), new Vec3(1, 10, 50));

    protected CharacterHandle Character(double x = 0, double y = Skin, CharacterFlags flags = CharacterFlags.None)
    {
        CharacterDesc desc = CharacterDesc.Default;
        desc.Position = new Position(x, y, 0);
        desc.Flags = flags;
        return world.CreateCharacter(desc);
    }

    protected void Run(float seconds)
    {
        for (int tick = 0; tick < seconds / Dt; tick++)
            world.Tick(Dt);
    }
}
