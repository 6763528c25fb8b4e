using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>
    /// A player with every move. To use it in a game, copy it with Controls and OrbitCamera, and for a figure Mannequin
    /// and Primitives. Adding it to an empty object adds the rest, with the moves switched on.
    /// </summary>
    [RequireComponent(typeof(FootholdCharacter), typeof(FootholdMoves))]
    public sealed class ThirdPersonPlayer : MonoBehaviour
    {
        const float DashTime = 0.2f;
        const float RollTime = 0.6f;

        [Tooltip("The camera that its input is relative to. With none, it makes one.")]
        public OrbitCamera orbit;

        [Tooltip("Metres per second, before sprinting.")]
        public float speed = 5;

        [Tooltip("Metres. It can dash once each time that it leaves the ground.")]
        public float dashDistance = 4;

        [Tooltip("Metres.")]
        public float rollDistance = 3;

        FootholdCharacter character;
        float rollLeft;
        bool canDash;

        /// <summary>From 0 to 1 through a roll, and otherwise 0.</summary>
        public float RollProgress => rollLeft > 0 ? 1 - rollLeft / RollTime : 0;

        /// <summary>The editor calls it when the component is added.</summary>
        public void Reset()
        {
            var moves = GetComponent<FootholdMoves>();
            moves.mantle = moves.vault = moves.hang = moves.wallSlide = moves.wallJump = moves.wallRun = true;
            // Below the height that it hangs at, so that a jump to a high ledge ends in a hang.
            (moves.mantleHeight, moves.airJumps) = (1.8f, 1);
            GetComponent<FootholdCharacter>().turnSpeed = 720;
        }

        void Start()
        {
            character = GetComponent<FootholdCharacter>();
            if (orbit == null)
                orbit = OrbitCamera.Round(transform, distance: 6);
        }

        void Update()
        {
            // Ladders, water, ledges and walls need no more than this.
            Vector3 stick = Vector3.ClampMagnitude(new Vector3(Controls.Move.x, 0, Controls.Move.y), 1);
            Vector3 heading = Quaternion.Euler(0, orbit.Yaw, 0) * stick;
            character.wishVelocity = heading * speed;
            character.jump = Controls.Jump;
            character.crouch = Controls.Crouch || rollLeft > 0;
            character.sprint = Controls.Run;

            bool isFree = character.mode == MovementMode.Walk || character.mode == MovementMode.Fall;
            canDash |= character.mode != MovementMode.Fall;
            if (Controls.Dash && canDash && isFree)
            {
                character.Dash((heading == Vector3.zero ? transform.forward : heading.normalized) * dashDistance, DashTime);
                canDash = false;
            }

            if (Controls.Roll && rollLeft <= 0 && character.isGrounded)
                rollLeft = RollTime;
            if (rollLeft > 0)
                Roll();
        }

        // With an Animator, a FootholdRootMotion beside it does this from the clip.
        void Roll()
        {
            float Covered() => rollDistance * Mathf.Cos(Mathf.PI / 2 * Mathf.Clamp01(rollLeft / RollTime));
            float before = Covered();
            rollLeft -= Time.deltaTime;
            character.AddRootMotion(transform.forward * (Covered() - before));
        }
    }
}
