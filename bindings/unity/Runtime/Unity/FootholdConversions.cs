using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>Between Unity's vectors and the library's. The axes are the same in both.</summary>
    public static class FootholdConversions
    {
        /// <summary>As a direction or a velocity.</summary>
        public static Vec3 ToVec3(this Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>As a place in the world.</summary>
        public static Position ToPosition(this Vector3 v) => new Position(v.x, v.y, v.z);

        /// <summary>As the library's rotation.</summary>
        public static Quat ToQuat(this Quaternion q) => new Quat(q.x, q.y, q.z, q.w);

        /// <summary>As Unity's vector.</summary>
        public static Vector3 ToVector3(this Vec3 v) => new Vector3(v.X, v.Y, v.Z);

        /// <summary>As Unity's vector, rounded to single precision.</summary>
        public static Vector3 ToVector3(this Position p) => new Vector3((float)p.X, (float)p.Y, (float)p.Z);

        internal static bool IsFinite(this Vector3 v) =>
            float.IsFinite(v.x) && float.IsFinite(v.y) && float.IsFinite(v.z);

        internal static unsafe bool HasSameBytes<T>(this T a, T b) where T : unmanaged =>
            new ReadOnlySpan<byte>(&a, sizeof(T)).SequenceEqual(new ReadOnlySpan<byte>(&b, sizeof(T)));

        internal static Vector3 Abs(this Vector3 v) => new Vector3(Mathf.Abs(v.x), Mathf.Abs(v.y), Mathf.Abs(v.z));
    }
}
