using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Force drive and the step lift.
    public sealed partial class FootholdCharacter
    {
        /// <summary>It is a rigid body in Foothold's own solver, and trades momentum with others like it.</summary>
        [Header("Force drive and step lift")]
        [Tooltip("It is a rigid body in Foothold's own solver. It climbs by the step lift unless Step Mode is Off.")]
        public bool forceDriven;

        /// <summary>Metres per second at which the step lift raises it.</summary>
        [Min(0.001f), Tooltip("Metres per second at which the step lift raises it.")]
        public float stepLiftSpeed = 4;

        /// <summary>Metres: the height of the step lift's low feeler.</summary>
        [Min(0.001f), Tooltip("Metres: the height of the step lift's low feeler. The high one is at the step offset.")]
        public float stepFeelerHeight = 0.05f;

        /// <summary>The layers that the step lift climbs.</summary>
        [Tooltip("The layers that the step lift climbs.")]
        public LayerMask stepLiftLayers = ~0;

        void DescribeDynamics(ref CharacterDesc desc)
        {
            desc.StepLiftSpeed = stepLiftSpeed;
            desc.StepFeelerHeight = stepFeelerHeight;
            desc.StepLiftMask = (ulong)(long)stepLiftLayers.value;
            desc.Flags |= When(forceDriven, CharacterFlags.ForceDriven);
        }
    }
}
