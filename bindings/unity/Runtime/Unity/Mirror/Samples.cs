using System;
using UnityEngine;

namespace Foothold
{
    /// <summary>Arithmetic on rectangles of a terrain's samples.</summary>
    static class Samples
    {
        public static bool IsEmpty(this RectInt a) => a.width <= 0 || a.height <= 0;

        public static RectInt Within(this RectInt a, RectInt b) => Between(
            Math.Max(a.x, b.x), Math.Max(a.y, b.y), Math.Min(a.xMax, b.xMax), Math.Min(a.yMax, b.yMax));

        /// <summary>The least rectangle that holds both.</summary>
        public static RectInt With(this RectInt a, RectInt b) => a.IsEmpty() ? b : b.IsEmpty() ? a : Between(
            Math.Min(a.x, b.x), Math.Min(a.y, b.y), Math.Max(a.xMax, b.xMax), Math.Max(a.yMax, b.yMax));

        static RectInt Between(int x, int y, int xMax, int yMax) =>
            new RectInt(x, y, Math.Max(xMax - x, 0), Math.Max(yMax - y, 0));
    }
}
