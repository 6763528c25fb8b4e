using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>A controller with its defaults, beside what PhysX's own did with the same scripts and levels.</summary>
    public sealed class DifferentialTests
    {
        [Test]
        public void EachMoveIsPhysXsOrDiffersAsTheManualSays()
        {
            var counts = new SortedDictionary<Difference, int>();
            var faults = new List<string>();
            foreach ((Case played, Trace physx) in Traces.All)
            {
                using var subject = new Subject(played);
                Vector3 from = played.Start;
                foreach (Outcome move in physx.Moves)
                {
                    var comparison = new Comparison(subject, from, move);
                    Difference difference = comparison.Judge();
                    counts[difference] = counts.GetValueOrDefault(difference) + 1;
                    if (difference == Difference.Unexplained)
                        faults.Add(comparison.ToString());
                    from = move.Centre;
                }
            }

            Console.WriteLine($"moves by their difference from PhysX's: {string.Join(" ", counts)}");
            Assert.AreEqual(0, faults.Count, string.Join("\n", faults.Take(5)));
            // A reason that came to excuse much more than it does would be hiding a fault.
            int moves = counts.Values.Sum();
            Assert.Greater(counts[Difference.None] + counts[Difference.Unpressed], 0.75 * moves);
            Assert.Less(counts.Where(row => row.Key > Difference.Skin).Sum(row => row.Value), 0.03 * moves);
        }

        // One move that differs, or a landing a frame sooner, can send a run another way. So not all of them can agree.
        [Test]
        public void MostRunsEndWherePhysXsDid()
        {
            int alike = Traces.All.Count(each =>
                (Run(each.played).Moves.Last().Centre - each.trace.Moves.Last().Centre).magnitude
                <= 0.05f + 2 * each.played.Skin);
            Console.WriteLine($"runs that end as PhysX's did: {alike} of {Traces.All.Count}");
            Assert.Greater(alike, 0.85 * Traces.All.Count);
        }

        [Test]
        public void SprintingUpStairsItIsAirborneAsOftenAsPhysX()
        {
            var sprints = Traces.All.FindAll(each => each.played.Name.StartsWith("Sprint"));
            int excess = 0, frames = 0;
            foreach ((Case played, Trace physx) in sprints)
            {
                Trace ours = Run(played);
                Assert.Greater(ours.Moves.Last().Centre.x, physx.Moves.Last().Centre.x - 0.01f, played.Name);
                // Faster than this, the script that casts is thrown about, and a tenth of a millimetre decides how.
                if (played.Script != Script.Casting || played.Input[0].x <= 13)
                    Assert.Less(ours.Airborne, physx.Airborne + 1, played.Name);
                else
                    (excess, frames) = (excess + ours.Airborne - physx.Airborne, frames + played.Input.Count);
            }

            Assert.Less(excess, 0.1 * frames);
        }

        [Test]
        public void PutBackBeforeAnyMoveItMakesThatMoveAgain()
        {
            foreach ((Case played, _) in Traces.All)
            {
                using var subject = new Subject(played);
                Vector3 from = played.Start;
                foreach (Outcome first in Player.Play(played, subject.Move).Moves)
                {
                    Outcome again = subject.MoveFrom(from, first.Motion);
                    bool isSame = (again.Centre - first.Centre).magnitude < 1e-4f
                        && again.Has(CollisionFlags.Below) == first.Has(CollisionFlags.Below);
                    if (!isSame)
                        throw new AssertionException($"{played.Name}, from {from}: {first}\nand then {again}");
                    from = first.Centre;
                }
            }
        }

        static Trace Run(Case played)
        {
            using var subject = new Subject(played);
            return Player.Play(played, subject.Move);
        }
    }
}
