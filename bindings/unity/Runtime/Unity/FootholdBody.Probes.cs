using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // The probes that moves are made of, for scripts that make their own.
    public abstract partial class FootholdBody
    {
        /// <summary>
        /// Finds the ledge within <paramref name="reach"/> metres of its front, along a direction, that is above its
        /// step offset and at most <paramref name="maxHeight"/> above its feet. The flags say whether it could get onto
        /// or over that. Nothing changes.
        /// </summary>
        public bool FindLedge(Vector3 direction, float reach, float maxHeight, out Ledge ledge)
        {
            // The way over the ledge must be free too.
            float beyond = 2 * Extent.radius + (Moves?.Describe() ?? MovesDesc.Default).VaultDepth;
            World world = WorldWithin(Finite(reach, nameof(reach)) + Finite(maxHeight, nameof(maxHeight)) + beyond);
            ledge = world.FindLedge(handle, direction.ToVec3(), reach, maxHeight);
            return ledge.Flags != LedgeFlags.None;
        }

        /// <summary>
        /// Finds the nearest wall within <paramref name="reach"/> metres that it could slide, run or jump on. Nothing
        /// changes. <see cref="FootholdScene.GetCollider(in Hit)"/> names the collider.
        /// </summary>
        public bool FindWall(float reach, out Hit hit)
        {
            hit = WorldWithin(Finite(reach, nameof(reach))).FindWall(handle, reach);
            return !hit.Collider.IsNull;
        }

        /// <summary>Its world, with the colliders within this many metres of it mirrored.</summary>
        private protected World WorldWithin(float distance)
        {
            World world = ActiveWorld();
            footholdScene.Mirror.BeginPass(Time.fixedDeltaTime);
            SyncAddOns();
            MirrorWithin(Mathf.Max(distance, 0));
            return world;
        }
    }
}
