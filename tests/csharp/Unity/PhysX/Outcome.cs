using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>A hit message. The layout is that of the recorder's <c>StockHit</c>.</summary>
    struct Message
    {
        public int Collider;
        public Vector3 Point, Normal, Direction;

        public override string ToString() =>
            $"#{Collider} at {Show(Point)} normal {Show(Normal)} going {Show(Direction)}";

        public static string Show(Vector3 v) => $"({v.x:0.####}, {v.y:0.####}, {v.z:0.####})";
    }

    /// <summary>What one call of Move did.</summary>
    sealed class Outcome
    {
        public Vector3 Motion, Centre;
        public CollisionFlags Flags;
        public readonly List<Message> Hits = new List<Message>();

        public bool Has(CollisionFlags flag) => (Flags & flag) != 0;

        public override string ToString() =>
            $"{Message.Show(Centre)} {Flags}" + string.Concat(Hits.Select(hit => $"\n      {hit}"));
    }

    /// <summary>What a script did with a controller.</summary>
    sealed class Trace
    {
        public readonly List<Outcome> Moves = new List<Outcome>();

        /// <summary>The frames in which the script took itself to be off the ground.</summary>
        public int Airborne;
    }
}
