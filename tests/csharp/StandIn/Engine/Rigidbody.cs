namespace UnityEngine
{
    public class Rigidbody : Component
    {
        Vector3 velocity, impulse, angularImpulse;
        Vector3? nextPosition;
        Quaternion? nextRotation;

        // Its pose before the last step; and while the transform is interpolated, physics' pose and the drawn one.
        (Vector3 position, Quaternion rotation)? before, actual, drawn;

        public float mass { get; set; } = 1;
        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
        public bool detectCollisions { get; set; } = true;
        public RigidbodyInterpolation interpolation { get; set; }
        public LayerMask includeLayers { get; set; }
        public LayerMask excludeLayers { get; set; }
        public Vector3 angularVelocity { get; set; }
        public bool freezeRotation { get; set; }
        public Vector3 centerOfMass => Vector3.zero;
        public Vector3 worldCenterOfMass => position;
        public Vector3 inertiaTensor => Vector3.one * (freezeRotation ? 0 : mass / 6);
        public Quaternion inertiaTensorRotation => Quaternion.identity;

        public Quaternion rotation => actual?.rotation ?? transform.rotation;

        public Vector3 position
        {
            get => actual?.position ?? transform.position;
            set
            {
                ResetInterpolation(forget: true);
                (transform.position, before) = (value, null);
            }
        }

        public void MovePosition(Vector3 position) => nextPosition = position;
        public void MoveRotation(Quaternion rotation) => nextRotation = rotation;
        public Vector3 GetPointVelocity(Vector3 worldPoint) =>
            velocity + Vector3.Cross(angularVelocity, worldPoint - worldCenterOfMass);

        // As in Unity, an impulse shows in the velocity only after the next step.
        public void AddForce(Vector3 force, ForceMode mode) => impulse += force;
        public void AddTorque(Vector3 torque, ForceMode mode) => angularImpulse += torque;

        internal void Interpolate(float share)
        {
            if (interpolation == RigidbodyInterpolation.None || !(before is var (from, turnedFrom)))
                return;
            share += interpolation == RigidbodyInterpolation.Extrapolate ? 1 : 0;
            actual = (position, rotation);
            Quaternion turn = rotation * Quaternion.Inverse(turnedFrom);
            Vector3 axis = new Vector3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1 : 1);
            float degrees = 2 * Mathf.Atan2(axis.magnitude, Mathf.Abs(turn.w)) * Mathf.Rad2Deg;
            transform.position = from + (position - from) * share;
            transform.rotation = Quaternion.AngleAxis(degrees * share, axis) * turnedFrom;
            drawn = (transform.position, transform.rotation);
        }

        /// <summary>As in Unity, a script's write to an interpolated transform counts only if it is synced.</summary>
        internal void AdoptTransform()
        {
            if (drawn is var (place, _) && !transform.position.Equals(place))
                before = actual = drawn = null;
        }

        internal void ResetInterpolation(bool forget)
        {
            if (actual.HasValue)
                (transform.position, transform.rotation) = actual.Value;
            if (forget)
                actual = drawn = null;
        }

        internal void Redraw()
        {
            if (drawn.HasValue)
                (transform.position, transform.rotation) = drawn.Value;
        }

        internal void Step(float dt)
        {
            before = (position, rotation);
            velocity = isKinematic ? Vector3.zero : velocity + impulse / mass;
            bool turns = !isKinematic && !freezeRotation;
            angularVelocity = turns ? angularVelocity + angularImpulse / inertiaTensor.x : Vector3.zero;
            impulse = angularImpulse = Vector3.zero;
            // A body with gravity is taken to lie on a floor, with friction.
            if (useGravity)
                (velocity, angularVelocity) = (new Vector3(velocity.x, 0, velocity.z) * 0.98f, Vector3.zero);

            if (nextPosition != null || velocity != Vector3.zero)
                transform.position = nextPosition ?? transform.position + velocity * dt;
            if (angularVelocity != Vector3.zero)
                transform.rotation = Quaternion.AngleAxis(
                    angularVelocity.magnitude * dt * Mathf.Rad2Deg, angularVelocity) * transform.rotation;
            if (nextRotation != null)
                transform.rotation = nextRotation.Value;
            (nextPosition, nextRotation) = (null, null);
        }

        internal override void Reconsider()
        {
            if (Owner.activeInHierarchy)
                Physics.Bodies.Add(this);
            else
                Physics.Bodies.Remove(this);
        }

        internal override void Dismantle()
        {
            Physics.Bodies.Remove(this);
            base.Dismantle();
        }
    }
}
