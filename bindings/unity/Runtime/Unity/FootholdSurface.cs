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
        /// <summary>It blocks only from underfoot, so it can be jumped through.</summary>
        [Tooltip("It blocks only from underfoot, so it can be jumped through.")]
        public bool oneWay;

        /// <summary>Characters never stand on it: they slide off as from a steep slope.</summary>
        [Tooltip("Characters never stand on it: they slide off as from a steep slope.")]
        public bool neverGround;

        /// <summary>Characters never step up onto it, however low it is.</summary>
        [Tooltip("Characters never step up onto it, however low it is.")]
        public bool neverStep;

        /// <summary>Metres per second along the transform's axes, at which it carries those who stand on it.</summary>
        [Header("Conveyor")]
        [Tooltip("Metres per second along the transform's axes, at which it carries those who stand on it.")]
        public Vector3 velocity;

        /// <summary>Degrees per second about the transform's axes, round each collider's centre.</summary>
        [Tooltip("Degrees per second about the transform's axes, round each collider's centre.")]
        public Vector3 angularVelocity;

        readonly ErrorLog errors = new ErrorLog();

        internal Surface Read(Quaternion axes)
        {
            var surface = new Surface
            {
                Flags = (oneWay ? ColliderFlags.OneWay : 0)
                    | (neverGround ? ColliderFlags.NeverGround : 0) | (neverStep ? ColliderFlags.NeverStep : 0),
            };
            // Checked here, since the library would refuse the whole collider, and characters would fall through it.
            Vector3 linear = axes * velocity, angular = axes * angularVelocity * Mathf.Deg2Rad;
            if (linear.magnitude <= Library.Limits.Speed && angular.magnitude <= Library.Limits.Speed)
                (surface.Velocity, surface.AngularVelocity) = (linear, angular);
            else
                errors.Log(this, $"its velocities must be finite, and within {Library.Limits.Speed} m/s and rad/s");
            return surface;
        }

        // Unity shows the checkbox that disables a component only if it has such a method.
        void OnEnable() => errors.Clear();
    }
}
