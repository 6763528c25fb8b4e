using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// The library's shapes for meshes: one for all the colliders that use a mesh, freed with the last.
    /// </summary>
    sealed class MeshShapes
    {
        readonly Dictionary<Mesh, Lease> hulls = new Dictionary<Mesh, Lease>();
        readonly Dictionary<Mesh, Lease> meshes = new Dictionary<Mesh, Lease>();

        public Lease Borrow(in Placement placement, in MeshStamp stamp)
        {
            bool convex = placement.Kind == ShapeKind.Hull;
            Dictionary<Mesh, Lease> shared = convex ? hulls : meshes;
            if (placement.IsSheared
                || !shared.TryGetValue(placement.Mesh, out Lease lease) || !lease.Stamp.Equals(stamp))
            {
                MeshGeometry geometry = MeshGeometry.Of(placement.Mesh);
                if (placement.IsSheared)
                    geometry.Shear(placement.AxisX, placement.AxisY, placement.AxisZ);
                lease = new Lease { Shape = geometry.ToShape(convex), Mesh = placement.Mesh, Stamp = stamp };
                if (!placement.IsSheared)
                    shared[placement.Mesh] = lease;
            }

            lease.Users++;
            return lease;
        }

        public void Return(Lease lease)
        {
            if (--lease.Users > 0)
                return;
            lease.Shape.Dispose();
            if (hulls.TryGetValue(lease.Mesh, out Lease hull) && hull == lease)
                hulls.Remove(lease.Mesh);
            if (meshes.TryGetValue(lease.Mesh, out Lease mesh) && mesh == lease)
                meshes.Remove(lease.Mesh);
        }

        /// <summary>Has every collider that shares this mesh's shape build it again.</summary>
        public void Invalidate(Mesh mesh)
        {
            if (hulls.Remove(mesh, out Lease lease))
                lease.IsStale = true;
            if (meshes.Remove(mesh, out lease))
                lease.IsStale = true;
        }

        public sealed class Lease
        {
            public Shape Shape;
            public Mesh Mesh;
            public MeshStamp Stamp;
            public int Users;
            public bool IsStale;
        }
    }
}
