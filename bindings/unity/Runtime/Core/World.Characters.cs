using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Characters: their settings, their moves and their state.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Creates a character at rest. Its first tick or move frees it from overlap and finds the ground.
        /// </summary>
        public CharacterHandle CreateCharacter(CharacterDesc desc)
        {
            CharacterHandle character;
            Check(fh_character_create(Handle, &desc, &character));
            return character;
        }

        /// <summary>Removes a character.</summary>
        public void DestroyCharacter(CharacterHandle character)
        {
            Check(fh_character_destroy(Handle, character));
            ForgetCallback(character);
        }

        /// <summary>Reads its settings, with its key and its present position.</summary>
        public CharacterDesc GetDesc(CharacterHandle character)
        {
            CharacterDesc desc;
            Check(fh_character_get_desc(Handle, character, &desc, SizeOf<CharacterDesc>()));
            return desc;
        }

        /// <summary>Replaces its settings, all but the position. A new size is forced, with the feet planted.</summary>
        public void SetDesc(CharacterHandle character, CharacterDesc desc) =>
            Check(fh_character_set_desc(Handle, character, &desc));

        /// <summary>Changes its size with the feet planted. With no room, returns false and changes nothing.</summary>
        public bool TryResize(CharacterHandle character, float radius, float height)
        {
            uint fits;
            Check(fh_character_resize(Handle, character, radius, height, &fits));
            return fits != 0;
        }

        /// <summary>Gives it a gravity of its own. Call it every tick to walk round a planet.</summary>
        public void SetGravity(CharacterHandle character, Vec3 gravity) =>
            Check(fh_character_set_gravity(Handle, character, &gravity));

        /// <summary>Lets it pass through one collider, or be blocked by it again.</summary>
        public void Ignore(CharacterHandle character, ColliderHandle collider, bool ignored) =>
            Check(fh_character_ignore_collider(Handle, character, collider, ignored ? 1u : 0));

        /// <summary>
        /// Lets it pass through another character, or be blocked by it again. It still blocks the other.
        /// </summary>
        public void Ignore(CharacterHandle character, CharacterHandle other, bool ignored) =>
            Check(fh_character_ignore_character(Handle, character, other, ignored ? 1u : 0));

        /// <summary>Sets what it wants from now on, and has ticks move it.</summary>
        public void SetInput(CharacterHandle character, CharacterInput input) =>
            Check(fh_character_set_input(Handle, character, &input, SizeOf<CharacterInput>()));

        /// <summary><see cref="SetInput"/> for many. If one is refused, none is set.</summary>
        public void SetInputs(ReadOnlySpan<CharacterHandle> characters, ReadOnlySpan<CharacterInput> inputs)
        {
            CheckSameLength(characters.Length, inputs.Length, nameof(inputs));
            fixed (CharacterHandle* character = &First(characters))
            fixed (CharacterInput* input = &First(inputs))
                Check(fh_characters_set_inputs(
                    Handle, character, (nuint)characters.Length, input, SizeOf<CharacterInput>()));
        }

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

        /// <summary>
        /// Puts its feet at a place without sweeping. It is at rest, and not grounded until its next tick or move.
        /// </summary>
        public void Teleport(CharacterHandle character, Position position) =>
            Check(fh_character_teleport(Handle, character, &position));

        /// <summary>Replaces its velocity, in metres per second.</summary>
        public void SetVelocity(CharacterHandle character, Vec3 velocity) =>
            Check(fh_character_set_velocity(Handle, character, &velocity));

        /// <summary>Adds an impulse, in newton seconds, divided by its mass to its velocity.</summary>
        public void AddImpulse(CharacterHandle character, Vec3 impulse) =>
            Check(fh_character_add_impulse(Handle, character, &impulse));

        /// <summary>Reads its state.</summary>
        public CharacterState GetState(CharacterHandle character)
        {
            CharacterState state;
            Check(fh_character_get_state(Handle, character, &state, SizeOf<CharacterState>()));
            return state;
        }

        /// <summary><see cref="GetState(CharacterHandle)"/> for many. If one is refused, nothing is written.</summary>
        public void GetStates(ReadOnlySpan<CharacterHandle> characters, Span<CharacterState> states)
        {
            CheckSameLength(characters.Length, states.Length, nameof(states));
            fixed (CharacterHandle* character = &First(characters))
            fixed (CharacterState* state = states)
                Check(fh_characters_get_states(
                    Handle, character, (nuint)characters.Length, state, SizeOf<CharacterState>()));
        }

        /// <summary>
        /// Lists what its last tick or move touched. Returns how many there are, which may be more than fit.
        /// </summary>
        public int GetHits(CharacterHandle character, Span<Hit> hits)
        {
            nuint count;
            fixed (Hit* first = hits)
                Check(fh_character_get_hits(Handle, character, first, (nuint)hits.Length, SizeOf<Hit>(), &count));
            return (int)count;
        }
    }
}
