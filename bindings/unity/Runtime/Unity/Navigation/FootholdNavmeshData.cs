using System;
using UnityEngine;

namespace Foothold
{
    /// <summary>A baked <see cref="FootholdNavmesh"/>, as an asset.</summary>
    [PreferBinarySerialization]
    public sealed class FootholdNavmeshData : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] m_Bytes = Array.Empty<byte>();

        // The keys of the areas in those bytes, so that one that has left the scene since can be taken out.
        [SerializeField, HideInInspector] uint[] m_Areas = Array.Empty<uint>();

        /// <summary>The mesh in the library's own format, which a server in any language can load.</summary>
        public ReadOnlySpan<byte> bytes => m_Bytes;

        /// <summary>Another array whenever the contents change.</summary>
        internal byte[] Contents => m_Bytes;

        internal uint[] Areas => m_Areas;

        internal void Set(byte[] saved, uint[] areas) => (m_Bytes, m_Areas) = (saved, areas);
    }
}
