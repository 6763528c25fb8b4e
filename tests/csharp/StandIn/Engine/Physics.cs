using System.Collections.Generic;
using UnityEngine.SceneManagement;

// Queries test bounding boxes, and rigidbodies only drift: nothing here collides.
namespace UnityEngine
{
    public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public enum ForceMode { Force = 0, Impulse = 1 }

    public enum RigidbodyInterpolation { None, Interpolate, Extrapolate }

#if UNITY_6000_0_OR_NEWER
    public class PhysicsMaterial : Object { }
#else
    public class PhysicMaterial : Object { }
#endif

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; internal set; }
        public Transform transform => ((Component)collider.attachedRigidbody ?? collider).transform;
    }

    public class ControllerColliderHit
    {
    }

    public class Collider : Component
    {
        bool isEnabled = true, isInScene;

        public bool enabled
        {
            get
            {
                Engine.ColliderReads++;
                return Live(isEnabled);
            }
            set
            {
                isEnabled = value;
                Reconsider();
            }
        }

        public bool isTrigger { get; set; }
        public float contactOffset { get; set; } = 0.01f;
        public int layerOverridePriority { get; set; }
        public LayerMask includeLayers { get; set; }
        public LayerMask excludeLayers { get; set; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>(false);
        public Bounds bounds => Synced.Enclose(LocalBounds);
#if UNITY_6000_0_OR_NEWER
        public PhysicsMaterial material { get; set; }
        public PhysicsMaterial sharedMaterial { get; set; }
#else
        public PhysicMaterial material { get; set; }
        public PhysicMaterial sharedMaterial { get; set; }
#endif

        /// <summary>
        /// As in Unity, queries see a transform's changes only after a physics step or SyncTransforms.
        /// </summary>
        internal Matrix4x4 Synced;

        internal virtual Bounds LocalBounds => new Bounds(Vector3.zero, Vector3.one);

        public Vector3 ClosestPoint(Vector3 position) => bounds.ClosestPoint(position);

        public bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance)
        {
            float enter = float.NegativeInfinity, leave = maxDistance;
            for (int axis = 0; axis < 3; axis++)
            {
                float a = (bounds.min[axis] - ray.origin[axis]) / ray.direction[axis];
                float b = (bounds.max[axis] - ray.origin[axis]) / ray.direction[axis];
                (enter, leave) = (Mathf.Max(enter, Mathf.Min(a, b)), Mathf.Min(leave, Mathf.Max(a, b)));
            }

            hitInfo = new RaycastHit { collider = this, distance = enter };
            return enter >= 0 && enter <= leave;
        }

        // Spheres and capsules take the largest scale, so their box can be larger than the transformed one.
        internal virtual bool Touches(Vector3 centre, float radius) =>
            bounds.Touches(
                centre, radius + (this is SphereCollider || this is CapsuleCollider ? bounds.extents.magnitude : 0));

        internal override void Reconsider()
        {
            if (isInScene == (isEnabled && Owner.activeInHierarchy))
                return;
            isInScene = !isInScene;
            if (isInScene)
                Physics.Colliders.Add(this);
            else
                Physics.Colliders.Remove(this);
            Synced = transform.localToWorldMatrix;
        }

        internal override void Dismantle()
        {
            enabled = false;
            base.Dismantle();
        }
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        internal override Bounds LocalBounds => new Bounds(center, size.Absolute);
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;

        internal override Bounds LocalBounds => new Bounds(center, Vector3.one * 2 * radius);
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;

        internal override Bounds LocalBounds
        {
            get
            {
                Vector3 size = Vector3.one * 2 * radius;
                size[direction] = Mathf.Max(height, 2 * radius);
                return new Bounds(center, size);
            }
        }
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }

        internal override Bounds LocalBounds => sharedMesh.bounds;

        internal override bool Touches(Vector3 centre, float radius) =>
            sharedMesh != null && base.Touches(centre, radius);
    }

    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public float slopeLimit { get; set; } = 45;
        public float stepOffset { get; set; } = 0.3f;
        public float skinWidth { get; set; } = 0.08f;
        public float minMoveDistance { get; set; } = 0.001f;
        public bool detectCollisions { get; set; } = true;

        internal override Bounds LocalBounds => new Bounds(center, new Vector3(2 * radius, height, 2 * radius));
    }

    public struct PhysicsScene
    {
        internal Scene Owner;

        public static bool operator ==(PhysicsScene a, PhysicsScene b) => a.Owner.Data == b.Owner.Data;
        public static bool operator !=(PhysicsScene a, PhysicsScene b) => !(a == b);

        public bool IsValid() => Owner.Data == null || Owner.isLoaded;
        public override bool Equals(object other) => other is PhysicsScene scene && this == scene;
        public override int GetHashCode() => 0;

        public int OverlapSphere(Vector3 position, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction)
        {
            int count = 0;
            foreach (Collider collider in Physics.Colliders)
            {
                if (count < results.Length && (layerMask >> collider.Owner.layer & 1) != 0
                    && !(collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore)
                    && collider.Touches(position, radius) && collider.Owner.scene.GetPhysicsScene() == this)
                    results[count++] = collider;
            }

            return count;
        }
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) =>
            new PhysicsScene { Owner = scene.Data is { HasOwnPhysics: true } ? scene : default };
    }

    public class Physics
    {
        public const int AllLayers = -1;

        internal static readonly HashSet<Collider> Colliders = new HashSet<Collider>();
        internal static readonly HashSet<Rigidbody> Bodies = new HashSet<Rigidbody>();
        static readonly HashSet<(Collider, Collider)> IgnoredPairs = new HashSet<(Collider, Collider)>();
        static readonly HashSet<(Collider, Collider)> InTriggers = new HashSet<(Collider, Collider)>();
        static readonly bool[,] IgnoredLayers = new bool[32, 32];

        public static Vector3 gravity { get; set; } = new Vector3(0, -9.81f, 0);
        public static PhysicsScene defaultPhysicsScene => default;

        public static bool GetIgnoreLayerCollision(int layer1, int layer2) => IgnoredLayers[layer1, layer2];

        public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore) =>
            IgnoredLayers[layer1, layer2] = IgnoredLayers[layer2, layer1] = ignore;

        public static bool GetIgnoreCollision(Collider collider1, Collider collider2) =>
            IgnoredPairs.Contains(Pair(collider1, collider2));

        public static void IgnoreCollision(Collider collider1, Collider collider2, bool ignore) =>
            _ = ignore ? IgnoredPairs.Add(Pair(collider1, collider2)) : IgnoredPairs.Remove(Pair(collider1, collider2));

        public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance)
        {
            hitInfo = default;
            foreach (Collider collider in Colliders)
            {
                if (collider.Raycast(ray, out RaycastHit hit, maxDistance))
                    (hitInfo, maxDistance) = (hit, hit.distance);
            }

            return hitInfo.collider != null;
        }

        public static void SyncTransforms()
        {
            foreach (Rigidbody body in Bodies)
                body.AdoptTransform();
            ResetInterpolation(forget: false);
            foreach (Collider collider in Colliders)
                collider.Synced = collider.transform.localToWorldMatrix;
            foreach (Rigidbody body in Bodies)
                body.Redraw();
        }

        /// <summary>Between the fixed steps and Update.</summary>
        internal static void Interpolate()
        {
            foreach (Rigidbody body in Bodies)
                body.Interpolate((float)(Time.Now - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);
        }

        internal static void ResetInterpolation(bool forget)
        {
            foreach (Rigidbody body in Bodies)
                body.ResetInterpolation(forget);
        }

        internal static void Step()
        {
            foreach (Rigidbody body in Bodies)
                body.Step(Time.fixedDeltaTime);
            SyncTransforms();

            var all = new List<Collider>(Colliders);
            foreach (Collider trigger in all.FindAll(collider => collider.isTrigger))
            {
                foreach (Collider other in all.FindAll(
                    collider => collider.attachedRigidbody != null && collider != trigger))
                {
                    var both = new Bounds(trigger.bounds.center, trigger.bounds.size + other.bounds.size);
                    if (both.Touches(other.bounds.center, 0) && InTriggers.Add((trigger, other)))
                        trigger.SendMessage("OnTriggerEnter", other, SendMessageOptions.DontRequireReceiver);
                }
            }
        }

        static (Collider, Collider) Pair(Collider a, Collider b) =>
            a.Live(a).GetHashCode() < b.Live(b).GetHashCode() ? (a, b) : (b, a);
    }
}
