using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Makes the <see cref="FootholdCharacter"/> beside it a sphere that holds on to any surface, for as long as it is
    /// enabled. The character's wished velocity moves it, and its transform stays at the sphere's lowest point.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Crawler"), DisallowMultipleComponent]
    public sealed partial class FootholdCrawler : MonoBehaviour
    {
        FootholdCharacter body;

        /// <summary>Its centre, rotations and mode, and how it is getting on with its path.</summary>
        public CrawlerState state => ActiveWorld().GetCrawlerState(body.handle);

        /// <summary>For its model or camera: its Y axis follows the surface smoothly.</summary>
        public Quaternion rotation
        {
            get
            {
                Quat turn = state.Rotation;
                return new Quaternion(turn.X, turn.Y, turn.Z, turn.W);
            }
        }

        /// <summary>Finds where a launch along a direction would end.</summary>
        public Aim Aim(Vector3 direction) => WorldInLaunchRange().Aim(body.handle, direction.ToVec3());

        /// <summary>Aims, and launches if the outcome is <see cref="AimOutcome.Clear"/>.</summary>
        public Aim Launch(Vector3 direction) => WorldInLaunchRange().Launch(body.handle, direction.ToVec3());

        /// <summary>It drops from its surface, and holds on to what it falls on.</summary>
        public void LetGo() => ActiveWorld().LetGo(body.handle);

        /// <summary>
        /// It crawls and launches to the surface nearest to a goal, ignoring its wished velocity until it has arrived
        /// or given up. With no path, the summary says why and nothing changes.
        /// </summary>
        public PathSummary FollowPath(FootholdSurfaceGraph graph, Vector3 goal, PathDesc? desc = null)
        {
            if (graph == null)
                throw new ArgumentNullException(nameof(graph));
            return ActiveWorld().FollowPath(body.handle, graph.handle, goal.ToPosition(), desc);
        }

        /// <summary>Takes away its path, so that its wished velocity moves it again.</summary>
        public void StopFollowing() => ActiveWorld().StopFollowing(body.handle);

        internal void ApplySettings()
        {
            CrawlerDesc desc = CrawlerDesc.Default;
            CopySettingsTo(ref desc);
            try
            {
                body.footholdScene.world.StartCrawling(body.handle, desc);
            }
            catch (FootholdException error)
            {
                body.Report(error);
            }
        }

        void OnEnable()
        {
            body = GetComponent<FootholdCharacter>();
            if (body == null)
                Debug.LogError($"{Names.Of(this)} needs a FootholdCharacter.", this);
            else
                body.Crawler = this;
        }

        void OnDisable()
        {
            if (body == null)
                return;
            body.Crawler = null;
            if (!body.HasShape)
            {
                // StopCrawling throws unless it is crawling, and it starts only at its first tick.
                body.footholdScene?.world.StartCrawling(body.handle, CrawlerDesc.Default);
                body.footholdScene?.world.StopCrawling(body.handle);
                // A shape is refused while it crawls.
                body.RereadShape();
            }

            body = null;
        }

        World ActiveWorld()
        {
            if (body == null || !body.Attach())
                throw new InvalidOperationException($"{Names.Of(this)} is not active.");
            body.Sync();
            body.SyncAddOns();
            return body.footholdScene.world;
        }

        World WorldInLaunchRange()
        {
            World world = ActiveWorld();
            body.footholdScene.Mirror.BeginPass(Time.fixedDeltaTime);
            body.MirrorWithin(launchRange);
            return world;
        }
    }
}
