using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Crawlers: characters that hold on to any surface.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes a character a crawler, or changes the settings of one. Its height becomes twice its radius.
        /// </summary>
        public void StartCrawling(CharacterHandle character, CrawlerDesc desc) =>
            Check(fh_character_start_crawling(Handle, character, &desc));

        /// <summary>Makes a crawler walk again. It keeps its size.</summary>
        public void StopCrawling(CharacterHandle character) => Check(fh_character_stop_crawling(Handle, character));

        /// <summary>Reads a crawler's settings.</summary>
        public CrawlerDesc GetCrawlerDesc(CharacterHandle character)
        {
            CrawlerDesc desc;
            Check(fh_crawler_get_desc(Handle, character, &desc, SizeOf<CrawlerDesc>()));
            return desc;
        }

        /// <summary>Reads what a crawler has besides its <see cref="CharacterState"/>.</summary>
        public CrawlerState GetCrawlerState(CharacterHandle character)
        {
            CrawlerState state;
            Check(fh_crawler_get_state(Handle, character, &state, SizeOf<CrawlerState>()));
            return state;
        }

        /// <summary>Finds where a launch along a direction would end. Nothing changes.</summary>
        public Aim Aim(CharacterHandle character, Vec3 direction)
        {
            Aim aim;
            Check(fh_crawler_aim(Handle, character, &direction, &aim, SizeOf<Aim>()));
            return aim;
        }

        /// <summary>Aims, and launches if the outcome is <see cref="AimOutcome.Clear"/>.</summary>
        public Aim Launch(CharacterHandle character, Vec3 direction)
        {
            Aim aim;
            Check(fh_crawler_launch(Handle, character, &direction, &aim, SizeOf<Aim>()));
            return aim;
        }

        /// <summary>It drops, gives up any path, and holds on to what it falls on.</summary>
        public void LetGo(CharacterHandle character) => Check(fh_crawler_let_go(Handle, character));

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

        /// <summary>Takes away its path, so that its input moves it again.</summary>
        public void StopFollowing(CharacterHandle character) => Check(fh_crawler_stop_following(Handle, character));

        /// <summary>Lists its path. Returns how many waypoints there are, which may be more than fit.</summary>
        public int GetFollowedPath(CharacterHandle character, Span<Waypoint> waypoints)
        {
            nuint count;
            fixed (Waypoint* first = waypoints)
                Check(fh_crawler_get_path(
                    Handle, character, first, (nuint)waypoints.Length, SizeOf<Waypoint>(), &count));
            return (int)count;
        }
    }
}
