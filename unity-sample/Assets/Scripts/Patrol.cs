using Foothold;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>An ordinary CharacterController script with its types renamed. It turns round at each wall.</summary>
    [RequireComponent(typeof(FootholdController))]
    public sealed class Patrol : MonoBehaviour
    {
        FootholdController controller;
        Vector3 heading = Vector3.right;

        void Start()
        {
            controller = GetComponent<FootholdController>();
            controller.radius = 0.3f;
            controller.height = 1.8f;
            controller.center = Vector3.up * 0.9f;
        }

        void Update() => controller.SimpleMove(heading * 3);

        void OnFootholdColliderHit(FootholdColliderHit hit)
        {
            if (Vector3.Dot(hit.normal, heading) < -0.7f)
                heading = -heading;
        }
    }
}
