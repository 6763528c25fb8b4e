using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The steering calls that need more than World.g.cs would give them.
    public sealed unsafe partial class World
    {
        /// <summary>Sets how a character is steered, and keeps its goal.</summary>
        public void SetSteering(CharacterHandle character, SteeringDesc desc) =>
            Check(fh_character_set_steering(Handle, character, &desc));

        /// <summary>Takes all steering from it: its settings, its goal and its count of collisions.</summary>
        public void RemoveSteering(CharacterHandle character) =>
            Check(fh_character_set_steering(Handle, character, null));

        /// <summary>Sends it through these places, to arrive at the last. An empty path ends any goal.</summary>
        public void SetPath(CharacterHandle character, ReadOnlySpan<Position> waypoints, PathFlags flags = default)
        {
            fixed (Position* waypoint = &First(waypoints))
                Check(fh_character_set_path(Handle, character, waypoint, (nuint)waypoints.Length, (uint)flags));
        }
    }
}
