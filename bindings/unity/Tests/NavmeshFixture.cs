using Foothold.Core;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>Two rooms, west and east of x = 0, with a near doorway at z = 0 and a far one at z = 6.</summary>
    public abstract class NavmeshFixture : SceneFixture
    {
        protected static readonly Vector3 West = new Vector3(-5, 0, 0), East = new Vector3(5, 0, 0);

        protected readonly NavPoint[] corners = new NavPoint[32];

        protected FootholdNavmesh Rooms()
        {
            Box(new Vector3(0, -0.5f, 0), new Vector3(16, 1, 14)).gameObject.name = "Floor";
            Box(new Vector3(0, 2.5f, -4), new Vector3(1, 5, 6)).gameObject.name = "South wall";
            Box(new Vector3(0, 2.5f, 3), new Vector3(1, 5, 4)).gameObject.name = "North wall";
            Physics.SyncTransforms();
            var navmesh = Make<FootholdNavmesh>(0, 0, 0);
            navmesh.size = new Vector3(20, 4, 20);
            return navmesh;
        }

        /// <summary>It fills the near doorway.</summary>
        protected BoxCollider Door() => Box(new Vector3(0, 2.5f, 0), new Vector3(0.4f, 5, 2));

        protected FootholdSteering Agent(FootholdNavmesh navmesh, Vector3 feet)
        {
            var agent = Make<FootholdCharacter>(feet.x, feet.y + 0.01f, feet.z).gameObject.AddComponent<FootholdSteering>();
            agent.navmesh = navmesh;
            return agent;
        }

        /// <summary>Which way a path from west to east goes.</summary>
        protected string Way(FootholdNavmesh navmesh)
        {
            PathSummary path = navmesh.FindPath(West, East, corners);
            // By the far doorway it is at least 2 * hypot(4.5, 5) + 1 metres.
            return path.Outcome != SearchOutcome.Found ? "none" : path.Length < 10.01 ? "near"
                : path.Length > 14.4 && path.Length < 15.5 ? "far" : $"{path.Length} m";
        }
    }
}
