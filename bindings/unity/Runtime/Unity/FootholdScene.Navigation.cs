using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    // What navigation meshes need of each fixed step and frame.
    public sealed partial class FootholdScene
    {
        readonly List<FootholdSteering> crossing = new List<FootholdSteering>();

        internal List<FootholdNavmesh> Navmeshes { get; } = new List<FootholdNavmesh>();

        /// <summary>
        /// A collider that was last read in this pass or later may be carrying someone. So a mesh that reads it next
        /// must pose it as that character would, and not teleport it.
        /// </summary>
        internal long TrackedSince
        {
            get
            {
                long oldest = long.MaxValue;
                foreach (FootholdBody body in bodies)
                    oldest = Math.Min(oldest, body.LastPass);
                return oldest;
            }
        }

        /// <summary>Has an agent's link events raised, once the tick has finished for everyone.</summary>
        internal void OnLinkChanged(FootholdSteering agent) => crossing.Add(agent);

        internal void DrawPaths(FootholdNavmesh navmesh)
        {
            foreach (FootholdBody body in bodies)
            {
                if (body.Steering != null && body.Steering.navmesh == navmesh)
                    NavGizmos.DrawPath(body.Steering);
            }
        }

        // Downwards, here and below, since a mesh that fails takes itself off the list.
        void PrepareNavmeshes()
        {
            for (int i = Navmeshes.Count - 1; i >= 0; i--)
                Navmeshes[i].Prepare();
        }

        void BakeNavmeshes()
        {
            for (int i = Navmeshes.Count - 1; i >= 0; i--)
                Navmeshes[i].OnFrame();
        }

        /// <summary>In the pass that has begun. <paramref name="trackedSince"/> is from before it.</summary>
        void ReadForNavmeshes(long trackedSince)
        {
            foreach (FootholdNavmesh navmesh in Navmeshes)
                navmesh.Read(trackedSince);
        }

        void ReadForNavmeshesWithoutTick()
        {
            if (Navmeshes.Count == 0)
                return;
            PrepareNavmeshes();
            Mirror.BeginPass(Time.fixedDeltaTime);
            ReadForNavmeshes(TrackedSince);
        }

        void RaiseLinkEvents()
        {
            for (int i = 0; i < crossing.Count; i++)
                crossing[i].RaiseLinkEvents();
            crossing.Clear();
        }
    }
}
