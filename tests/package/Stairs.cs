// Walks a character up eight steps of 0.2 m.
using System;
using Foothold.Core;

using var world = new World();
var solid = ColliderDesc.Default;
world.CreatePlane(solid);
for (int step = 0; step < 8; step++)
{
    solid.Position = new Position(11 + 0.3 * step, 0.1 + 0.2 * step, 0);
    world.CreateBox(solid, new Vec3(10, 0.1f, 2));
}

CharacterHandle hero = world.CreateCharacter(CharacterDesc.Default);
world.SetInput(hero, new CharacterInput(new Vec3(3, 0, 0)));
for (int tick = 0; tick < 120; tick++) world.Tick(1 / 60f);
Console.WriteLine(FormattableString.Invariant($"climbed {world.GetState(hero).Position.Y:F1} m"));
