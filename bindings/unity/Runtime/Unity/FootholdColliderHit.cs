using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// The argument of <c>OnFootholdColliderHit</c>, which replaces <c>OnControllerColliderHit</c>.
    /// A controller sends the same object for each hit, so copy what you keep.
    /// </summary>
    public sealed class FootholdColliderHit
    {
        internal FootholdColliderHit(FootholdController controller) => this.controller = controller;

        /// <summary>The controller that moved.</summary>
        public FootholdController controller { get; }

        /// <summary>What it hit. For another Foothold character, that one's proxy.</summary>
        public Collider collider { get; private set; }

        /// <summary>The rigidbody of what it hit, or null.</summary>
        public Rigidbody rigidbody => collider.attachedRigidbody;

        /// <summary>The GameObject that it hit.</summary>
        public GameObject gameObject => collider.gameObject;

        /// <summary>The transform of what it hit.</summary>
        public Transform transform => collider.transform;

        /// <summary>The point of contact, in world space.</summary>
        public Vector3 point { get; private set; }

        /// <summary>The surface's normal, in world space.</summary>
        public Vector3 normal { get; private set; }

        /// <summary>
        /// The direction of the part of the move that met it: down for ground, up for a ceiling, else level.
        /// </summary>
        public Vector3 moveDirection { get; private set; }

        /// <summary>The length of that part of the move.</summary>
        public float moveLength { get; private set; }

        internal void Set(Collider other, in Hit hit, Vector3 motion)
        {
            collider = other;
            point = hit.Position.ToVector3();
            normal = hit.Normal.ToVector3();

            // Unity sweeps up, sideways and down in turn, and scripts tell standing from pushing by the direction.
            var level = new Vector3(motion.x, 0, motion.z);
            bool sideways = (hit.Flags & (HitFlags.Ground | HitFlags.Ceiling)) == 0 && level.sqrMagnitude > 0;
            moveLength = sideways ? level.magnitude : Mathf.Abs(motion.y);
            moveDirection = sideways ? level / moveLength : normal.y < 0 ? Vector3.up : Vector3.down;
        }
    }
}
