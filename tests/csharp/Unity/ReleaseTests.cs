using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Foothold;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

/// <summary>Scripts and prefabs that were made with a release go on working.</summary>
public sealed class ReleaseTests
{
    static readonly string Root = Environment.GetEnvironmentVariable("FOOTHOLD_ROOT");
    static readonly string Released = $"{Root}/tests/csharp/released";

    [Test]
    public void EveryReleasedMemberIsUnchanged() =>
        AssertStillTrue("members.txt", Surface.Of(typeof(World).Assembly).Concat(Surface.Of(Components)));

    // Stored bytes leave out a setting that has its default, and a script that adds a component relies on them too.
    [Test]
    public void EveryReleasedDefaultIsUnchanged()
    {
        IEnumerable<string> descriptions =
            from type in typeof(World).Assembly.GetExportedTypes()
            let defaults = type.GetProperty("Default")
            where defaults != null
            from setting in Settings(defaults.GetValue(null))
            select setting;
        AssertStillTrue("defaults.txt", descriptions.Concat(ComponentDefaults()));
    }

    [Test]
    public void AReleasedPrefabOpensWithEveryValue()
    {
        foreach (Prefab prefab in Prefabs())
        {
            var values = prefab.Entries.SelectMany(entry => entry.Fields.Select(path => (entry, path))).ToList();
            Restart();
            prefab.Open((_, _) => false);
            // The proxy's parts are made on waking, so they too differ from the file's.
            values.ForEach(value => Assert.IsFalse(prefab.HasSavedValue(value.entry, value.path), value.path));
            Restart();
            LibrarySettings(prefab.Open((_, _) => true));
            values.ForEach(value => Assert.IsTrue(prefab.HasSavedValue(value.entry, value.path), value.path));
        }
    }

    [Test]
    public void AReleasedControllerOpensWithItsSwitchesOffAndKeepsThemOnceTheyAreOn()
    {
        (bool, bool, bool) Switches(FootholdController of) =>
            (of.moveInPasses, of.groundHitsNeedMotion, of.keepStateWhenDisabled);
        FootholdController Resaved(FootholdController original) =>
            UnityEngine.Object.Instantiate(original.gameObject).GetComponent<FootholdController>();

        var prefab = new Prefab($"{Released}/Components-0.1.0.prefab", $"{Root}/bindings/unity/Runtime/Unity");
        FootholdController old = prefab.Open((_, path) => path != "key")
            .Select(each => each.GetComponent<FootholdController>()).First(found => found != null);
        Assert.AreEqual((false, false, false), Switches(old));
        Assert.AreEqual((false, false, false), Switches(Resaved(old)));
        (old.moveInPasses, old.groundHitsNeedMotion, old.keepStateWhenDisabled) = (true, true, true);
        Assert.AreEqual((true, true, true), Switches(Resaved(old)));
    }

    [Test]
    public void EachSavedValueReachesTheSettingsThatItDid() =>
        AssertStillTrue("effects.txt", Prefabs().SelectMany(Effects));

    static Assembly Components => typeof(FootholdBody).Assembly;

    static IEnumerable<Prefab> Prefabs() => Directory.GetFiles(Released, "*.prefab")
        .Select(file => new Prefab(file, $"{Root}/bindings/unity/Runtime/Unity"));

    static IEnumerable<string> ComponentDefaults()
    {
        const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        object Read(object owner, string name) => (owner.GetType().GetField(name, any)
            ?? owner.GetType().BaseType.GetField(name, any)).GetValue(owner);
        return from type in Components.GetExportedTypes()
            where type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract
            let component = Activator.CreateInstance(type, nonPublic: true)
            from field in Prefab.SavedFields(type)
            select $"{type.Name}.{field.path} = {Surface.Show(field.path.Split('.').Aggregate(component, Read))}";
    }

    /// <summary>What the library is told with none of the values, and how each value alone changes that.</summary>
    static IEnumerable<string> Effects(Prefab prefab)
    {
        Restart();
        List<string> plain = LibrarySettings(prefab.Open((_, _) => false));
        var effects = plain.ConvertAll(setting => $"by default, {setting}");
        foreach (Prefab.Entry entry in prefab.Entries.GroupBy(entry => entry.Script).Select(Enumerable.First))
        {
            foreach (string path in entry.Fields)
            {
                Restart();
                GameObject[] objects = prefab.Open((other, otherPath) => other == entry && otherPath == path);
                string[] changed = LibrarySettings(objects).Except(plain).ToArray();
                if (changed.Length > 0)
                    effects.Add($"{entry.Script.Name}.{path}: {entry.Values[path]} gives {string.Join("; ", changed)}");
            }
        }

        return effects;
    }

    /// <summary>Plays for a step, and reads back what the components have given the library.</summary>
    static List<string> LibrarySettings(GameObject[] objects)
    {
        Engine.FixedStep();
        World world = FootholdScene.main.world;
        var settings = new List<string>();
        foreach (GameObject each in objects)
        {
            void Add(object desc) => settings.AddRange(Settings(desc).Select(setting => $"{each.name} {setting}"));
            if (each.TryGetComponent(out FootholdBody body))
                Add(world.GetDesc(body.handle));
            if (each.TryGetComponent(out FootholdSteering _))
                Add(world.GetSteering(body.handle));
            if (each.TryGetComponent(out FootholdCrawler _))
                Add(world.GetCrawlerDesc(body.handle));
            if (each.TryGetComponent(out FootholdSurfaceGraph graph))
                Add(world.GetDesc(graph.handle));
        }

        // These depend on the step's outcome and on the order of waking. Automatic keys start at 2^62.
        settings.RemoveAll(setting => Regex.IsMatch(setting, @"\.(Position =|UserData =|Key = 461168)"));
        return settings;
    }

    static IEnumerable<string> Settings(object desc) => desc.GetType().GetFields()
        .Select(field => $"{desc.GetType().Name}.{field.Name} = {Surface.Show(field.GetValue(desc))}");

    static void Restart()
    {
        TestRunner.LeavePlayMode();
        TestRunner.EnterPlayMode();
    }

    /// <summary>Additions pass. With RECORD_RELEASE set they are also added to the file.</summary>
    static void AssertStillTrue(string name, IEnumerable<string> facts)
    {
        string file = $"{Released}/{name}";
        string[] now = facts.ToArray(), broken = File.ReadAllLines(file).Except(now).ToArray();
        Assert.AreEqual(0, broken.Length, $"Released, and no longer so:\n  {string.Join("\n  ", broken)}");
        if (Environment.GetEnvironmentVariable("RECORD_RELEASE") != null)
            File.WriteAllText(file, string.Join("\n", now.Distinct().OrderBy(f => f, StringComparer.Ordinal)) + "\n");
    }
}
