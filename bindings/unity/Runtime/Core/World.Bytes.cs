using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Saved bytes, as arrays.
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

        static byte[] ToArray(Saver save)
        {
            var bytes = new byte[save(Span<byte>.Empty)];
            save(bytes);
            return bytes;
        }
    }
}
