using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Draws what the library sees. A probe is red where it hit, and otherwise green.
    public abstract partial class FootholdBody
    {
        // Metres round the character within which mirrored colliders are drawn, unless it is larger.
        const float MirrorDrawRadius = 5;

        // Metres between the character's head and its label.
        const float LabelGap = 0.3f;

        static DebugRay[] rays = Array.Empty<DebugRay>();
        static DebugLine[] lines = Array.Empty<DebugLine>();

        /// <summary>Draws the mirrored colliders near it as gizmos.</summary>
        [Header("Gizmos")]
        [Tooltip("Draws the colliders near it as Foothold sees them.")]
        public bool drawMirroredColliders;

        /// <summary>Set by the editor, which alone can draw text among gizmos.</summary>
        internal static Action<Vector3, string> DrawLabel { get; set; }

        void OnDrawGizmos()
        {
            if (footholdScene == null)
                return;
            if (drawDebugRays)
            {
                DrawRays(footholdScene.world);
                DrawBlockedBy();
            }
            if (drawMirroredColliders)
                DrawColliders(footholdScene.world);
        }

        void OnDrawGizmosSelected() => DrawBody();

        private protected virtual void DrawBody()
        {
            (float worldRadius, float worldHeight) = Scaled(m_Radius, m_Height);
            Vector3 up = footholdScene == null ? Vector3.up : current.Up.ToVector3();
            Vector3 bottom = Feet(worldHeight) + up * worldRadius;
            Vector3 top = bottom + up * (worldHeight - 2 * worldRadius);
            Gizmos.color = Color.green;
            Gizmos.DrawWireSphere(bottom, worldRadius);
            Gizmos.DrawWireSphere(top, worldRadius);
            for (int degrees = 0; degrees < 360; degrees += 90)
            {
                Quaternion turn = Quaternion.FromToRotation(Vector3.up, up) * Quaternion.AngleAxis(degrees, Vector3.up);
                Vector3 side = turn * Vector3.right * worldRadius;
                Gizmos.DrawLine(bottom + side, top + side);
            }
        }

        void DrawRays(World world)
        {
            int count;
            while ((count = world.GetDebugRays(rays)) > rays.Length)
                rays = new DebugRay[2 * count];
            foreach (ref DebugRay ray in rays.AsSpan(0, count))
            {
                if (ray.Character != handle)
                    continue;
                Gizmos.color = (ray.Flags & RayFlags.Hit) != 0 ? Color.red : Color.green;
                Gizmos.DrawLine(ray.From.ToVector3(), ray.To.ToVector3());
            }
        }

        void DrawBlockedBy()
        {
            if (blockedBy == BlockedBy.None)
                return;
            string text = blockedBy switch
            {
                BlockedBy.Slope => "slope too steep",
                BlockedBy.StepHeight => "step too high",
                BlockedBy.NoTread => "no tread",
                BlockedBy.NoHeadroom => "no headroom",
                BlockedBy.LedgeGuard => "ledge guard",
                BlockedBy.Character => "character",
                _ => "wall",
            };
            float above = Extent.middle + Extent.radius + LabelGap;
            DrawLabel?.Invoke(current.Position.ToVector3() + current.Up.ToVector3() * above, text);
        }

        void DrawColliders(World world)
        {
            int count;
            float within = Mathf.Max(MirrorDrawRadius, 2 * Extent.radius);
            while ((count = world.GetColliderLines(current.Position, within, lines)) > lines.Length)
                lines = new DebugLine[2 * count];
            Gizmos.color = Color.cyan;
            foreach (ref DebugLine line in lines.AsSpan(0, count))
                Gizmos.DrawLine(line.From.ToVector3(), line.To.ToVector3());
        }
    }
}
