using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The calls on characters that need more than World.g.cs would give them.
    public sealed unsafe partial class World
    {
        /// <summary>Removes a character.</summary>
        public void DestroyCharacter(CharacterHandle character)
        {
            Check(fh_character_destroy(Handle, character));
            RemoveCallback(character);
        }

        /// <summary>Changes its size with the feet planted. With no room, returns false and changes nothing.</summary>
        public bool TryResize(CharacterHandle character, float radius, float height)
        {
            uint fits;
            Check(fh_character_resize(Handle, character, radius, height, &fits));
            return fits != 0;
        }

        /// <summary>
        /// Gives it a shape, or with null its capsule again. With no room, returns false and changes nothing.
        /// </summary>
        public bool TrySetShape(CharacterHandle character, Compound compound, ShapeFlags flags = ShapeFlags.None)
        {
            Status status = fh_character_set_shape(Handle, character, compound?.Handle ?? default, (uint)flags);
            if (status != Status.NoRoom)
                Check(status);
            return status == Status.Ok;
        }

        /// <summary>Lets it pass through one collider, or be blocked by it again.</summary>
        public void Ignore(CharacterHandle character, ColliderHandle collider, bool ignored) =>
            Check(fh_character_ignore_collider(Handle, character, collider, ignored ? 1u : 0));

        /// <summary>
        /// Lets it pass through another character, or be blocked by it again. It still blocks the other.
        /// </summary>
        public void Ignore(CharacterHandle character, CharacterHandle other, bool ignored) =>
            Check(fh_character_ignore_character(Handle, character, other, ignored ? 1u : 0));

        /// <summary>Ticks this character alone.</summary>
        public void Tick(CharacterHandle character, float dt) => CheckMove(fh_character_tick(Handle, character, dt));

        /// <summary>
        /// Moves it now, for hosts that keep their own velocity and gravity. Ticks skip it until its next input.
        /// </summary>
        public CharacterState Move(CharacterHandle character, Vec3 displacement, float dt)
        {
            CharacterState state;
            CheckMove(fh_character_move(Handle, character, &displacement, dt, &state, SizeOf<CharacterState>()));
            return state;
        }

        /// <summary>Puts it down on any ground within its snap distance, from the air too.</summary>
        public CharacterState SnapToGround(CharacterHandle character)
        {
            CharacterState state;
            CheckMove(fh_character_snap_to_ground(Handle, character, &state, SizeOf<CharacterState>()));
            return state;
        }
    }
}
