using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Steering: feelers for players, and goals and paths for agents.
    public sealed unsafe partial class World
    {
        /// <summary>Sets how a character is steered, and keeps its goal.</summary>
        public void SetSteering(CharacterHandle character, SteeringDesc desc) =>
            Check(fh_character_set_steering(Handle, character, &desc));

        /// <summary>Takes all steering from it: its settings, its goal and its count of collisions.</summary>
        public void RemoveSteering(CharacterHandle character) =>
            Check(fh_character_set_steering(Handle, character, null));

        /// <summary>Reads how it is steered: the defaults, until they are changed.</summary>
        public SteeringDesc GetSteering(CharacterHandle character)
        {
            SteeringDesc desc;
            Check(fh_character_get_steering(Handle, character, &desc, SizeOf<SteeringDesc>()));
            return desc;
        }

        /// <summary>Sends it somewhere. Its input's velocity is ignored until the goal's kind is None again.</summary>
        public void SetGoal(CharacterHandle character, Goal goal) =>
            Check(fh_character_set_goal(Handle, character, &goal, SizeOf<Goal>()));

        /// <summary>Sends it through these places, to arrive at the last. An empty path ends any goal.</summary>
        public void SetPath(CharacterHandle character, ReadOnlySpan<Position> waypoints, PathFlags flags = default)
        {
            fixed (Position* waypoint = &First(waypoints))
                Check(fh_character_set_path(Handle, character, waypoint, (nuint)waypoints.Length, (uint)flags));
        }

        /// <summary>Reads what steering did in its last tick or move.</summary>
        public SteeringState GetSteeringState(CharacterHandle character)
        {
            SteeringState state;
            Check(fh_character_get_steering_state(Handle, character, &state, SizeOf<SteeringState>()));
            return state;
        }

        /// <summary>Bends a wished velocity by its feelers. Ticks and moves do this by themselves.</summary>
        public Vec3 ApplyFeelers(CharacterHandle character, Vec3 wish, float dt)
        {
            Vec3 bent;
            Check(fh_character_apply_feelers(Handle, character, &wish, dt, &bent));
            return bent;
        }
    }
}
