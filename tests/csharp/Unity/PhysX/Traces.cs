using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>What PhysX did in each case. <c>RENEW_PHYSX=1 cargo xtask test unity</c> records it again.</summary>
    static class Traces
    {
        // Vectors are stored as whole numbers of these: a move, a hit's point from the centre, and a direction.
        const float MoveUnit = 1e-4f, PointUnit = 0.01f, DirectionUnit = 0.01f;

        static readonly string Path =
            $"{Environment.GetEnvironmentVariable("FOOTHOLD_ROOT")}/tests/csharp/Unity/PhysX/traces.gz";

        public static readonly List<(Case played, Trace trace)> All = Load();

        static List<(Case, Trace)> Load()
        {
            if (Environment.GetEnvironmentVariable("RECORD_PHYSX") != null)
            {
                using var writer = new BinaryWriter(new GZipStream(File.Create(Path), CompressionLevel.Optimal));
                foreach (Case played in Case.All())
                    Write(writer, played, Recording.Of(played));
            }

            using var reader = new BinaryReader(
                new BufferedStream(new GZipStream(File.OpenRead(Path), CompressionMode.Decompress)));
            return Case.All().Select(played => (played, Read(reader, played))).ToList();
        }

        static void Write(BinaryWriter writer, Case played, Trace trace)
        {
            // Returns what a reader will get, so that rounding does not add up.
            Vector3 Put(Vector3 v, float unit)
            {
                short[] whole = Array.ConvertAll(new[] { v.x, v.y, v.z }, x => checked((short)Math.Round(x / unit)));
                Array.ForEach(whole, writer.Write);
                return new Vector3(whole[0], whole[1], whole[2]) * unit;
            }

            writer.Write(played.Name);
            writer.Write(trace.Airborne);
            writer.Write(trace.Moves.Count);
            Vector3 centre = played.Start;
            foreach (Outcome outcome in trace.Moves)
            {
                Array.ForEach(new[] { outcome.Motion.x, outcome.Motion.y, outcome.Motion.z }, writer.Write);
                centre += Put(outcome.Centre - centre, MoveUnit);
                writer.Write((byte)outcome.Flags);
                writer.Write((byte)outcome.Hits.Count);
                foreach (Message hit in outcome.Hits)
                {
                    writer.Write((byte)hit.Collider);
                    Put(hit.Point - centre, PointUnit);
                    Put(hit.Normal, DirectionUnit);
                    Put(hit.Direction, DirectionUnit);
                }
            }
        }

        static Trace Read(BinaryReader reader, Case played)
        {
            Vector3 Take(float unit) => new Vector3(reader.ReadInt16(), reader.ReadInt16(), reader.ReadInt16()) * unit;

            if (reader.ReadString() != played.Name)
                throw new InvalidDataException("The cases have changed. Run RENEW_PHYSX=1 cargo xtask test unity");
            var trace = new Trace { Airborne = reader.ReadInt32() };
            Vector3 centre = played.Start;
            for (int moves = reader.ReadInt32(); moves > 0; moves--)
            {
                var outcome = new Outcome
                {
                    Motion = new Vector3(reader.ReadSingle(), reader.ReadSingle(), reader.ReadSingle()),
                    Centre = centre += Take(MoveUnit),
                    Flags = (CollisionFlags)reader.ReadByte(),
                };
                for (int hits = reader.ReadByte(); hits > 0; hits--)
                {
                    outcome.Hits.Add(new Message
                    {
                        Collider = reader.ReadByte(),
                        Point = centre + Take(PointUnit),
                        Normal = Take(DirectionUnit),
                        Direction = Take(DirectionUnit),
                    });
                }

                trace.Moves.Add(outcome);
            }

            return trace;
        }
    }
}
