// The tests for this version are the ones that run under Mono.
#if !UNITY_6000_0_OR_NEWER
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Text.RegularExpressions;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>
/// Counts the calls that cross into Unity's native code. Mono traces every call to the stand-in, so a new one counts
/// unless it is listed here as one that Unity writes in C#.
/// </summary>
public sealed class EngineCallTests
{
    const string Traced = "N:UnityEngine,N:UnityEngine.SceneManagement,M:EngineCallScenes:Count,"
        + "-T:UnityEngine.Vector3,-T:UnityEngine.Mathf,-T:UnityEngine.Bounds,-T:UnityEngine.LayerMask";

    static readonly Regex InCSharp = new Regex(@":(op_\w+|\.ctor|Equals|GetHashCode|Multiply\w+|get_identity)$");

    [Test]
    public void AMoveOrATickMakesTheCallsThatTheManualGives()
    {
        List<List<string>> counted = Trace();
        string Describe(List<string> calls) =>
            string.Join(", ", calls.GroupBy(call => call).Select(same => $"{same.Count()} {same.Key}"));
        Assert.AreEqual(
            "26 35 57 71", string.Join(" ", counted.Select(calls => calls.Count)),
            string.Join("\n\n", counted.Select(Describe)));
    }

    /// <summary>For each call of <see cref="EngineCallScenes.Count"/>, the calls that the package made in it.</summary>
    static List<List<string>> Trace()
    {
        string arguments = $"-O=-inline --trace={Traced} \"{typeof(EngineCallTests).Assembly.Location}\"";
        using Process mono = Process.Start(new ProcessStartInfo("mono", $"{arguments} {nameof(EngineCallScenes)}")
        {
            RedirectStandardOutput = true,
            UseShellExecute = false,
        });
        var (counted, callers) = (new List<List<string>>(), new Stack<string>());
        while (mono.StandardOutput.ReadLine() is string line)
        {
            Match traced = Regex.Match(line, @"\] (ENTER|LEAVE):\w? +(?:UnityEngine\.)?(\S+)");
            string method = traced.Groups[2].Value;
            if (traced.Groups[1].Value == "LEAVE")
                callers.Pop();
            if (traced.Groups[1].Value != "ENTER")
                continue;
            if (method == "EngineCallScenes:Count")
                counted.Add(new List<string>());
            else if (callers.Count > 0 && callers.Peek() == "EngineCallScenes:Count" && !InCSharp.IsMatch(method))
                counted.Last().Add(method);
            callers.Push(method);
        }

        mono.WaitForExit();
        Assert.AreEqual(0, mono.ExitCode);
        return counted;
    }
}

/// <summary>What <see cref="EngineCallTests"/> traces.</summary>
[Explicit]
public sealed class EngineCallScenes : SceneFixture
{
    [Test]
    public void Play()
    {
        FootholdScene scene = FootholdScene.main;
        scene.autoTick = false;
        Floor();
        FootholdController controller = Controller(2.3f);
        void Move() => controller.Move(new Vector3(0, -2, 2) * Dt);
        CountInAFrame(Move);
        Wall();
        CountInAFrame(Move);
        Assert.IsTrue(controller.isGrounded);

        Make<FootholdCharacter>(-10, 0, 0).wishVelocity = Vector3.forward;
        CountInAFrame(() => scene.Tick(Dt));
        Make<FootholdCharacter>(-20, 0, 0).wishVelocity = Vector3.forward;
        CountInAFrame(() => scene.Tick(Dt));
    }

    /// <summary>The frames before it do what is done only once.</summary>
    static void CountInAFrame(Action action)
    {
        for (int frame = 0; frame < 3; frame++)
        {
            action();
            Engine.Frame();
        }

        Count(action);
    }

    internal static void Count(Action action) => action();
}
#endif
