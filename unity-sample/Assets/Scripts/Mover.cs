using UnityEngine;

namespace FootholdSample
{
    /// <summary>A lift or a turntable: an ordinary kinematic rigidbody that knows nothing of Foothold.</summary>
    public sealed class Mover : MonoBehaviour
    {
        const float Period = 9;

        [Tooltip("It goes this far and back, and rests at each end.")]
        public Vector3 travel;

        [Tooltip("Degrees per second.")]
        public float spin;

        Rigidbody body;
        Vector3 home;
        float age;

        void Awake()
        {
            home = transform.position;
            body = gameObject.AddComponent<Rigidbody>();
            body.isKinematic = true;
            body.interpolation = RigidbodyInterpolation.Interpolate;
        }

        void FixedUpdate()
        {
            age += Time.deltaTime;
            float share = Mathf.Clamp01(0.5f - 0.6f * Mathf.Cos(2 * Mathf.PI * age / Period));
            body.MovePosition(home + travel * share);
            body.MoveRotation(Quaternion.Euler(0, spin * age, 0));
        }
    }
}
