using System;
using UnityEngine;

namespace Foothold
{
    /// <summary>What can be read cheaply from any mesh, even without Read/Write, to tell that it has changed.</summary>
    readonly struct MeshStamp : IEquatable<MeshStamp>
    {
        public readonly int VertexCount;
        public readonly long IndexCount;
        public readonly Bounds Bounds;

        MeshStamp(Mesh mesh)
        {
            VertexCount = mesh.vertexCount;
            Bounds = mesh.bounds;
            IndexCount = 0;
            for (int i = mesh.subMeshCount - 1; i >= 0; i--)
                IndexCount += mesh.GetIndexCount(i);
        }

        public static MeshStamp Of(Mesh mesh) => mesh == null ? default : new MeshStamp(mesh);

        public bool Equals(MeshStamp other) =>
            VertexCount == other.VertexCount && IndexCount == other.IndexCount && Bounds.Equals(other.Bounds);
    }
}
