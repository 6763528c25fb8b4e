using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Its state as bytes, for the network and for saved games.
    public abstract partial class FootholdBody
    {
        /// <summary>
        /// Names it in saved bytes and decides ties, so give it the same one on every machine. 0 takes an automatic
        /// one. It is read when the component is enabled.
        /// </summary>
        [Header("Networking")]
        [Tooltip("Names it in saved bytes and decides ties. 0 takes an automatic one.")]
        public ulong key;

        /// <summary>
        /// Saves all that changes as it plays. Returns how many bytes that takes. Too short a span is an error.
        /// </summary>
        public int SaveState(Span<byte> bytes) => ActiveWorld().SaveCharacter(handle, bytes);

        /// <summary>The same, into a new array.</summary>
        public byte[] SaveState() => ActiveWorld().SaveCharacter(handle);

        /// <summary>
        /// Takes the state that a character saved, here or in any world with the same level, and moves the transform.
        /// Put platforms back first. Bytes that are refused throw <see cref="FootholdException"/>.
        /// </summary>
        public void LoadState(ReadOnlySpan<byte> bytes)
        {
            World world = ActiveWorld();
            footholdScene.Mirror.BeginPass(Time.fixedDeltaTime);
            foreach (SavedCharacter saved in World.ListSavedCharacters(bytes))
                MirrorAround(saved);
            world.LoadCharacter(handle, bytes);
            FollowLoadedState();
        }

        /// <summary>Mirrors what it will stand on once it is loaded.</summary>
        internal void MirrorAround(in SavedCharacter saved)
        {
            CharacterState before = current;
            current.Position = saved.Position;
            SyncAddOns();
            MirrorWithin(2 * saved.Height + Mathf.Abs(saved.Height - applied.Height));
            current = before;
        }

        /// <summary>The component takes the loaded size and place, and keeps its other settings.</summary>
        internal void FollowLoadedState()
        {
            CharacterDesc loaded = footholdScene.world.GetDesc(handle);
            if (loaded.Radius != applied.Radius || loaded.Height != applied.Height)
            {
                Vector3 scale = transform.lossyScale.Abs();
                (m_Radius, m_Height) = (loaded.Radius / Mathf.Max(scale.x, scale.z), loaded.Height / scale.y);
            }

            // Loading replaced the settings in the library, so they must be sent again even if no field has changed.
            requested = default;
            ApplySettings();
            Steering?.OnLoaded();
            Moves?.OnLoaded();
            nearby.ResetExceptions();
            nearby.Frame = AttachedEntry();
            current = footholdScene.world.GetState(handle);
            OnLoaded();
        }

        /// <summary>Puts the transform where the state says.</summary>
        private protected abstract void OnLoaded();

        private protected World ActiveWorld()
        {
            World world = ActiveScene().world;
            Sync();
            return world;
        }

        private protected FootholdScene ActiveScene() =>
            Attach() ? footholdScene : throw new InvalidOperationException($"{Names.Of(this)} is not active.");
    }
}
