using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Makes the capsule collider beside it a part that Unity has no collider for, while that is in a
    /// <see cref="FootholdCharacter.shape"/>. Unity's own physics still meets the capsule.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Part"), DisallowMultipleComponent, RequireComponent(typeof(CapsuleCollider))]
    public sealed class FootholdPart : MonoBehaviour
    {
        const int GizmoSides = 16;

        /// <summary>What the capsule stands for.</summary>
        [Tooltip("A cylinder of the capsule's size, or a stilt: a ray down the capsule's axis, to stand on.")]
        public Form form;

        /// <summary>The parts that a capsule can stand for.</summary>
        public enum Form
        {
            /// <summary>A cylinder of the capsule's radius and height.</summary>
            Cylinder,

            /// <summary>A ray from the capsule's top to its bottom. It climbs any step that is no higher.</summary>
            Stilt,
        }

        /// <summary>Its capsule's scaled height, which for a capsule would be at least twice the radius.</summary>
        internal static float Height(CapsuleCollider capsule, in Placement placed) =>
            Mathf.Abs(capsule.height * new Vector3(placed.AxisX.x, placed.AxisY.y, placed.AxisZ.z)[capsule.direction]);

        void OnDrawGizmosSelected()
        {
            var capsule = GetComponent<CapsuleCollider>();
            Placement placed = Placement.Of(capsule, transform.localToWorldMatrix, transform.rotation);
            Vector3 axis = placed.Rotation * Vector3.up * Height(capsule, placed), bottom = placed.Position - axis / 2;
            Vector3 spoke = placed.Rotation * Vector3.right * placed.Size.x;
            Vector3 Rim(int side) => bottom + Quaternion.AngleAxis(360f * side / GizmoSides, axis) * spoke;

            Gizmos.color = Color.cyan;
            if (form == Form.Stilt)
                Gizmos.DrawLine(bottom, bottom + axis);
            for (int side = 0; form == Form.Cylinder && side < GizmoSides; side++)
            {
                Gizmos.DrawLine(Rim(side), Rim(side + 1));
                Gizmos.DrawLine(Rim(side), Rim(side) + axis);
                Gizmos.DrawLine(Rim(side) + axis, Rim(side + 1) + axis);
            }
        }
    }
}
