#if UNITY_2022_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

// The parts of Unity's test framework that the play-mode tests use.
namespace UnityEngine.TestTools
{
    sealed class UnityTestAttribute : Attribute
    {
    }

    static class LogAssert
    {
        public static readonly List<Regex> Expected = new List<Regex>();

        public static void Expect(LogType type, Regex message) => Expected.Add(message);
    }
}
#endif
