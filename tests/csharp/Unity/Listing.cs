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
        Script = owner.Add(Assembly.Load("Manual").GetTypes().Single(type => type.Name == name));
        foreach (object value in values)
        {
            Script.GetType().GetFields()
                .First(field => field.FieldType.IsInstanceOfType(value) && field.GetValue(Script) == null)
                .SetValue(Script, value);
        }
    }

    public object Call(string method, params object[] arguments) =>
        Script.GetType().GetMethod(method).Invoke(Script, arguments);
}
