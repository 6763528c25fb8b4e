using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Where crawlers can go within a box round this object: over floors, walls and ceilings, and by launching. It
    /// builds itself over several fixed steps, and leaves out colliders that move. Its place and settings are read
    /// when it is first used after being enabled.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Surface Graph")]
    public sealed partial class FootholdSurfaceGraph : MonoBehaviour
    {
        /// <summary>The box that it covers, along the world's axes.</summary>
        [Tooltip("The box that it covers, along the world's axes.")]
        public Vector3 size = new Vector3(20, 20, 20);

        /// <summary>The most probes that it makes in one fixed step.</summary>
        [Min(0), Tooltip("The most probes that it makes in one fixed step.")]
        public int budget = 300;

        /// <summary>Draws its links as gizmos: green for crawling, yellow for launches.</summary>
        [Tooltip("Draws its links as gizmos: green for crawling, yellow for launches.")]
        public bool debugDraw;

        FootholdScene scene;
        GraphHandle graph;

        /// <summary>As of its last update. The progress is 1 only when the graph matches the colliders.</summary>
        public GraphStatus status { get; private set; }

        /// <summary>Its handle in <see cref="FootholdScene.world"/>.</summary>
        public GraphHandle handle
        {
            get
            {
                Attach();
                return graph;
            }
        }

        /// <summary>
        /// Call it after adding or removing colliders. It reads all of the scene's, and then rebuilds round those that
        /// differ. Without this it learns only of those that characters come near.
        /// </summary>
        public void Rescan()
        {
            Attach();
            scene.SyncAll();
        }

        /// <summary>Works now for up to this many probes, or by default until it is finished.</summary>
        public GraphStatus Build(uint probes = uint.MaxValue) => status = Attach().UpdateGraph(graph, probes);

        /// <summary>Drops an unfinished build. Set <see cref="budget"/> to zero, or it starts over.</summary>
        public void Cancel() => Attach().CancelGraphUpdate(graph);

        /// <summary>The graph as bytes. It must be up to date.</summary>
        public byte[] Save() => Attach().SaveGraph(graph);

        /// <summary>Takes a saved graph. Throws if it is damaged or was baked for other colliders.</summary>
        public void Load(byte[] bytes)
        {
            GraphHandle loaded = Attach().LoadGraph(bytes);
            scene.world.DestroyGraph(graph);
            graph = loaded;
            Build(0);
        }

        /// <summary>Finds the cheapest way between the surfaces nearest to two places.</summary>
        public PathSummary FindPath(Vector3 from, Vector3 to, Span<Waypoint> waypoints, PathDesc? desc = null) =>
            Attach().FindPath(graph, from.ToPosition(), to.ToPosition(), waypoints, desc);

        /// <summary>Where a crawler's centre can be.</summary>
        public GraphPoint[] GetPoints()
        {
            var points = new GraphPoint[Attach().GetPoints(graph, default)];
            scene.world.GetPoints(graph, points);
            return points;
        }

        /// <summary>The ways between its points.</summary>
        public GraphLink[] GetLinks()
        {
            var links = new GraphLink[Attach().GetLinks(graph, default)];
            scene.world.GetLinks(graph, links);
            return links;
        }

        void FixedUpdate()
        {
            try
            {
                Build((uint)Math.Max(budget, 0));
            }
            catch (FootholdException error)
            {
                Debug.LogError($"{Names.Of(this)}: {error.Message}", this);
                enabled = false;
            }
        }

        void OnDisable()
        {
            if (scene != null && !scene.IsReleased)
                scene.world.DestroyGraph(graph);
            (scene, graph, status) = (null, default, default);
        }

        void OnDrawGizmos()
        {
            if (!debugDraw || scene == null)
                return;
            GraphPoint[] points = GetPoints();
            foreach (GraphLink link in GetLinks())
            {
                Gizmos.color = link.Kind == LinkKind.Crawl ? Color.green : Color.yellow;
                Gizmos.DrawLine(points[link.From].Position.ToVector3(), points[link.To].Position.ToVector3());
            }
        }

        World Attach()
        {
            if (scene != null && !scene.IsReleased)
                return scene.world;
            GraphDesc desc = GraphDesc.Default;
            CopySettingsTo(ref desc);
            desc.BoundsMin = (transform.position - size / 2).ToPosition();
            desc.BoundsMax = (transform.position + size / 2).ToPosition();
            FootholdScene own = FootholdScene.Of(gameObject.scene);
            graph = own.world.CreateGraph(desc);
            scene = own;
            scene.SyncAll();
            return scene.world;
        }
    }
}
