using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Has the root motion of the Animator beside it move the <see cref="FootholdCharacter"/> on or above this object,
    /// in place of that one's wish. Disable it to go by the wish again.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Root Motion"), DisallowMultipleComponent, RequireComponent(typeof(Animator))]
    public sealed class FootholdRootMotion : MonoBehaviour
    {
        /// <summary>The animation lifts it, with no gravity. Otherwise it keeps to the ground and falls as usual.</summary>
        [Tooltip("The animation lifts it, with no gravity. Otherwise it keeps to the ground and falls as usual.")]
        public bool leavesGround;

        /// <summary>The animation turns the character too.</summary>
        [Tooltip("The animation turns the character too.")]
        public bool applyRotation = true;

        Animator animator;
        FootholdCharacter character;

        void Start()
        {
            (animator, character) = (GetComponent<Animator>(), GetComponentInParent<FootholdCharacter>(true));
            if (character == null)
                Debug.LogError($"{Names.Of(this)} has no FootholdCharacter on or above it.", this);
        }

        void OnAnimatorMove()
        {
            if (!enabled || character == null || !character.Attach())
                return;
            character.AddRootMotion(animator.deltaPosition, leavesGround);
            if (applyRotation)
                character.transform.rotation *= animator.deltaRotation;
        }
    }
}
