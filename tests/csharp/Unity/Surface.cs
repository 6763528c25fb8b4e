using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

/// <summary>Lists what a script can rely on in an assembly, a line for each fact.</summary>
static class Surface
{
    const BindingFlags Any = BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public
        | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;

    // Inherited members count, so one may move to a base class: neither a script nor a prefab can tell.
    public static IEnumerable<string> Of(Assembly assembly) =>
        from type in assembly.GetExportedTypes()
        let members = type.GetMembers(Any).Where(member => member.DeclaringType.Assembly == assembly)
        from fact in Traits(type).Concat(members.Select(Describe))
        where fact != null
        select $"{type.FullName}: {fact}";

    /// <summary>A value as text that is the same under Mono and .NET.</summary>
    public static string Show(object value) => value switch
    {
        null => "null",
        Enum _ => Convert.ToInt64(value).ToString(),
        float _ or double _ => ((IFormattable)value).ToString("G7", CultureInfo.InvariantCulture),
        string _ or IConvertible _ => Convert.ToString(value, CultureInfo.InvariantCulture),
        UnityEngine.LayerMask mask => Show(mask.value),
        _ => $"({string.Join(", ", value.GetType().GetFields().Where(IsData).Select(f => Show(f.GetValue(value))))})",
    };

    static bool IsData(FieldInfo field) => !field.IsStatic;

    static IEnumerable<string> Traits(Type type)
    {
        string kind = type.IsEnum ? $"enum of {Name(Enum.GetUnderlyingType(type))}"
            : type.IsValueType ? "struct"
            : type.IsAbstract && type.IsSealed ? "static class"
            : $"{When(type.IsAbstract, "abstract")}{When(type.IsSealed, "sealed")}class, a {Name(type.BaseType)}";
        IEnumerable<Type> interfaces = type.GetInterfaces().Except(type.BaseType?.GetInterfaces() ?? Type.EmptyTypes);
        return interfaces.Select(each => $"implements {Name(each)}")
            .Append($"{kind} in {type.Assembly.GetName().Name}");
    }

    // Properties, events and operators appear as their methods, such as get_radius.
    static string Describe(MemberInfo member) => member switch
    {
        FieldInfo field when (field.IsPublic || field.IsFamily || field.IsFamilyOrAssembly) && !field.IsSpecialName =>
            When(!field.IsPublic, "protected") + When(field.IsStatic && !field.IsLiteral, "static")
            + When(field.IsInitOnly, "readonly") + $"{Name(field.FieldType)} {field.Name}"
            // The version is the one constant that changes.
            + (field.IsLiteral && field.Name != "Version" ? $" = {Show(field.GetRawConstantValue())}" : ""),
        MethodBase method when method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly =>
            When(!method.IsPublic, "protected") + When(method.IsStatic, "static")
            + When(method.IsAbstract, "abstract") + When(method.IsVirtual && !method.IsFinal, "virtual")
            + (method is MethodInfo info ? $"{Describe(info.ReturnParameter, info.ReturnType)} " : "")
            + $"{method.Name}({When(method.IsDefined(typeof(ExtensionAttribute)), "this")}"
            + $"{string.Join(", ", method.GetParameters().Select(Describe))})",
        _ => null,
    };

    static string Describe(ParameterInfo result, Type type) => !type.IsByRef ? Name(type)
        : $"ref {When(result.GetRequiredCustomModifiers().Length > 0, "readonly")}{Name(type.GetElementType())}";

    static string Describe(ParameterInfo parameter)
    {
        Type type = parameter.ParameterType;
        string passing = !type.IsByRef ? "" : parameter.IsOut ? "out " : parameter.IsIn ? "in " : "ref ";
        string value = parameter.IsOptional ? $" = {Show(parameter.RawDefaultValue)}" : "";
        return When(parameter.IsDefined(typeof(ParamArrayAttribute)), "params")
            + $"{passing}{Name(type.IsByRef ? type.GetElementType() : type)} {parameter.Name}{value}";
    }

    // Unity 6 renamed PhysicMaterial.
    static string Name(Type type) => !type.IsGenericType ? type.Name.Replace("PhysicMaterial", "PhysicsMaterial")
        : $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>";

    static string When(bool holds, string word) => holds ? word + " " : "";
}
