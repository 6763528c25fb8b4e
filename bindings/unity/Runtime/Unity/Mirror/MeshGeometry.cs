using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using Foothold.Core;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;

namespace Foothold
{
    /// <summary>A mesh's triangles, from wherever they can be had.</summary>
    sealed class MeshGeometry
    {
        public readonly Vector3[] Vertices;
        public readonly int[] Indices;

        public MeshGeometry(Vector3[] vertices, int[] indices)
        {
            Vertices = vertices;
            Indices = indices;
        }

        /// <summary>Set by the editor, which can read any mesh.</summary>
        public static Func<Mesh, Mesh.MeshDataArray> AcquireInEditor { get; set; }

        /// <exception cref="InvalidDataException">It can be neither read nor found baked.</exception>
        public static MeshGeometry Of(Mesh mesh)
        {
            if (!mesh.isReadable && AcquireInEditor == null)
                return BakedMesh.Load(mesh);
            using Mesh.MeshDataArray data = mesh.isReadable
                ? Mesh.AcquireReadOnlyMeshData(mesh) : AcquireInEditor(mesh);
            return Read(data[0]);
        }

        /// <summary>Bakes in the axes of a sheared transform, which a pose and a scale cannot express.</summary>
        public void Shear(Vector3 x, Vector3 y, Vector3 z)
        {
            foreach (ref Vector3 vertex in Vertices.AsSpan())
                vertex = x * vertex.x + y * vertex.y + z * vertex.z;
            if (Vector3.Dot(Vector3.Cross(x, y), z) >= 0)
                return;
            for (int i = 0; i < Indices.Length; i += 3)
                (Indices[i + 1], Indices[i + 2]) = (Indices[i + 2], Indices[i + 1]);
        }

        public Shape ToShape(bool convex)
        {
            ReadOnlySpan<Vec3> points = MemoryMarshal.Cast<Vector3, Vec3>(Vertices);
            try
            {
                if (convex)
                    return Shape.CreateHull(points);
            }
            catch (FootholdException error) when (error.Status == Status.InvalidArgument)
            {
                // Unity accepts a flat convex mesh, which has no hull. Its triangles then block from both sides.
            }

            return Shape.CreateMesh(points, MemoryMarshal.Cast<int, uint>(Indices));
        }

        static MeshGeometry Read(Mesh.MeshData data)
        {
            using var vertices = new NativeArray<Vector3>(data.vertexCount, Allocator.Temp);
            data.GetVertices(vertices);

            var triangles = new List<int>();
            for (int i = 0; i < data.subMeshCount; i++)
            {
                SubMeshDescriptor part = data.GetSubMesh(i);
                using var indices = new NativeArray<int>(part.indexCount, Allocator.Temp);
                data.GetIndices(indices, i);
                if (part.topology == MeshTopology.Triangles)
                    triangles.AddRange(indices.ToArray());
                else if (part.topology == MeshTopology.Quads)
                    AddQuads(indices.ToArray(), triangles);
            }

            return new MeshGeometry(vertices.ToArray(), triangles.ToArray());
        }

        static void AddQuads(int[] quads, List<int> triangles)
        {
            for (int i = 0; i + 3 < quads.Length; i += 4)
                triangles.AddRange(
                    new[] { quads[i], quads[i + 1], quads[i + 2], quads[i], quads[i + 2], quads[i + 3] });
        }
    }
}
