using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>Hands steering settings to the library when they change, and logs a refusal once.</summary>
    sealed class SteeringLink
    {
        CharacterHandle character;
        SteeringDesc requested;

        public void Forget() => character = default;

        /// <summary>Returns the metres past its body that the character will look.</summary>
        public unsafe float Apply(World world, CharacterHandle handle, SteeringDesc wanted, Component owner)
        {
            SteeringDesc before = requested;
            int size = sizeof(SteeringDesc);
            bool isSame = new ReadOnlySpan<byte>(&wanted, size).SequenceEqual(new ReadOnlySpan<byte>(&before, size));
            if (handle != character || !isSame)
            {
                (character, requested) = (handle, wanted);
                try
                {
                    world.SetSteering(handle, wanted);
                }
                catch (FootholdException error)
                {
                    string path = Names.Path(owner.transform);
                    Debug.LogError($"{owner.GetType().Name} on '{path}': {error.Message}", owner);
                }
            }

            return world.GetSteeringState(handle).Sight;
        }
    }
}
