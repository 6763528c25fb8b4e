using System;
using System.IO;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// A mesh's triangles as a resource, for builds, which cannot read a mesh without Read/Write.
    /// Little-endian: "FHBM", the version, the vertex count, the index count, the vertices, the indices.
    /// </summary>
    static class BakedMesh
    {
        public const string Folder = "FootholdMeshes";

        const int Magic = 'F' | 'H' << 8 | 'B' << 16 | 'M' << 24;
        const int FormatVersion = 1;
        const int HeaderBytes = 16;

        /// <summary>
        /// Made from what a build can still read, so that a copy of the mesh in an asset bundle finds it too.
        /// </summary>
        public static string NameOf(Mesh mesh)
        {
            MeshFingerprint fingerprint = MeshFingerprint.Of(mesh);
            Hash128 hash = Hash128.Compute(mesh.name);
            hash.Append(fingerprint.VertexCount);
            hash.Append((int)fingerprint.IndexCount);
            for (int axis = 0; axis < 3; axis++)
            {
                hash.Append(fingerprint.Bounds.center[axis]);
                hash.Append(fingerprint.Bounds.extents[axis]);
            }

            return hash.ToString();
        }

        public static byte[] ToBytes(MeshGeometry geometry)
        {
            using var bytes = new MemoryStream();
            bytes.Write(MemoryMarshal.AsBytes<int>(
                new[] { Magic, FormatVersion, geometry.Vertices.Length, geometry.Indices.Length }));
            bytes.Write(MemoryMarshal.AsBytes<Vector3>(geometry.Vertices));
            bytes.Write(MemoryMarshal.AsBytes<int>(geometry.Indices));
            return bytes.ToArray();
        }

        public static MeshGeometry Load(Mesh mesh)
        {
            var asset = Resources.Load<TextAsset>($"{Folder}/{NameOf(mesh)}");
            if (asset == null)
                throw Unusable(mesh, "has no Read/Write and was not baked");
            Span<byte> bytes = asset.bytes;
            Resources.UnloadAsset(asset);

            Span<int> header = MemoryMarshal.Cast<byte, int>(bytes);
            if (bytes.Length < HeaderBytes || header[0] != Magic)
                throw Unusable(mesh, "has a damaged baked file");
            if (header[1] != FormatVersion)
                throw Unusable(mesh, $"was baked in format {header[1]}, and this version reads format {FormatVersion}");
            if (header[2] < 0 || header[3] < 0 || bytes.Length != HeaderBytes + 12L * header[2] + 4L * header[3])
                throw Unusable(mesh, "has a damaged baked file");

            int vertexBytes = 12 * header[2];
            return new MeshGeometry(
                MemoryMarshal.Cast<byte, Vector3>(bytes.Slice(HeaderBytes, vertexBytes)).ToArray(),
                MemoryMarshal.Cast<byte, int>(bytes.Slice(HeaderBytes + vertexBytes)).ToArray());
        }

        static InvalidDataException Unusable(Mesh mesh, string fault) => new InvalidDataException(
            $"the mesh '{mesh.name}' {fault}. Select it and run Tools > Foothold > Bake Meshes, or turn on Read/Write");
    }
}
