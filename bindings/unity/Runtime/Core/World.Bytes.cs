using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Characters and levels as bytes, and finding things by the keys that name them there.
    public sealed unsafe partial class World
    {
        delegate int Saver(Span<byte> bytes);

        /// <summary>The characters in saved bytes, in key order. Nothing is loaded.</summary>
        public static SavedCharacter[] ListSavedCharacters(ReadOnlySpan<byte> bytes)
        {
            Verify();
            nuint count, size = (nuint)bytes.Length;
            fixed (byte* first = &First(bytes))
            {
                Check(fh_saved_characters_list(first, size, null, 0, SizeOf<SavedCharacter>(), &count));
                var characters = new SavedCharacter[count];
                fixed (SavedCharacter* listed = characters)
                    Check(fh_saved_characters_list(first, size, listed, count, SizeOf<SavedCharacter>(), &count));
                return characters;
            }
        }

        /// <summary>
        /// Saves all that changes in a character as it plays, without its other settings. Returns how many bytes that
        /// takes. An empty span only measures, and one that is too short is an error.
        /// </summary>
        public int SaveCharacter(CharacterHandle character, Span<byte> bytes)
        {
            nuint size;
            fixed (byte* first = bytes)
                Check(fh_character_save(Handle, character, first, (nuint)bytes.Length, &size));
            return checked((int)size);
        }

        /// <summary>The same, into a new array.</summary>
        public byte[] SaveCharacter(CharacterHandle character) => ToArray(bytes => SaveCharacter(character, bytes));

        /// <summary>
        /// Gives a character the state in bytes that hold one, whatever its key, from any world with the same level.
        /// </summary>
        public void LoadCharacter(CharacterHandle character, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &First(bytes))
                Check(fh_character_load(Handle, character, first, (nuint)bytes.Length));
        }

        /// <summary>
        /// Saves every character's state and settings. Returns how many bytes that takes. An empty span only measures,
        /// and one that is too short is an error.
        /// </summary>
        public int SaveCharacters(Span<byte> bytes)
        {
            nuint size;
            fixed (byte* first = bytes)
                Check(fh_world_save_characters(Handle, first, (nuint)bytes.Length, &size));
            return checked((int)size);
        }

        /// <summary>The same, into a new array.</summary>
        public byte[] SaveCharacters() => ToArray(SaveCharacters);

        /// <summary>Gives each saved character to the one with its key, and creates those that it lacks.</summary>
        public void LoadCharacters(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &First(bytes))
                Check(fh_world_load_characters(Handle, first, (nuint)bytes.Length));
        }

        /// <summary>Saves gravity, and every collider and body as it is now.</summary>
        public byte[] SaveLevel() => ToArray(bytes =>
        {
            nuint size;
            fixed (byte* first = bytes)
                Check(fh_world_save_level(Handle, first, (nuint)bytes.Length, &size));
            return checked((int)size);
        });

        /// <summary>Adds a level's colliders and bodies, whose keys must be unused, and takes its gravity.</summary>
        public void LoadLevel(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &First(bytes))
                Check(fh_world_load_level(Handle, first, (nuint)bytes.Length));
        }

        /// <summary>Hashes every collider's key, geometry, settings and pose. It reads every triangle.</summary>
        public ulong LevelHash()
        {
            ulong hash;
            Check(fh_world_level_hash(Handle, &hash));
            return hash;
        }

        /// <summary>The character with this key, or null.</summary>
        public CharacterHandle FindCharacter(ulong key)
        {
            CharacterHandle found;
            Check(fh_world_find_character(Handle, key, &found));
            return found;
        }

        /// <summary>The collider with this key, or null.</summary>
        public ColliderHandle FindCollider(ulong key)
        {
            ColliderHandle found;
            Check(fh_world_find_collider(Handle, key, &found));
            return found;
        }

        /// <summary>The body with this key, or null.</summary>
        public BodyHandle FindBody(ulong key)
        {
            BodyHandle found;
            Check(fh_world_find_body(Handle, key, &found));
            return found;
        }

        static byte[] ToArray(Saver save)
        {
            var bytes = new byte[save(Span<byte>.Empty)];
            save(bytes);
            return bytes;
        }
    }
}
