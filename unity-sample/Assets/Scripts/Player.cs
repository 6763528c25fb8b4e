using Foothold;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>Tells a FootholdCharacter what the player wants. There is no movement code to write.</summary>
    [RequireComponent(typeof(FootholdCharacter))]
    public sealed class Player : MonoBehaviour
    {
        const float StandingHeight = 1.8f;
        const float CrouchingHeight = 1;

        public OrbitCamera orbit;

        FootholdCharacter character;
        Transform looks;
        Vector3 home;

        void Start()
        {
            character = GetComponent<FootholdCharacter>();
            looks = transform.GetChild(0);
            home = transform.position;
        }

        void Update()
        {
            float wantedHeight = Controls.Crouch ? CrouchingHeight : StandingHeight;
            if (character.height != wantedHeight)
                character.TryResize(character.radius, wantedHeight);

            float speed = character.height < StandingHeight ? 2 : Controls.Run ? 8 : 4.5f;
            Vector3 stick = Vector3.ClampMagnitude(new Vector3(Controls.Move.x, 0, Controls.Move.y), 1);
            character.wishVelocity = Quaternion.Euler(0, orbit.Yaw, 0) * stick * speed;
            character.jump = Controls.Jump;
            if (transform.position.y < -20)
                character.Teleport(home);

            looks.localScale = new Vector3(2 * character.radius, character.height / 2, 2 * character.radius);
            looks.localPosition = Vector3.up * (character.height / 2 + character.state.StepOffset);
        }
    }
}
