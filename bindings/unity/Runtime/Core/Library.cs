using System;
using System.Runtime.InteropServices;

namespace Foothold.Core
{
    /// <summary>The native library: its version and its limits.</summary>
    public static unsafe class Library
    {
        static volatile bool isVerified;

        /// <summary>The version of the library that is loaded.</summary>
        public static Version Version => Decode(Native.fh_version());

        /// <summary>The largest values that the loaded library accepts.</summary>
        public static ref readonly Limits Limits
        {
            get
            {
                Verify();
                return ref Loaded.Limits;
            }
        }

        /// <summary>Throws if a call to <see cref="Native"/> has just failed on this thread.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new FootholdException(status, Marshal.PtrToStringUTF8((IntPtr)Native.fh_last_error()));
        }

        /// <summary>Comes before any other call, so that an old library is named as the cause.</summary>
        internal static void Verify()
        {
            if (isVerified)
                return;
            if (Native.fh_version() < Native.Version)
                throw new NotSupportedException(
                    $"The Foothold library that is loaded is version {Version}, and this code needs " +
                    $"{Decode(Native.Version)} or later. Replace the library; Unity's editor must then be restarted.");
            isVerified = true;
        }

        internal static nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);

        /// <summary>
        /// For <c>fixed</c>. Mono 6's ReadOnlySpan lacks .NET Standard's indexer and GetPinnableReference.
        /// </summary>
        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        internal static void CheckSameLength(int handles, int records, string name)
        {
            if (handles != records)
                throw new ArgumentException($"Its length is {records}, and there are {handles} handles.", name);
        }

        static Version Decode(uint version) =>
            new Version((int)(version / 1000000), (int)(version / 1000 % 1000), (int)(version % 1000));

        static class Loaded
        {
            public static readonly Limits Limits;

            static Loaded()
            {
                Limits limits;
                Check(Native.fh_limits_get(&limits, SizeOf<Limits>()));
                Limits = limits;
            }
        }
    }

    /// <summary>The library refused a call, which has changed nothing. The message is the library's own.</summary>
    public sealed class FootholdException : Exception
    {
        internal FootholdException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }
}
