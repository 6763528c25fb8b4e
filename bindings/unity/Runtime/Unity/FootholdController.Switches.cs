using UnityEngine;

namespace Foothold
{
    // What makes it behave as a CharacterController does. Version 0.1 had none of it.
    public sealed partial class FootholdController : ISerializationCallbackReceiver
    {
        const int CurrentFormat = 1;

        /// <summary>
        /// A move goes up, across and then down, and rests on any slope or edge. Otherwise it slides off what is too
        /// steep, and follows the ground without being pressed on it.
        /// </summary>
        [Header("As CharacterController")]
        [Tooltip("A move goes up, across and then down, and rests on any slope or edge. Otherwise it slides off what "
            + "is too steep, and follows the ground without being pressed on it.")]
        public bool moveInPasses = true;

        /// <summary>The ground sends a hit message only when a move presses on it or climbs it.</summary>
        [Tooltip("The ground sends a hit message only when a move presses on it or climbs it.")]
        public bool groundHitsNeedMotion = true;

        /// <summary>Disabling and enabling it keeps isGrounded, collisionFlags and velocity.</summary>
        [Tooltip("Disabling and enabling it keeps isGrounded, collisionFlags and velocity.")]
        public bool keepStateWhenDisabled = true;

        // A field that is missing from a file keeps its first value, so this one is set only on saving.
        [SerializeField, HideInInspector] int m_Format;

        void ISerializationCallbackReceiver.OnBeforeSerialize() => m_Format = CurrentFormat;

        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            if (m_Format < CurrentFormat)
                SetSwitches(false);
        }

        // The editor may fill a component that is added or reset from one that was never saved.
        void Reset() => SetSwitches(true);

        void SetSwitches(bool on) =>
            (moveInPasses, groundHitsNeedMotion, keepStateWhenDisabled, m_Format) = (on, on, on, CurrentFormat);
    }
}
