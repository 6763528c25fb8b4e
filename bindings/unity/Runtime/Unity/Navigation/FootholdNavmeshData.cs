using System;
using UnityEngine;

namespace Foothold
{
    /// <summary>A baked <see cref="FootholdNavmesh"/>, as an asset.</summary>
    [PreferBinarySerialization]
    public sealed class FootholdNavmeshData : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] m_Bytes = Array.Empty<byte>();

        /// <summary>The mesh in the library's own format, which a server in any language can load.</summary>
        public ReadOnlySpan<byte> bytes => m_Bytes;

        /// <summary>Another array whenever the contents change.</summary>
        internal byte[] Contents
        {
            get => m_Bytes;
            set => m_Bytes = value;
        }
    }
}
