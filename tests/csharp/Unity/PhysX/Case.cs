using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>A controller, a level and a player's input, all of which follow from a seed.</summary>
    sealed class Case
    {
        public const float MinMoveDistance = 0.001f;
        const int Seeds = 5;
        const float Seconds = 2;

        public readonly string Name;
        public readonly Level Level;
        public readonly Script Script;
        public readonly float Radius = 0.5f, Height = 2, Skin = 0.08f, StepOffset = 0.3f, SlopeLimit = 45, Dt = 1 / 60f;

        /// <summary>The velocity asked for in each frame. Y is a jump's speed, or a flyer's climb.</summary>
        public readonly List<Vector3> Input = new List<Vector3>();

        Case(Place place, Script script, int seed)
        {
            var dice = new Dice(1 + seed + 1000 * (int)script + 100000 * (int)place);
            (Name, Level, Script) = ($"{place}/{script}/{seed}", new Level(place, dice), script);
            // Unity's default, a slim one, and one whose skin is too thin to hide a difference.
            if (seed % 3 == 1)
                (Radius, Height, Skin, StepOffset) = (0.28f, 1.8f, 0.02f, 0.25f);
            else if (seed % 3 == 2)
                Skin = 0.005f;
            Dt = 1f / dice.Pick(30, 50, 60, 60, 90);
            float speed = dice.Between(2, 8), heading = dice.Between(-0.4f, 0.4f);
            while (Input.Count * Dt < Seconds)
            {
                heading += dice.Chance(0.15f) ? dice.Between(-3, 3) : dice.Between(-0.3f, 0.3f);
                float aimed = place == Place.Door ? heading / 4 : heading;
                var velocity = new Vector3(Mathf.Cos(aimed), 0, Mathf.Sin(aimed)) * (dice.Chance(0.15f) ? 0 : speed);
                bool jumps = dice.Chance(place == Place.Block || place == Place.Roof ? 0.7f : 0.15f);
                float jump = jumps ? dice.Between(3, 6) : 0;
                velocity.y = script == Script.Flying ? dice.Pick(0, 0, 0, -2, 1) : jump;
                for (float left = dice.Between(0.2f, 0.6f); left > 0; left -= Dt)
                    Input.Add(velocity);
            }
        }

        /// <summary>Two seconds of running up stairs of 0.18 by 0.3 m, with a skin of 1 mm.</summary>
        Case(Script script, int speed)
        {
            (Name, Level, Script, Skin) = ($"Sprint/{script}/{speed}", new Level(1, 110, 0.18f, 0.3f), script, 0.001f);
            for (int frame = 0; frame < 120; frame++)
                Input.Add(Vector3.right * speed);
        }

        /// <summary>The capsule's centre.</summary>
        public Vector3 Start => Vector3.up * (Height / 2 + Skin);

        public static IEnumerable<Case> All()
        {
            foreach (Script script in Enum.GetValues(typeof(Script)))
            {
                foreach (Place place in Enum.GetValues(typeof(Place)))
                {
                    for (int seed = 0; seed < Seeds; seed++)
                        yield return new Case(place, script, seed);
                }

                for (int speed = 4; speed <= 16; speed += script == Script.Casting ? 1 : 3)
                    yield return new Case(script, speed);
            }
        }
    }
}
