using System;
using System.IO;
using Foothold.Core;

/// <summary>Plays the golden scene's tape through the C# API, as tests/replay/play.c does through C's.</summary>
static class Program
{
    enum Call
    {
        LoadLevel = 1, LoadCharacters, Input, Move, Pose, Tick, TickAlone, Impulse, Reload, Save, Restore, Check,
    }

    static void Main(string[] arguments)
    {
        using var tape = new BinaryReader(File.OpenRead(arguments[0]));
        using var world = new World();
        using var snapshot = new Snapshot();
        int checkpoints = 0;
        ulong hash = 0;
        while (tape.BaseStream.Position < tape.BaseStream.Length)
        {
            (Call call, uint flags, ulong key) = ((Call)tape.ReadUInt32(), tape.ReadUInt32(), tape.ReadUInt64());
            var vector = new Vec3(tape.ReadSingle(), tape.ReadSingle(), tape.ReadSingle());
            var rotation = new Quat(tape.ReadSingle(), tape.ReadSingle(), tape.ReadSingle(), tape.ReadSingle());
            var pose = new ColliderPose(new Position(vector.X, vector.Y, vector.Z), rotation);
            float dt = tape.ReadSingle();
            CharacterHandle character = world.FindCharacter(key);
            switch (call)
            {
                case Call.LoadLevel: world.LoadLevel(tape.ReadBytes((int)key)); break;
                case Call.LoadCharacters: world.LoadCharacters(tape.ReadBytes((int)key)); break;
                case Call.Input: world.SetInput(character, new CharacterInput(vector, (InputFlags)flags)); break;
                case Call.Move: world.Move(character, vector, dt); break;
                case Call.Pose: world.SetPose(world.FindCollider(key), pose, dt); break;
                case Call.Tick: world.Tick(dt); break;
                case Call.TickAlone: world.Tick(character, dt); break;
                case Call.Impulse: world.AddImpulse(character, vector); break;
                case Call.Reload: world.LoadCharacter(character, world.SaveCharacter(character)); break;
                case Call.Save: world.Save(snapshot); break;
                case Call.Restore: world.Restore(snapshot); break;
                case Call.Check:
                    checkpoints++;
                    if ((hash = world.Hash()) != key)
                        throw new InvalidDataException($"Checkpoint {checkpoints} is {hash:x16}, not {key:x16}.");
                    break;
                default: throw new InvalidDataException($"{call} is no call.");
            }
        }

        Console.WriteLine($"{checkpoints} checkpoints, the last {hash:x16}");
    }
}
