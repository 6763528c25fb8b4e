using System;

// The few parts of NUnit 3 that the tests use, so that the package's play-mode tests also run outside Unity.
namespace NUnit.Framework
{
    public delegate void TestDelegate();

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TestAttribute : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class SetUpAttribute : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TearDownAttribute : Attribute
    {
    }

    /// <summary>Its tests run only when they are asked for by name.</summary>
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ExplicitAttribute : Attribute
    {
    }

    public sealed class AssertionException : Exception
    {
        public AssertionException(string message) : base(message)
        {
        }
    }

    public static class Assert
    {
        public static void IsTrue(bool condition, string message = null) => Require(condition, "true", false, message);

        public static void IsFalse(bool condition, string message = null) =>
            Require(!condition, "false", true, message);

        public static void IsNull(object actual, string message = null) =>
            Require(actual is null, "null", actual, message);

        public static void AreSame(object expected, object actual, string message = null) =>
            Require(ReferenceEquals(expected, actual), expected, actual, message);

        public static void AreEqual(object expected, object actual, string message = null) =>
            Require(Equals(expected, actual), expected, actual, message);

        public static void AreNotEqual(object expected, object actual, string message = null) =>
            Require(!Equals(expected, actual), $"other than {expected}", actual, message);

        public static void AreEqual(double expected, double actual, double delta, string message = null) =>
            Require(Math.Abs(expected - actual) <= delta, $"{expected} within {delta}", actual, message);

        public static void Greater(double actual, double bound, string message = null) =>
            Require(actual > bound, $"more than {bound}", actual, message);

        public static void Less(double actual, double bound, string message = null) =>
            Require(actual < bound, $"less than {bound}", actual, message);

        public static T Throws<T>(TestDelegate code) where T : Exception
        {
            try
            {
                code();
            }
            catch (T error) when (error.GetType() == typeof(T))
            {
                return error;
            }

            throw new AssertionException($"expected {typeof(T).Name}, and nothing was thrown");
        }

        internal static void Require(bool holds, object expected, object actual, string message)
        {
            if (!holds)
                throw new AssertionException($"expected {expected}, found {actual ?? "null"}. {message}");
        }
    }

    public static class StringAssert
    {
        public static void Contains(string expected, string actual) =>
            Assert.Require(actual.Contains(expected), $"a text with '{expected}'", actual, null);
    }
}
