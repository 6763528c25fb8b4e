using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

/// <summary>A component from the manual, whose namespace changes with the line that it is on.</summary>
sealed class Listing
{
    public readonly Component Script;

    /// <summary>Adds it to an object, and gives each value to the first public field of that type that is empty.</summary>
    public Listing(string name, GameObject owner, params object[] values)
    {
        Script = owner.Add(typeof(Surroundings).Assembly.GetTypes().Single(type => type.Name == name));
        foreach (object value in values)
        {
            Script.GetType().GetFields()
                .First(field => field.FieldType.IsInstanceOfType(value) && field.GetValue(Script) == null)
                .SetValue(Script, value);
        }
    }

    /// <summary>Runs the first fragment under a heading of a page.</summary>
    public static void Run(string page, string heading)
    {
        string[] lines = File.ReadAllLines($"{Environment.GetEnvironmentVariable("FOOTHOLD_ROOT")}/docs/{page}.md");
        int fence = Array.IndexOf(lines, "```csharp", Array.IndexOf(lines, $"## {heading}"));
        typeof(Surroundings).Assembly.GetType($"{page}_{fence + 2}.Listing")
            .GetMethod("Run", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
    }

    public object Call(string method, params object[] arguments) =>
        Script.GetType().GetMethod(method).Invoke(Script, arguments);
}
