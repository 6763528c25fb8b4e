using UnityEngine;

namespace FootholdSample
{
    /// <summary>Looks at a target from above and behind, and is turned by the player.</summary>
    public sealed class OrbitCamera : MonoBehaviour
    {
        Transform target;
        float distance;
        float pitch = 22;
        float focusHeight;

        public float Yaw { get; private set; }

        public static OrbitCamera Round(Transform target, float distance)
        {
            var orbit = new GameObject("Camera").AddComponent<Camera>().gameObject.AddComponent<OrbitCamera>();
            orbit.target = target;
            orbit.distance = distance;
            return orbit;
        }

        void LateUpdate()
        {
            Yaw += Controls.Look.x;
            pitch = Mathf.Clamp(pitch - Controls.Look.y, -5, 80);
            focusHeight += (target.position.y - focusHeight) * Mathf.Clamp01(12 * Time.deltaTime);
            transform.rotation = Quaternion.Euler(pitch, Yaw, 0);
            transform.position = new Vector3(
                target.position.x, focusHeight + 1.4f, target.position.z) - transform.forward * distance;
        }
    }
}
