using System;
using System.Reflection;
using NUnit.Framework;

/// <summary>Runs this program's tests, or those whose names contain the argument.</summary>
static partial class TestRunner
{
    static int Main(string[] arguments)
    {
        string filter = arguments.Length > 0 ? arguments[0] : "";
        int passed = 0, failed = 0;
        foreach (Type type in typeof(TestRunner).Assembly.GetTypes())
        {
            if (type.IsAbstract || (type.IsDefined(typeof(ExplicitAttribute)) && filter == ""))
                continue;
            foreach (MethodInfo test in type.GetMethods())
            {
                string name = $"{type.Name}.{test.Name}";
                if (!(Has(test, "TestAttribute") || Has(test, "UnityTestAttribute")) || !name.Contains(filter))
                    continue;
                try
                {
                    Run(type, test);
                    passed++;
                }
                catch (Exception error)
                {
                    Console.WriteLine(
                        $"FAILED: {name}: {(error is TargetInvocationException ? error.InnerException : error)}");
                    failed++;
                }
            }
        }

        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }

    // The stand-in for Unity uses these to start afresh, to run a coroutine and to check the log.
    static partial void BeforeTest();

    static partial void Finish(object result);

    static partial void AfterTest();

    static void Run(Type type, MethodInfo test)
    {
        BeforeTest();
        object fixture = Activator.CreateInstance(type);
        InvokeAll(fixture, "SetUpAttribute");
        try
        {
            object result = test.Invoke(fixture, null);
            Finish(result);
        }
        finally
        {
            InvokeAll(fixture, "TearDownAttribute");
        }

        AfterTest();
    }

    static void InvokeAll(object fixture, string attribute)
    {
        foreach (MethodInfo method in fixture.GetType().GetMethods())
        {
            if (Has(method, attribute))
                method.Invoke(fixture, null);
        }
    }

    static bool Has(MethodInfo method, string attribute) =>
        Array.Exists(method.GetCustomAttributes(false), found => found.GetType().Name == attribute);
}
