using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Changes how Foothold's characters meet the colliders on this GameObject, from their next move or tick. Unity's
    /// own physics is unaffected.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Surface"), DisallowMultipleComponent]
    public sealed class FootholdSurface : MonoBehaviour
    {
        // The library's limit on grip and on the speed scale.
        const float MostScale = 1000;

        /// <summary>It blocks only from underfoot, so it can be jumped through.</summary>
        [Tooltip("It blocks only from underfoot, so it can be jumped through.")]
        public bool oneWay;

        /// <summary>Characters never stand on it: they slide off as from a steep slope.</summary>
        [Tooltip("Characters never stand on it: they slide off as from a steep slope.")]
        public bool neverGround;

        /// <summary>Characters never step up onto it, however low it is.</summary>
        [Tooltip("Characters never step up onto it, however low it is.")]
        public bool neverStep;

        /// <summary>Multiplies the acceleration and braking of those who walk on it. Ice has about 0.1.</summary>
        [Min(0), Tooltip("Multiplies the acceleration and braking of those who walk on it. Ice has about 0.1.")]
        public float grip = 1;

        /// <summary>Multiplies the wish of those who walk on it, climb it or swim in it. Mud has about 0.5.</summary>
        [Min(0), Tooltip("Multiplies the wish of those who walk on it, climb it or swim in it. Mud has about 0.5.")]
        public float speedScale = 1;

        /// <summary>Characters with moves can climb it. It must be solid, and no trigger.</summary>
        [Header("Moves")]
        [Tooltip("Characters with moves can climb it. It must be solid, and no trigger.")]
        public bool ladder;

        /// <summary>Characters with moves swim in it. Make it a trigger. Its velocities are its current.</summary>
        [Tooltip("Characters with moves swim in it. Make it a trigger. Its velocities are its current.")]
        public bool water;

        /// <summary>Characters never mantle it, hang from it, or slide, run or jump on its walls.</summary>
        [Tooltip("Characters never mantle it, hang from it, or slide, run or jump on its walls.")]
        public bool neverGrab;

        /// <summary>Metres per second along the transform's axes, at which it carries those who stand on it.</summary>
        [Header("Conveyor or current")]
        [Tooltip("Metres per second along the transform's axes, at which it carries those who stand on it.")]
        public Vector3 velocity;

        /// <summary>Degrees per second about the transform's axes, round each collider's centre.</summary>
        [Tooltip("Degrees per second about the transform's axes, round each collider's centre.")]
        public Vector3 angularVelocity;

        readonly ErrorLog errors = new ErrorLog();

        /// <summary>Of triggers, only water is mirrored.</summary>
        internal static bool IsPlainTrigger(Collider collider) =>
            collider.isTrigger && !(collider.TryGetComponent(out FootholdSurface marker) && marker.enabled && marker.water);

        internal Surface Read(Quaternion axes)
        {
            Surface surface = Surface.Plain;
            surface.Flags = (oneWay ? ColliderFlags.OneWay : 0)
                | (neverGround ? ColliderFlags.NeverGround : 0) | (neverStep ? ColliderFlags.NeverStep : 0)
                | (ladder ? ColliderFlags.Ladder : 0) | (water ? ColliderFlags.Water : 0)
                | (neverGrab ? ColliderFlags.NeverGrab : 0);
            // Checked here, since the library would refuse the whole collider, and characters would fall through it.
            Vector3 linear = axes * velocity, angular = axes * angularVelocity * Mathf.Deg2Rad;
            bool hasSpeeds = linear.magnitude <= Library.Limits.Speed && angular.magnitude <= Library.Limits.Speed;
            bool hasScales = grip >= 0 && grip <= MostScale && speedScale >= 0 && speedScale <= MostScale;
            if (hasSpeeds)
                (surface.Velocity, surface.AngularVelocity) = (linear, angular);
            if (hasScales)
                (surface.Grip, surface.SpeedScale) = (grip, speedScale);
            if (!hasSpeeds)
                errors.Log(this, $"its velocities must be finite, and within {Library.Limits.Speed} m/s and rad/s");
            else if (!hasScales)
                errors.Log(this, $"its grip and speed scale must be from 0 to {MostScale}");
            return surface;
        }

        // Unity shows the checkbox that disables a component only if it has such a method.
        void OnEnable() => errors.Clear();
    }
}
