using System;
using System.IO;
using System.Linq;
using Unity.Collections;
using UnityEngine.Rendering;

namespace Unity.Collections
{
    public enum Allocator { Temp = 2 }

    public enum NativeArrayOptions { ClearMemory = 1 }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        internal readonly T[] Items;

        public NativeArray(
            int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory) =>
            Items = new T[length];

        public T[] ToArray() => (T[])Items.Clone();
        public void Dispose() => Array.Clear(Items, 0, Items.Length);
    }
}

namespace UnityEngine.Rendering
{
    public struct SubMeshDescriptor
    {
        public int indexCount { get; set; }
        public MeshTopology topology { get; set; }
    }
}

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2 }

    public sealed class Mesh : Object
    {
        Vector3[] points = new Vector3[0];
        int[] indices = new int[0];
        MeshTopology topology;

        public bool isReadable { get; private set; } = true;
        public Bounds bounds { get; private set; }
        public int vertexCount => Live(points.Length);
        public int subMeshCount => 1;

        public Vector3[] vertices
        {
            set
            {
                points = (Vector3[])value.Clone();
                Vector3 min = value.Aggregate(Vector3.Min), max = value.Aggregate(Vector3.Max);
                bounds = new Bounds((min + max) / 2, max - min);
            }
        }

        public static MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) =>
            mesh.isReadable
                ? new MeshDataArray(mesh) : throw new InvalidOperationException("The mesh is not readable.");

        public void SetIndices(int[] indices, MeshTopology topology, int submesh) =>
            (this.indices, this.topology) = (indices, topology);
        public uint GetIndexCount(int submesh) => (uint)indices.Length;
        public void UploadMeshData(bool markNoLongerReadable) => isReadable = !markNoLongerReadable;

        public struct MeshDataArray : IDisposable
        {
            readonly Mesh mesh;

            internal MeshDataArray(Mesh mesh)
            {
                this.mesh = mesh;
                Engine.MeshReads++;
            }

            public MeshData this[int index] => new MeshData { Mesh = mesh };

            public void Dispose()
            {
            }
        }

        public struct MeshData
        {
            internal Mesh Mesh;

            public int vertexCount => Mesh.vertexCount;
            public int subMeshCount => 1;

            public SubMeshDescriptor GetSubMesh(int index) =>
                new SubMeshDescriptor { indexCount = Mesh.indices.Length, topology = Mesh.topology };
            public void GetVertices(NativeArray<Vector3> outVertices) => Mesh.points.CopyTo(outVertices.Items, 0);
            public void GetIndices(NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true) =>
                Mesh.indices.CopyTo(outIndices.Items, 0);
        }
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; internal set; }
    }

    public sealed class Resources
    {
        public static T Load<T>(string path) where T : Object =>
            Directory.GetDirectories("Assets", "Resources", SearchOption.AllDirectories)
                .Select(folder => $"{folder}/{path}.bytes")
                .Where(File.Exists)
                .Select(file => new TextAsset { bytes = File.ReadAllBytes(file) } as T)
                .FirstOrDefault();

        public static void UnloadAsset(Object assetToUnload) => Object.DestroyImmediate(assetToUnload);
    }
}
