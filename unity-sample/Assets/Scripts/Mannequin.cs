using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>
    /// A jointed figure that is posed from its character's state alone. An Animator would take the same inputs: the
    /// mode, its progress, the velocity, and the hand-hold for inverse kinematics.
    /// </summary>
    [RequireComponent(typeof(FootholdMoves))]
    public sealed class Mannequin : MonoBehaviour
    {
        // Metres: each of an arm's two bones, and of a leg's.
        const float ArmBone = 0.31f;
        const float LegBone = 0.46f;

        public Color shirt = new Color(0.84f, 0.36f, 0.33f);
        public Color trousers = new Color(0.2f, 0.26f, 0.4f);
        public Color skin = new Color(0.95f, 0.8f, 0.62f);

        // Left, then right.
        readonly Limb[] arms = new Limb[2], legs = new Limb[2];

        FootholdCharacter character;
        FootholdMoves moves;
        ThirdPersonPlayer player;
        Transform hips;
        Pose shown = Standing(0, 0, 1);

        // Radians through a stride, a stroke or a pair of rungs.
        float cycle;

        void Start()
        {
            (character, moves) = (GetComponent<FootholdCharacter>(), GetComponent<FootholdMoves>());
            player = GetComponent<ThirdPersonPlayer>();
            hips = Joint("Hips", transform, Vector3.zero);
            Box(hips, new Vector3(0, 0.04f, 0), new Vector3(0.32f, 0.18f, 0.2f), trousers);
            Box(hips, new Vector3(0, 0.35f, 0), new Vector3(0.38f, 0.44f, 0.22f), shirt);
            Box(hips, new Vector3(0, 0.72f, 0.01f), new Vector3(0.22f, 0.25f, 0.23f), skin);
            Box(hips, new Vector3(0, 0.75f, 0.11f), new Vector3(0.18f, 0.05f, 0.06f), trousers);
            for (int i = 0; i < 2; i++)
            {
                (string name, float side) = i == 0 ? ("Left", -1) : ("Right", 1);
                arms[i] = new Limb($"{name} arm", hips, new Vector3(0.24f * side, 0.5f, 0), ArmBone, 0.1f, shirt, skin);
                legs[i] = new Limb($"{name} leg", hips, new Vector3(0.1f * side, 0, 0), LegBone, 0.14f, trousers, trousers);
            }
        }

        void LateUpdate()
        {
            Quaternion toOwn = Quaternion.Inverse(transform.rotation);
            MovesState held = moves.state;
            // From the same tick as the hold, and not from the transform, which is drawn behind that.
            Vector3 hold = toOwn * (held.HoldPosition - character.state.Position).ToVector3();
            Vector3 normal = toOwn * held.HoldNormal.ToVector3();
            bool isAloft = character.mode is MovementMode.Fall or MovementMode.WallSlide or MovementMode.WallRun;
            Vector3 velocity = toOwn * (character.velocity - (isAloft ? character.frameVelocity : Vector3.zero));
            cycle += Time.deltaTime * (character.mode == MovementMode.Swim ? 4 : 2.4f * velocity.magnitude);

            float blend = Mathf.Clamp01(20 * Time.deltaTime), roll = player != null ? player.RollProgress : 0;
            Pose PoseOf(int side) => roll > 0 ? Tucked(side) : Choose(side, velocity, hold, normal);
            Pose left = PoseOf(-1), right = PoseOf(1);
            shown.Hips = Vector3.Lerp(shown.Hips, left.Hips, blend);
            shown.Lean = Vector3.Lerp(shown.Lean, left.Lean, blend);
            Quaternion tumble = Quaternion.Euler(360 * roll, 0, 0);
            Vector3 Placed(Vector3 point) => transform.TransformPoint(
                tumble * (point - Vector3.up * 0.55f) + Vector3.up * (0.55f + character.state.StepOffset));
            hips.position = Placed(shown.Hips);
            hips.localRotation = tumble * Quaternion.Euler(shown.Lean.x, 0, shown.Lean.z);
            for (int i = 0; i < 2; i++)
            {
                Pose pose = i == 0 ? left : right;
                Vector3 elbowWay = new Vector3(i - 0.5f, -0.5f, -1), kneeWay = new Vector3(0, 0.3f, 1);
                arms[i].Reach(Placed(arms[i].Ease(pose.Hand, blend)), hips.rotation * elbowWay);
                legs[i].Reach(Placed(legs[i].Ease(pose.Foot, blend)), hips.rotation * kneeWay);
            }
        }

        /// <summary>All along the character's own axes. <paramref name="side"/> is -1 for left, 1 for right.</summary>
        Pose Choose(int side, Vector3 velocity, Vector3 hold, Vector3 normal)
        {
            float swing = side * Mathf.Sin(cycle), speed = new Vector3(velocity.x, 0, velocity.z).magnitude;
            float arc = Mathf.Sin(Mathf.PI * character.modeProgress);
            Vector3 At(float x, float y, float z) => new Vector3(x * side, y, z);
            Vector3 grip = hold + At(0.22f, 0.04f, 0);
            switch (character.mode)
            {
                case MovementMode.Walk when character.isCrouching:
                    Pose low = Standing(0.6f * speed, cycle, side);
                    return new Pose(At(0, 0.5f, -0.2f), 50, At(0.26f, 0.45f, 0.35f - 0.1f * swing), low.Foot);
                case MovementMode.Walk:
                    return Standing(speed, cycle, side);
                case MovementMode.Ladder:
                    return new Pose(At(0, 0.92f, -0.08f), 5, At(0.2f, 1.6f + 0.22f * swing, 0.29f),
                        At(0.12f, 0.28f - 0.2f * swing, 0.24f));
                case MovementMode.Swim when velocity.magnitude > 1:
                    Vector3 stroke = At(0.3f, 1.3f + 0.3f * side * Mathf.Cos(cycle), 0.45f + 0.5f * swing);
                    return new Pose(At(0, 1.15f, -0.2f), 72 - 10 * velocity.y, stroke,
                        At(0.12f, 0.95f + 0.15f * Mathf.Sin(2 * cycle) * side - 0.15f * velocity.y, -1.05f));
                case MovementMode.Swim:
                    return new Pose(At(0, 0.93f, 0), 10, At(0.6f, 1.25f, 0.25f * Mathf.Sin(cycle) + 0.15f),
                        At(0.18f, 0.2f + 0.1f * swing, 0));
                case MovementMode.Hang:
                    return new Pose(At(0, 0.9f, 0.05f), 0, grip + Vector3.right * (0.06f * swing),
                        At(0.13f, 0.15f + 0.08f * side, 0.24f));
                case MovementMode.Mantle:
                    return new Pose(At(0, 0.9f - 0.5f * arc, -0.1f * arc), 55 * arc, grip,
                        At(0.14f, side > 0 ? 0.15f * arc : -0.35f * arc, 0.1f * side * arc));
                case MovementMode.Vault:
                    // The left hand takes the weight, and the legs swing past on the right.
                    return new Pose(At(0, 0.9f - 0.62f * arc, 0), 25 * arc, side < 0 ? grip : At(0.55f, 1, 0.1f),
                        new Vector3(0.12f * side + 0.55f * arc, 0.12f, 0.45f * arc), roll: 35 * arc);
                case MovementMode.WallSlide:
                    return new Pose(At(0, 0.9f, -0.08f), 5, At(0.28f, 1.55f + 0.2f * side, 0.29f),
                        At(0.14f, 0.25f - 0.15f * side, 0.26f));
                case MovementMode.WallRun:
                    Pose run = Standing(speed, cycle, side);
                    return new Pose(run.Hips + normal * 0.1f, 15, run.Hand + normal * 0.25f, run.Foot - normal * 0.25f,
                        roll: -22 * normal.x);
                default:
                    float falling = Mathf.Clamp01(0.5f - velocity.y / 8), lean = Mathf.Clamp(2.5f * velocity.z, -25, 50);
                    return new Pose(At(0, 0.93f, 0), lean, At(0.5f, 1.1f + 0.6f * falling, -0.2f * side),
                        At(0.14f, 0.4f - 0.3f * falling + 0.1f * side, 0.22f * side - 0.01f * lean));
            }
        }

        static Pose Standing(float speed, float cycle, int side)
        {
            float effort = Mathf.Min(speed / 5, 1.3f), swing = side * Mathf.Sin(cycle) * effort;
            float lift = Mathf.Max(side * Mathf.Cos(cycle), 0) * 0.3f * effort;
            return new Pose(new Vector3(0, 0.92f - 0.08f * effort, 0), Mathf.Min(2.2f * speed, 40),
                new Vector3(0.28f * side, 0.82f + 0.22f * effort, 0.12f * effort - 0.35f * swing),
                new Vector3(0.11f * side, lift, 0.45f * swing));
        }

        static Pose Tucked(int side) => new Pose(
            new Vector3(0, 0.45f, -0.3f), 70,
            new Vector3(0.2f * side, 0.3f, 0.25f), new Vector3(0.12f * side, 0.1f, -0.15f));

        static Transform Joint(string name, Transform parent, Vector3 at)
        {
            Transform joint = new GameObject(name).transform;
            joint.SetParent(parent, false);
            joint.localPosition = at;
            return joint;
        }

        static void Box(Transform joint, Vector3 centre, Vector3 size, Color color) =>
            Primitives.Show(PrimitiveType.Cube, joint, centre, size, color);

        /// <summary>The trunk, and the hand and foot of one side.</summary>
        struct Pose
        {
            public Vector3 Hips, Lean, Hand, Foot;

            /// <summary>The angles are in degrees, forwards and to the left.</summary>
            public Pose(Vector3 hips, float pitch, Vector3 hand, Vector3 foot, float roll = 0) =>
                (Hips, Lean, Hand, Foot) = (hips, new Vector3(pitch, 0, roll), hand, foot);
        }

        /// <summary>Two bones of one length, each of which hangs down from its joint.</summary>
        sealed class Limb
        {
            readonly Transform upper, lower;
            readonly float bone;
            Vector3 eased;

            public Limb(string name, Transform trunk, Vector3 at, float bone, float width, Color near, Color far)
            {
                (this.bone, upper) = (bone, Joint(name, trunk, at));
                lower = Joint($"{name}, lower", upper, Vector3.down * bone);
                Box(upper, Vector3.down * (bone / 2), new Vector3(width, bone, width), near);
                Box(lower, Vector3.down * (bone / 2), new Vector3(0.85f * width, bone, 0.85f * width), far);
            }

            public Vector3 Ease(Vector3 tip, float blend) => eased = Vector3.Lerp(eased, tip, blend);

            /// <summary>Puts its tip as near to a place as it can, with its middle joint bent one way.</summary>
            public void Reach(Vector3 tip, Vector3 bend)
            {
                Vector3 half = Vector3.ClampMagnitude(tip - upper.position, 2 * bone) / 2;
                Vector3 aside = Vector3.ProjectOnPlane(bend, half).normalized
                    * Mathf.Sqrt(Mathf.Max(bone * bone - half.sqrMagnitude, 0));
                Point(upper, half + aside);
                Point(lower, half - aside);
            }

            static void Point(Transform joint, Vector3 along) => joint.localRotation =
                Quaternion.FromToRotation(Vector3.down, Quaternion.Inverse(joint.parent.rotation) * along);
        }
    }
}
