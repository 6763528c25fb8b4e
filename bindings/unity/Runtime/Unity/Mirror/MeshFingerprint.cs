using System;
using UnityEngine;

namespace Foothold
{
    /// <summary>What can be read cheaply from any mesh, even without Read/Write, to tell that it has changed.</summary>
    readonly struct MeshFingerprint : IEquatable<MeshFingerprint>
    {
        public readonly int VertexCount;
        public readonly long IndexCount;
        public readonly Bounds Bounds;

        MeshFingerprint(Mesh mesh)
        {
            VertexCount = mesh.vertexCount;
            Bounds = mesh.bounds;
            IndexCount = 0;
            for (int i = mesh.subMeshCount - 1; i >= 0; i--)
                IndexCount += mesh.GetIndexCount(i);
        }

        public static MeshFingerprint Of(Mesh mesh) => mesh == null ? default : new MeshFingerprint(mesh);

        public bool Equals(MeshFingerprint other) =>
            VertexCount == other.VertexCount && IndexCount == other.IndexCount && Bounds.Equals(other.Bounds);
    }
}
