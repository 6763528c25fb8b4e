using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // The calls on surface graphs that have optional arguments.
    public sealed unsafe partial class World
    {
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

        /// <summary>
        /// Sends it to the surface nearest to a goal. It ignores its input until it has arrived or given up.
        /// With no path, the summary says why and nothing changes.
        /// </summary>
        public PathSummary FollowPath(
            CharacterHandle character, GraphHandle graph, Position goal, PathDesc? desc = null)
        {
            PathDesc given = desc ?? PathDesc.Default;
            PathSummary summary;
            Check(fh_crawler_follow_path(Handle, character, graph, &goal, &given, &summary, SizeOf<PathSummary>()));
            return summary;
        }
    }
}
