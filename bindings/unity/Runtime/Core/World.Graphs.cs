using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Surface graphs: where crawlers can go.
    public sealed unsafe partial class World
    {
        /// <summary>Adds a surface graph. It has no points until <see cref="UpdateGraph"/> has built it.</summary>
        public GraphHandle CreateGraph(GraphDesc desc)
        {
            GraphHandle graph;
            Check(fh_graph_create(Handle, &desc, &graph));
            return graph;
        }

        /// <summary>Removes a graph. Crawlers finish the paths that they have, but cannot plan again.</summary>
        public void DestroyGraph(GraphHandle graph) => Check(fh_graph_destroy(Handle, graph));

        /// <summary>Reads its settings, which never change.</summary>
        public GraphDesc GetDesc(GraphHandle graph)
        {
            GraphDesc desc;
            Check(fh_graph_get_desc(Handle, graph, &desc, SizeOf<GraphDesc>()));
            return desc;
        }

        /// <summary>
        /// Builds it, or rebuilds it round the colliders that have changed. It stops soon after
        /// <paramref name="budget"/> probes and goes on at the next call.
        /// </summary>
        public GraphStatus UpdateGraph(GraphHandle graph, uint budget = uint.MaxValue)
        {
            GraphStatus status;
            Check(fh_graph_update(Handle, graph, budget, &status, SizeOf<GraphStatus>()));
            return status;
        }

        /// <summary>Drops an unfinished build. The graph stays as it was.</summary>
        public void CancelGraphUpdate(GraphHandle graph) => Check(fh_graph_cancel_update(Handle, graph));

        /// <summary>The graph as bytes. It must be up to date.</summary>
        public byte[] SaveGraph(GraphHandle graph)
        {
            nuint count;
            Check(fh_graph_save(Handle, graph, null, 0, &count));
            var bytes = new byte[(int)count];
            fixed (byte* first = bytes)
                Check(fh_graph_save(Handle, graph, first, count, &count));
            return bytes;
        }

        /// <summary>Adds a saved graph. The world must have the colliders that it was built from.</summary>
        public GraphHandle LoadGraph(ReadOnlySpan<byte> bytes)
        {
            GraphHandle graph;
            fixed (byte* first = &First(bytes))
                Check(fh_graph_load(Handle, first, (nuint)bytes.Length, &graph));
            return graph;
        }

        /// <summary>Lists its points. Returns how many there are, which may be more than fit.</summary>
        public int GetPoints(GraphHandle graph, Span<GraphPoint> points)
        {
            nuint count;
            fixed (GraphPoint* first = points)
                Check(fh_graph_get_points(Handle, graph, first, (nuint)points.Length, SizeOf<GraphPoint>(), &count));
            return (int)count;
        }

        /// <summary>Lists its links. Returns how many there are, which may be more than fit.</summary>
        public int GetLinks(GraphHandle graph, Span<GraphLink> links)
        {
            nuint count;
            fixed (GraphLink* first = links)
                Check(fh_graph_get_links(Handle, graph, first, (nuint)links.Length, SizeOf<GraphLink>(), &count));
            return (int)count;
        }

        /// <summary>
        /// Finds the cheapest way between the surfaces nearest to two places. The summary says how many waypoints
        /// there are, which may be more than fit, or why there are none.
        /// </summary>
        public PathSummary FindPath(
            GraphHandle graph, Position from, Position to, Span<Waypoint> waypoints, PathDesc? desc = null)
        {
            PathDesc given = desc ?? PathDesc.Default;
            PathSummary summary;
            fixed (Waypoint* first = waypoints)
                Check(fh_graph_find_path(
                    Handle, graph, &from, &to, &given, &summary, SizeOf<PathSummary>(),
                    first, (nuint)waypoints.Length, SizeOf<Waypoint>()));
            return summary;
        }
    }
}
