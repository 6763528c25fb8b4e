using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>Three feelers that bend a player's wish round pillars and into doorways.</summary>
    [Serializable]
    public sealed class FeelerSettings
    {
        /// <summary>Which rule they follow, if any.</summary>
        [Tooltip("Smooth leaves ramps, stairs and a wall met head-on alone. Rays turns along any hit.")]
        public FeelerMode mode = FeelerMode.Smooth;

        /// <summary>Metres that they reach.</summary>
        [Min(0.01f), Tooltip("Metres that they reach.")]
        public float length = 1;

        /// <summary>Metres above the feet.</summary>
        [Min(0), Tooltip("Metres above the feet.")]
        public float height = 1.2f;

        /// <summary>How much of its normal a side feeler's hit adds to the direction.</summary>
        [Min(0), Tooltip("How much of its normal a side feeler's hit adds to the direction.")]
        public float strength = 0.5f;

        /// <summary>The player can walk up to a wall within this many degrees of head-on.</summary>
        [Range(0, 90), Tooltip("The player can walk up to a wall within this many degrees of head-on.")]
        public float headOnAngle = 30;

        /// <summary>The most degrees by which they turn the wish.</summary>
        [Range(0, 90), Tooltip("The most degrees by which they turn the wish.")]
        public float maxTurnAngle = 85;

        internal SteeringDesc Describe()
        {
            SteeringDesc desc = SteeringDesc.Default;
            (desc.FeelerMode, desc.FeelerLength, desc.FeelerHeight) = (mode, length, height);
            desc.FeelerStrength = strength;
            (desc.FeelerHeadOnDegrees, desc.FeelerMaxTurnDegrees) = (headOnAngle, maxTurnAngle);
            return desc;
        }
    }
}
