using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Foothold.Core;
using NUnit.Framework;

/// <summary>Compares with what C programs printed when run against the same header and library.</summary>
public sealed class AgreementTests : WorldFixture
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    [Test]
    public void EveryStructHasTheSizeAndOffsetsThatItHasInC()
    {
        var ours = new List<string>();
        foreach (Type record in Records())
        {
            ours.Add($"{record.Name} {Marshal.SizeOf(record)}");
            foreach (FieldInfo field in record.GetFields(Fields))
            {
                Type type = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
                ours.Add($"{record.Name}.{field.Name} {Marshal.OffsetOf(record, field.Name)} {Marshal.SizeOf(type)}");
            }
        }

        var theirs = new List<string>(File.ReadAllLines("layout.txt"));
        Assert.AreEqual("", string.Join("; ", theirs.FindAll(line => !ours.Contains(line))), "Only C has these.");
        Assert.AreEqual("", string.Join("; ", ours.FindAll(line => !theirs.Contains(line))), "Only C# has these.");
        Assert.IsTrue(ours.Contains("Position.Z 16 8"));
    }

    [Test]
    public void NothingNeedsMarshalling()
    {
        foreach (Type record in Records())
        {
            foreach (FieldInfo field in record.GetFields(Fields))
            {
                Type type = field.GetCustomAttribute<FixedBufferAttribute>()?.ElementType ?? field.FieldType;
                Assert.IsTrue(IsNumber(type) || Records().Contains(type), $"{record.Name}.{field.Name}");
            }
        }

        // Burst passes a struct by value only if it holds one integer.
        foreach (MethodInfo export in typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.Public))
        {
            Assert.IsTrue(IsNumber(export.ReturnType) || export.ReturnType.IsPointer, export.Name);
            foreach (ParameterInfo parameter in export.GetParameters())
            {
                Type type = parameter.ParameterType;
                bool isHandle = type.Name.EndsWith("Handle") && type.GetFields(Fields).Length == 1;
                bool isCallback = parameter.Name == "callback";
                Assert.IsTrue(
                    IsNumber(type) || type.IsPointer || isHandle || isCallback, $"{export.Name}: {parameter.Name}");
            }
        }
    }

    [Test]
    public void AnInputSequenceGivesTheHashesThatItGivesInC()
    {
        const int walkers = 8;
        Floor();
        for (int step = 0; step < 4; step++)
            world.CreateBox(At(-3 - step, 0, 0), new Vec3(0.5f, 0.25f * (step + 1), 20));
        ColliderHandle lift = world.CreateBox(At(3, -0.25, 0), new Vec3(3, 0.25f, 3));
        Vec3[] ramp = { new Vec3(-20, 0, -2), new Vec3(20, 0, -2), new Vec3(0, 6, -14) };
        world.CreateMesh(ColliderDesc.Default, ramp, new uint[] { 0, 1, 2 });
        var characters = new CharacterHandle[walkers + 1];
        for (int i = 0; i <= walkers; i++)
            characters[i] = Character(i - 2, 0.125);

        uint seed = 1;
        float Wish() => (float)((seed = seed * 1664525 + 1013904223) >> 29) - 4;
        var inputs = new CharacterInput[walkers];
        var hashes = new List<string>();
        for (int tick = 1; tick <= 640; tick++)
        {
            for (int i = 0; i < walkers && tick % 32 == 1; i++)
                inputs[i] = new CharacterInput(
                    new Vec3(Wish(), 0, Wish()), Wish() > 1 ? InputFlags.Jump : InputFlags.None);
            world.SetPose(lift, new ColliderPose(new Position(3, tick / 512.0 - 0.25, 0), Quat.Identity), Dt);
            world.SetInputs(characters.AsSpan(0, walkers), inputs);
            world.Tick(Dt);
            world.Move(characters[walkers], new Vec3(-0.03125f, -0.0625f, 0), Dt);
            if (tick % 64 == 0)
                hashes.Add(world.Hash().ToString("x16"));
        }

        Assert.AreEqual(string.Join(" ", File.ReadAllLines("replay.txt")), string.Join(" ", hashes));
        Assert.AreNotEqual(hashes[0], hashes[9]);
    }

    // The compiler makes a nested struct for each fixed array.
    static List<Type> Records() => new List<Type>(typeof(World).Assembly.GetExportedTypes())
        .FindAll(type => type.IsValueType && !type.IsEnum && !type.IsNested);

    static bool IsNumber(Type type) =>
        type.IsEnum || (type.IsPrimitive && type != typeof(bool) && type != typeof(char));
}

[Explicit]
public sealed class OldLibraryTests
{
    [Test]
    public void AnOldLibraryIsNamedBeforeAnyOtherCall()
    {
        StringAssert.Contains("is version 0.0.7", Assert.Throws<NotSupportedException>(() => new World()).Message);
        Assert.Throws<NotSupportedException>(() => new Snapshot());
        Assert.Throws<NotSupportedException>(() => Shape.CreateHull(new Vec3[4]));
        Assert.Throws<NotSupportedException>(() => _ = Library.Limits);
    }
}
