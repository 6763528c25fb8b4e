using UnityEngine;
using UnityEngine.XR.Interaction.Toolkit;
using UnityEngine.XR.Interaction.Toolkit.Locomotion;

namespace Foothold
{
    /// <summary>
    /// Has the XR Interaction Toolkit move its XR Origin with the origin's <see cref="FootholdController"/>. Without
    /// it, a rig that has no CharacterController goes through walls.
    /// </summary>
    [AddComponentMenu("XR/Locomotion/Foothold Body Manipulator"), DisallowMultipleComponent]
    [DefaultExecutionOrder(XRInteractionUpdateOrder.k_XRBodyTransformer - 1)]
    public sealed class FootholdBodyManipulator : MonoBehaviour, IConstrainedXRBodyManipulator
    {
        /// <summary>The transformer that it serves. By default, the one on this object or under it.</summary>
        [Tooltip("The transformer that it serves. By default, the one on this object or under it.")]
        public XRBodyTransformer bodyTransformer;

        /// <summary>The controller that it moves, while it is linked to a body.</summary>
        public FootholdController controller { get; private set; }

        /// <inheritdoc/>
        public XRMovableBody linkedBody { get; private set; }

        /// <inheritdoc/>
        public CollisionFlags lastCollisionFlags => CanMove ? controller.collisionFlags : CollisionFlags.None;

        /// <summary>True while there is no controller to stop a fall.</summary>
        public bool isGrounded => !CanMove || controller.isGrounded;

        bool CanMove => controller != null && controller.enabled;

        /// <inheritdoc/>
        public void OnLinkedToBody(XRMovableBody body)
        {
            linkedBody = body;
            if (body.originTransform.TryGetComponent(out FootholdController found))
                controller = found;
            else
                Debug.LogError($"Foothold: '{body.originTransform.name}' needs a FootholdController to move it.", this);
        }

        /// <inheritdoc/>
        public void OnUnlinkedFromBody() => (linkedBody, controller) = (null, null);

        /// <summary>Fits the capsule between floor and head, and moves it. Disabled, it meets nothing.</summary>
        public CollisionFlags MoveBody(Vector3 motion)
        {
            if (linkedBody == null)
                return CollisionFlags.None;
            if (!CanMove)
            {
                linkedBody.originTransform.position += motion;
                return CollisionFlags.None;
            }

            // A capsule cannot be shorter than it is wide. With a head near the floor, it grows up and not down.
            Vector3 feet = linkedBody.GetBodyGroundLocalPosition();
            float head = linkedBody.xrOrigin.CameraInOriginSpaceHeight;
            controller.height = Mathf.Max(head - feet.y, 2 * controller.radius);
            // The skin is in metres, whatever the rig's scale.
            float skin = controller.skinWidth / controller.transform.lossyScale.y;
            controller.center = feet + Vector3.up * (controller.height / 2 + skin);
            return controller.Move(motion);
        }

        // Each frame, since the transformer forgets a manipulator that a script gave it whenever it is enabled.
        void Update()
        {
            if (bodyTransformer == null && (bodyTransformer = GetComponentInChildren<XRBodyTransformer>(true)) == null)
            {
                Debug.LogError($"Foothold: the body manipulator on '{name}' needs an XR Body Transformer.", this);
                enabled = false;
            }
            else if (!ReferenceEquals(bodyTransformer.constrainedBodyManipulator, this))
            {
                bodyTransformer.constrainedBodyManipulator = this;
            }
        }

        void OnDisable()
        {
            if (bodyTransformer != null && ReferenceEquals(bodyTransformer.constrainedBodyManipulator, this))
                bodyTransformer.constrainedBodyManipulator = null;
        }
    }
}
