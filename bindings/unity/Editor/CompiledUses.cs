using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>
    /// Finds the classes whose compiled code uses Unity's controller. Unlike a search of the text, it sees into
    /// packages and DLLs, and through aliases and base classes.
    /// </summary>
    sealed class CompiledUses
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
            | BindingFlags.Static | BindingFlags.DeclaredOnly;

        static readonly Dictionary<short, OperandType> Operands = typeof(OpCodes).GetFields()
            .Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value, code => code.OperandType);

        readonly Dictionary<Type, bool> known = new Dictionary<Type, bool>();

        /// <summary>Whether it or a base class has a method for one of Unity's messages.</summary>
        public static bool Handles(Type script, string message) =>
            Lineage(script).Any(type => type.GetMember(message, Own).Length > 0);

        public bool ScriptUses(Type script) => Lineage(script).Any(Uses);

        /// <summary>The classes that use it, in each assembly that has scripts.</summary>
        public IEnumerable<IGrouping<string, Type>> InProject()
        {
            string[] physics = { typeof(CharacterController).Assembly.GetName().Name, "UnityEngine" };
            return TypeCache.GetTypesDerivedFrom<MonoBehaviour>().Select(script => script.Assembly).Distinct()
                .Where(assembly => assembly.GetReferencedAssemblies().Any(used => physics.Contains(used.Name)))
                .SelectMany(TypesIn)
                .Where(type => !type.IsNested && Uses(type))
                .OrderBy(type => type.Name)
                .GroupBy(type => type.Assembly.GetName().Name);
        }

        static IEnumerable<Type> Lineage(Type script)
        {
            for (; script != typeof(MonoBehaviour); script = script.BaseType)
                yield return script;
        }

        static IEnumerable<Type> TypesIn(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException error)
            {
                return error.Types.Where(type => type != null);
            }
        }

        bool Uses(Type type)
        {
            // The package names the stock controller in order to collide with it.
            if (type.Assembly == typeof(FootholdBody).Assembly)
                return false;
            if (!known.TryGetValue(type, out bool uses))
                known[type] = uses = type.GetMembers(Own).Any(MemberUses);
            return uses;
        }

        // Lambdas and coroutines are compiled to nested types.
        bool MemberUses(MemberInfo member) => IfItLoads(() => member is Type nested
            ? Uses(nested) : Names(member) || (member is MethodBase method && BodyUses(method)));

        static bool Names(MemberInfo member) => member switch
        {
            Type type => type == typeof(CharacterController) || type == typeof(ControllerColliderHit)
                || (type.HasElementType && Names(type.GetElementType())) || type.GenericTypeArguments.Any(Names),
            FieldInfo field => Names(field.FieldType),
            MethodInfo method => method.Name == "OnControllerColliderHit" || Names(method.DeclaringType)
                || Names(method.ReturnType) || method.GetGenericArguments().Any(Names),
            _ => false,
        };

        static bool BodyUses(MethodBase method)
        {
            byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
            Type[] ofMethod = method.IsGenericMethod ? method.GetGenericArguments() : null;
            for (int at = 0; at < code.Length;)
            {
                OperandType operand = Operands[code[at++] == 0xfe ? (short)(0xfe00 | code[at++]) : code[at - 1]];
                int value = at + 4 <= code.Length ? BitConverter.ToInt32(code, at) : 0;
                bool uses = operand switch
                {
                    OperandType.InlineString => method.Module.ResolveString(value) == nameof(CharacterController),
                    OperandType.InlineMethod or OperandType.InlineField or OperandType.InlineType
                        or OperandType.InlineTok => IfItLoads(() => Names(
                            method.Module.ResolveMember(value, method.DeclaringType.GetGenericArguments(), ofMethod))),
                    _ => false,
                };
                if (uses)
                    return true;
                at += operand switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 + 4 * value,
                    _ => 4,
                };
            }

            return false;
        }

        // A DLL may name types from an assembly that the project lacks. Those are not Unity's controller.
        static bool IfItLoads(Func<bool> test)
        {
            try
            {
                return test();
            }
            catch (Exception error) when (error is TypeLoadException or IOException or MissingMemberException
                or BadImageFormatException or ArgumentException)
            {
                return false;
            }
        }
    }
}
