using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // The level and the characters as bytes.
    public sealed partial class FootholdScene
    {
        /// <summary>
        /// Every collider and rigidbody as it is now, for a server to load. Afterwards the world's
        /// <see cref="World.LevelHash"/> is the one that the server gets.
        /// </summary>
        public byte[] ExportLevel()
        {
            SyncAll();
            Mirror.WarnOfDuplicatePaths();
            world.Gravity = UnityEngine.Physics.gravity.ToVec3();
            return world.SaveLevel();
        }

        /// <summary>The state and settings of every character.</summary>
        public byte[] SaveCharacters()
        {
            foreach (FootholdBody body in bodies)
                body.Sync();
            return world.SaveCharacters();
        }

        /// <summary>
        /// Gives each saved character's state to the component with its key, as <see cref="FootholdBody.LoadState"/>
        /// does. If one has no component, it throws and changes no character.
        /// </summary>
        public void LoadCharacters(ReadOnlySpan<byte> bytes)
        {
            SavedCharacter[] saved = World.ListSavedCharacters(bytes);
            FootholdBody[] owners = Array.ConvertAll(saved, one =>
                byHandle.TryGetValue(world.FindCharacter(one.Key), out FootholdBody body)
                    ? body
                    : throw new ArgumentException($"No active component has the key {one.Key}.", "bytes"));
            Mirror.BeginPass(Time.fixedDeltaTime);
            for (int i = 0; i < saved.Length; i++)
                owners[i].MirrorAround(saved[i]);
            world.LoadCharacters(bytes);
            foreach (FootholdBody body in owners)
                body.FollowLoadedState();
        }
    }
}
