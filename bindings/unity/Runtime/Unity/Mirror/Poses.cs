using UnityEngine;

namespace Foothold
{
    /// <summary>Poses that do not depend on where a transform is drawn.</summary>
    static class Poses
    {
        /// <summary>Whether its transform shows, between physics steps, a pose that physics does not have.</summary>
        public static bool IsSmoothed(this Rigidbody body) =>
            !(body is null) && body.interpolation != RigidbodyInterpolation.None;

        public static (Vector3 position, Quaternion rotation) InPhysics(this Rigidbody body) =>
            body.IsSmoothed() ? (body.position, body.rotation) : (body.transform.position, body.transform.rotation);

        /// <summary>The pose of its transform, as its rigidbody in physics would have it.</summary>
        public static (Vector3 position, Quaternion rotation) InPhysics(this Collider collider)
        {
            (Transform own, Rigidbody body) = (collider.transform, collider.attachedRigidbody);
            if (body == null || !body.IsSmoothed())
                return (own.position, own.rotation);
            Quaternion turn = body.rotation * Quaternion.Inverse(body.transform.rotation);
            return (body.position + turn * (own.position - body.transform.position), turn * own.rotation);
        }

        /// <summary>From local values, which do not change with rounding as <paramref name="root"/> moves.</summary>
        public static (Matrix4x4 toRoot, Quaternion rotation) Within(this Transform transform, Transform root)
        {
            var (toRoot, rotation) = (Matrix4x4.identity, Quaternion.identity);
            for (Transform link = transform; link != root && link != null; link = link.parent)
            {
                toRoot = Matrix4x4.TRS(link.localPosition, link.localRotation, link.localScale) * toRoot;
                rotation = link.localRotation * rotation;
            }

            return (toRoot, rotation);
        }
    }
}
