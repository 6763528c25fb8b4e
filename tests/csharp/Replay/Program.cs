using System;
using System.IO;
using Foothold.Core;

/// <summary>Plays a recording through the C# API, as tests/replay/play.c does through C's.</summary>
static class Program
{
    static void Main(string[] arguments)
    {
        using var world = new World();
        world.OpenReplay(File.ReadAllBytes(arguments[0]), ReplayFlags.None);
        ReplayState state = world.GetReplayState();
        for (; state.Tick < state.LastTick; state = world.GetReplayState())
            world.SeekReplay(state.Tick + 1);
        if ((state.Flags & ~ReplayFlags.Labelled) != 0)
            throw new InvalidDataException($"{state.Flags} in tick {state.DivergedTick}.");
        Console.WriteLine($"{state.Hashes} hashes, the last {world.Hash():x16}");
    }
}
