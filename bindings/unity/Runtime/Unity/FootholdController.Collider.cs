using UnityEngine;
#if !UNITY_6000_0_OR_NEWER
using PhysicsMaterial = UnityEngine.PhysicMaterial;
#endif

namespace Foothold
{
    // What CharacterController inherits from Collider, answered by the proxy.
    // It wakes first, so that GetComponent<Collider>() finds the proxy in any other script's Awake.
    [DefaultExecutionOrder(-32000)]
    public sealed partial class FootholdController
    {
        /// <summary>The capsule's box in world space.</summary>
        public Bounds bounds
        {
            get
            {
                (float worldRadius, float worldHeight) = Scaled(radius, height);
                var size = new Vector3(2 * worldRadius, worldHeight, 2 * worldRadius);
                return new Bounds(transform.TransformPoint(m_Center), size);
            }
        }

        /// <summary>The proxy's rigidbody, which is kinematic unless the GameObject had its own.</summary>
        public Rigidbody attachedRigidbody => proxy.attachedRigidbody;

        /// <summary>The proxy's material.</summary>
        public PhysicsMaterial material
        {
            get => proxy.material;
            set => proxy.material = value;
        }

        /// <summary>The proxy's shared material.</summary>
        public PhysicsMaterial sharedMaterial
        {
            get => proxy.sharedMaterial;
            set => proxy.sharedMaterial = value;
        }

        /// <summary>Always false: a controller cannot be a trigger.</summary>
        public bool isTrigger => false;

        /// <summary>The proxy's contact offset.</summary>
        public float contactOffset
        {
            get => proxy.contactOffset;
            set => proxy.contactOffset = value;
        }

        /// <summary>The point of the capsule nearest to <paramref name="position"/>.</summary>
        public Vector3 ClosestPoint(Vector3 position) => proxy.ClosestPoint(position);

        /// <summary>The point of <see cref="bounds"/> nearest to <paramref name="position"/>.</summary>
        public Vector3 ClosestPointOnBounds(Vector3 position) => bounds.ClosestPoint(position);

        /// <summary>Casts a ray at this capsule alone.</summary>
        public bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance) =>
            proxy.Raycast(ray, out hitInfo, maxDistance);

        // One that starts disabled has a collider too, as the stock one is.
        void Awake() => _ = proxy;

        /// <summary>The controller's proxy.</summary>
        public static implicit operator Collider(FootholdController controller) =>
            controller is null ? null : controller.proxy;

        // Without these, C# would compare both sides as UnityEngine.Object and never use the conversion.

        /// <summary>Whether the collider is this controller's proxy.</summary>
        public static bool operator ==(Collider collider, FootholdController controller) =>
            collider == null ? controller == null : controller != null && collider == controller.proxy;

        /// <summary>Whether the collider is not this controller's proxy.</summary>
        public static bool operator !=(Collider collider, FootholdController controller) => !(collider == controller);

        /// <summary>Whether the collider is this controller's proxy.</summary>
        public static bool operator ==(FootholdController controller, Collider collider) => collider == controller;

        /// <summary>Whether the collider is not this controller's proxy.</summary>
        public static bool operator !=(FootholdController controller, Collider collider) => !(collider == controller);

        /// <summary>Unity's own comparison, in which a destroyed controller equals null.</summary>
        public static bool operator ==(FootholdController a, FootholdController b) => (Object)a == (Object)b;

        /// <summary>Unity's own comparison, in which a destroyed controller equals null.</summary>
        public static bool operator !=(FootholdController a, FootholdController b) => !(a == b);

        /// <inheritdoc/>
        public override bool Equals(object other) => base.Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => base.GetHashCode();
    }
}
