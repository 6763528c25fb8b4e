using System.Runtime.CompilerServices;
using Unity.XR.CoreUtils;
using UnityEngine;

[assembly: InternalsVisibleTo("UnityTests")]

namespace Unity.XR.CoreUtils
{
    public class XROrigin : MonoBehaviour
    {
        public float CameraInOriginSpaceHeight => Head.y;

        internal Vector3 Head { get; set; }
    }
}

namespace UnityEngine.XR.Interaction.Toolkit
{
    public static class XRInteractionUpdateOrder
    {
        public const int k_XRBodyTransformer = -205;
    }
}

namespace UnityEngine.XR.Interaction.Toolkit.Locomotion
{
    public interface IConstrainedXRBodyManipulator
    {
        XRMovableBody linkedBody { get; }
        CollisionFlags lastCollisionFlags { get; }
        bool isGrounded { get; }

        void OnLinkedToBody(XRMovableBody body);
        void OnUnlinkedFromBody();
        CollisionFlags MoveBody(Vector3 motion);
    }

    public class XRMovableBody
    {
        public XROrigin xrOrigin { get; internal set; }
        public Transform originTransform => xrOrigin.transform;

        public Vector3 GetBodyGroundLocalPosition() => new Vector3(xrOrigin.Head.x, 0, xrOrigin.Head.z);
    }

    /// <summary>As the toolkit's does, it starts with no manipulator each time, and then moves through walls.</summary>
    [DefaultExecutionOrder(XRInteractionUpdateOrder.k_XRBodyTransformer)]
    public class XRBodyTransformer : MonoBehaviour
    {
        IConstrainedXRBodyManipulator manipulator;
        XRMovableBody body;

        public IConstrainedXRBodyManipulator constrainedBodyManipulator
        {
            get => manipulator;
            set
            {
                if (body != null)
                {
                    manipulator?.OnUnlinkedFromBody();
                    value?.OnLinkedToBody(body);
                }

                manipulator = value;
            }
        }

        /// <summary>What its providers ask for.</summary>
        internal Vector3 Velocity { get; set; }

        void OnEnable() =>
            (manipulator, body) = (null, new XRMovableBody { xrOrigin = GetComponentInParent<XROrigin>(true) });

        void OnDisable()
        {
            manipulator?.OnUnlinkedFromBody();
            body = null;
        }

        void Update()
        {
            if (manipulator == null)
                body.originTransform.position += Velocity * Time.deltaTime;
            else
                manipulator.MoveBody(Velocity * Time.deltaTime);
        }
    }
}
