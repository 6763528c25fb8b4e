using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>How navigation is drawn among gizmos.</summary>
    static class NavGizmos
    {
        public static readonly Color Edge = Color.cyan, Seam = new Color(0, 0.4f, 0.5f), Area = new Color(1, 0.5f, 0);

        // Triangles. Hills have a great many, and each line is a call into the editor.
        const int MostWithSeams = 10_000;

        // Clear of the ground, which would hide it.
        static readonly Vector3 Lift = Vector3.up * 0.03f;

        static NavPoint[] corners = new NavPoint[32];

        public static Color ColorOf(NavLinkKind kind) => kind switch
        {
            NavLinkKind.Drop => Color.green,
            NavLinkKind.Host => new Color(1, 0, 1),
            _ => Color.yellow,
        };

        public static void DrawMesh(NavTriangle[] triangles, NavLink[] links)
        {
            foreach (NavTriangle triangle in triangles)
            {
                Color? inner = triangle.Area != 0 ? Area : triangles.Length <= MostWithSeams ? Seam : (Color?)null;
                DrawLine(triangle.A, triangle.B, (triangle.Borders & 1) != 0 ? Edge : inner);
                DrawLine(triangle.B, triangle.C, (triangle.Borders & 2) != 0 ? Edge : inner);
                DrawLine(triangle.C, triangle.A, (triangle.Borders & 4) != 0 ? Edge : inner);
            }

            foreach (NavLink link in links)
                DrawLine(link.Start, link.End, ColorOf(link.Key == 0 ? link.Kind : NavLinkKind.Host));
        }

        public static void DrawPath(FootholdSteering agent)
        {
            PathSummary path;
            while ((path = agent.GetPath(corners)).Waypoints > corners.Length)
                corners = new NavPoint[2 * path.Waypoints];
            Color color = path.Outcome == SearchOutcome.Found ? new Color(1, 1, 1) : Color.red;
            for (int i = 1; i < path.Waypoints; i++)
                DrawLine(corners[i - 1].Position, corners[i].Position, color);
        }

        public static void DrawBox(Vector3 centre, Quaternion rotation, Vector3 size, Color color)
        {
            Gizmos.color = color;
            Gizmos.matrix = Matrix4x4.TRS(centre, rotation, Vector3.one);
            Gizmos.DrawWireCube(Vector3.zero, size);
            Gizmos.matrix = Matrix4x4.identity;
        }

        static void DrawLine(in Position from, in Position to, Color? color)
        {
            if (color == null)
                return;
            Gizmos.color = color.Value;
            Gizmos.DrawLine(from.ToVector3() + Lift, to.ToVector3() + Lift);
        }
    }
}
