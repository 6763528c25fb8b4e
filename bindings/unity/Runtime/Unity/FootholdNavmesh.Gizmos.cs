using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Draws the live mesh in play, and otherwise the baked data.
    public sealed partial class FootholdNavmesh
    {
        // What was last listed, and from what: a live mesh's digest or the data's bytes.
        [NonSerialized] (NavTriangle[] triangles, NavLink[] links) drawn;
        [NonSerialized] (ulong digest, byte[] bytes) drawnFrom;

        void OnDrawGizmos()
        {
            if (debugDraw)
                Draw();
        }

        void OnDrawGizmosSelected()
        {
            NavGizmos.DrawBox(transform.position, Quaternion.identity, size, NavGizmos.Edge);
            if (!debugDraw)
                Draw();
        }

        void Draw()
        {
            if (instance != null)
                ListLiveMesh();
            else if (data != null && !Application.isPlaying)
                ListData();
            else
                return;
            NavGizmos.DrawMesh(drawn.triangles, drawn.links);
            scene?.DrawPaths(this);
        }

        void ListLiveMesh()
        {
            if (drawn.triangles == null || drawnFrom != (status.Digest, null) || instance.HasPlatform)
                (drawn, drawnFrom) = ((instance.GetTriangles(), instance.GetLinks()), (status.Digest, null));
        }

        void ListData()
        {
            if (drawnFrom == (0, data.Contents))
                return;
            (drawn, drawnFrom) = ((Array.Empty<NavTriangle>(), Array.Empty<NavLink>()), (0, data.Contents));
            try
            {
                InOwnWorld(data, (loaded, _) => drawn = (loaded.GetTriangles(), loaded.GetLinks()));
            }
            catch (Exception error) when (IsRefusal(error))
            {
                Debug.LogError($"{Names.Of(this)}: {error.Message}", this);
            }
        }
    }
}
