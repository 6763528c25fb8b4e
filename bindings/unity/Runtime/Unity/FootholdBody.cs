using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// The capsule and settings that <see cref="FootholdController"/> and <see cref="FootholdCharacter"/> share.
    /// A changed setting applies from the next move or tick.
    /// </summary>
    [DisallowMultipleComponent]
    public abstract partial class FootholdBody : MonoBehaviour
    {
        // The limits of the library's settings, in metres and degrees. Unity accepts more, so its values are clamped.
        const float MinRadius = 0.01f;
        const float MinSkin = 0.001f;
        const float MaxSlopeLimit = 89;

        [Header("Capsule")]
        [SerializeField, Min(MinRadius), Tooltip("Metres. Scaled by the larger of the X and Z scales.")]
        float m_Radius;

        [SerializeField, Min(2 * MinRadius), Tooltip("Metres from feet to head. Scaled by the Y scale.")]
        float m_Height;

        [SerializeField, Min(MinSkin), Tooltip("Metres kept clear round the capsule.")]
        float m_SkinWidth;

        [SerializeField, Range(0, 90), Tooltip("The steepest ground that it walks up, in degrees.")]
        float m_SlopeLimit = 45;

        [SerializeField, Min(0), Tooltip("Metres: the highest step that it climbs.")]
        float m_StepOffset = 0.3f;

        [Header("Other objects")]
        [SerializeField, Tooltip("Whether it blocks other characters and rigidbodies. Its own moves are unaffected.")]
        bool m_DetectCollisions = true;

        /// <summary>Moving colliders carry it, turn it and push it.</summary>
        [Tooltip("Moving colliders carry it, turn it and push it.")]
        public bool ridePlatforms;

        private protected FootholdBody(float radius, float height, float skinWidth)
        {
            m_Radius = radius;
            m_Height = height;
            m_SkinWidth = skinWidth;
        }

        /// <summary>
        /// Changes the library's settings after the component has filled them in, before each move or tick.
        /// </summary>
        public delegate void Describer(ref CharacterDesc desc);

        /// <summary>Runs after the fields are read, and can change any of the library's settings.</summary>
        public Describer describe { get; set; }

        /// <summary>Metres, before scale.</summary>
        public float radius
        {
            get => m_Radius;
            set => SetAndFitProxy(ref m_Radius, Finite(value, nameof(radius)));
        }

        /// <summary>Metres from feet to head, before scale.</summary>
        public float height
        {
            get => m_Height;
            set => SetAndFitProxy(ref m_Height, Finite(value, nameof(height)));
        }

        /// <summary>Metres kept clear round the capsule.</summary>
        public float skinWidth
        {
            get => m_SkinWidth;
            set => m_SkinWidth = Finite(value, nameof(skinWidth));
        }

        /// <summary>The steepest ground that it walks up, in degrees. More than 89 acts as 89.</summary>
        public float slopeLimit
        {
            get => m_SlopeLimit;
            set => m_SlopeLimit = Finite(value, nameof(slopeLimit));
        }

        /// <summary>Metres: the highest step that it climbs.</summary>
        public float stepOffset
        {
            get => m_StepOffset;
            set => m_StepOffset = Finite(value, nameof(stepOffset));
        }

        private protected static float Finite(float value, string name) =>
            float.IsFinite(value) ? value : throw new ArgumentOutOfRangeException(name, value, "It must be finite.");

        /// <summary>A capsule's size in the world, as Unity scales a CharacterController's.</summary>
        private protected (float radius, float height) Scaled(float localRadius, float localHeight)
        {
            Vector3 scale = Transform.lossyScale.Abs();
            float scaledRadius = Mathf.Max(localRadius * Mathf.Max(scale.x, scale.z), MinRadius);
            return (scaledRadius, Mathf.Max(localHeight * scale.y, 2 * scaledRadius));
        }

        /// <summary>
        /// Fills in the library's settings. What Unity would accept is clamped to what the library does.
        /// </summary>
        private protected virtual void Describe(ref CharacterDesc desc)
        {
            const CharacterFlags ignorePlatforms =
                CharacterFlags.NoCarry | CharacterFlags.NoPushByPlatforms | CharacterFlags.NoPlatformMomentum;

            CopySettingsTo(ref desc);
            (desc.Radius, desc.Height) = Scaled(m_Radius, m_Height);
            desc.Skin = Mathf.Clamp(m_SkinWidth, MinSkin, desc.Radius);
            desc.MaxSlopeDegrees = Mathf.Clamp(m_SlopeLimit, 0, MaxSlopeLimit);
            desc.StepHeight = Mathf.Clamp(m_StepOffset, 0, desc.Height);
            desc.Layers = m_DetectCollisions ? 1ul << Owner.layer : 0;
            desc.Flags |= ridePlatforms ? 0 : ignorePlatforms;
            desc.Flags |= HasListeners ? CharacterFlags.Events : 0;
        }
    }
}
