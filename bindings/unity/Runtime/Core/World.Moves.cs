using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The calls for moves that need more than World.g.cs would give them.
    public sealed unsafe partial class World
    {
        /// <summary>Gives a character moves, or changes their settings.</summary>
        public void SetMoves(CharacterHandle character, MovesDesc desc) =>
            Check(fh_character_set_moves(Handle, character, &desc));

        /// <summary>Takes all moves from it, with its layered motions and what is forced and forbidden.</summary>
        public void RemoveMoves(CharacterHandle character) =>
            Check(fh_character_set_moves(Handle, character, null));

        /// <summary>From its next tick it takes this mode wherever it can, and no other. None frees it.</summary>
        public void ForceMode(CharacterHandle character, MovementMode mode) =>
            Check(fh_character_force_mode(Handle, character, (uint)mode));

        /// <summary>It leaves this mode in its next tick and does not take it again, or it may again.</summary>
        public void ForbidMode(CharacterHandle character, MovementMode mode, bool forbidden = true) =>
            Check(fh_character_forbid_mode(Handle, character, (uint)mode, forbidden ? 1u : 0u));
    }
}
