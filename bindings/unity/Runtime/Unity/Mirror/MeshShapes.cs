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
        readonly Dictionary<Mesh, SharedShape> hulls = new Dictionary<Mesh, SharedShape>();
        readonly Dictionary<Mesh, SharedShape> meshes = new Dictionary<Mesh, SharedShape>();

        public SharedShape Acquire(in Placement placement, in MeshFingerprint fingerprint)
        {
            bool convex = placement.Kind == ShapeKind.Hull;
            Dictionary<Mesh, SharedShape> cache = convex ? hulls : meshes;
            if (placement.IsSheared
                || !cache.TryGetValue(placement.Mesh, out SharedShape shared)
                || !shared.Fingerprint.Equals(fingerprint))
            {
                MeshGeometry geometry = MeshGeometry.Of(placement.Mesh);
                if (placement.IsSheared)
                    geometry.Shear(placement.AxisX, placement.AxisY, placement.AxisZ);
                Shape shape = geometry.ToShape(convex);
                shared = new SharedShape { Shape = shape, Mesh = placement.Mesh, Fingerprint = fingerprint };
                if (!placement.IsSheared)
                    cache[placement.Mesh] = shared;
            }

            shared.RefCount++;
            return shared;
        }

        public void Release(SharedShape shared)
        {
            if (--shared.RefCount > 0)
                return;
            shared.Shape.Dispose();
            if (hulls.TryGetValue(shared.Mesh, out SharedShape hull) && hull == shared)
                hulls.Remove(shared.Mesh);
            if (meshes.TryGetValue(shared.Mesh, out SharedShape mesh) && mesh == shared)
                meshes.Remove(shared.Mesh);
        }

        /// <summary>Has every collider that shares this mesh's shape build it again.</summary>
        public void Invalidate(Mesh mesh)
        {
            if (hulls.Remove(mesh, out SharedShape shared))
                shared.IsStale = true;
            if (meshes.Remove(mesh, out shared))
                shared.IsStale = true;
        }

        public sealed class SharedShape
        {
            public Shape Shape;
            public Mesh Mesh;
            public MeshFingerprint Fingerprint;
            public int RefCount;
            public bool IsStale;
        }
    }
}
