using System;
using Foothold;
using Foothold.Core;
using UnityEngine;

/// <summary>
/// Calls that compiled against a release, and that a later overload could make ambiguous although every released
/// member is still there. Compiling them is the test.
/// </summary>
static class ReleasedCalls
{
    public static void WithArgumentsOfNoType(FootholdSteering steering, FootholdScene scene)
    {
        steering.Seek(null);
        steering.Arrive(null);
        steering.Flee(null);
        steering.Seek(target: null);
        scene.GetCollider(default);
        scene.GetCollider(new());
    }

    public static void AsDelegates(FootholdSteering steering, FootholdScene scene, World world)
    {
        _ = new Action<FootholdController>[] { steering.Seek, steering.Arrive, steering.Flee };
        _ = Array.ConvertAll(new ulong[0], scene.GetCollider);
        _ = Array.ConvertAll(new GraphHandle[0], world.SaveGraph);
        _ = new Lazy<byte[]>(world.SaveLevel);
    }
}
