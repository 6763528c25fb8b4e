using Foothold;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A trigger that throws the characters that enter it.</summary>
    public sealed class Pad : MonoBehaviour
    {
        [Tooltip("Metres per second.")]
        public Vector3 velocity;

        [Tooltip("Seconds over which a knockback fades. With 0 it is a launch.")]
        public float fade;

        void OnTriggerEnter(Collider other)
        {
            if (!other.TryGetComponent(out FootholdCharacter character))
                return;
            if (fade > 0)
                character.Knockback(velocity, fade);
            else
                character.Launch(velocity);
        }
    }
}
