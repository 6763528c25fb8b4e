using System.Linq;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>Why a move differs from PhysX's. Each reason is a row of docs/unity-swap.md.</summary>
    enum Difference { None, Unpressed, Skin, Slope, Roof, Ceiling, Step, Overlap, Flush, Unexplained }

    /// <summary>Makes one of PhysX's moves from where PhysX made it.</summary>
    sealed class Comparison
    {
        // Metres. A gap of 1 mm is a touch to Foothold, and is the least skin. A trace has hits to the centimetre.
        const float Touch = 0.001f, Exact = 2 * Touch, PointRounding = 0.02f;

        // The cosine between normals that are the same, and the height of one that is no upright wall's.
        const float SameNormal = 0.98f, Leaning = 0.05f;

        readonly Subject subject;
        readonly Case played;
        readonly Vector3 from, motion;
        readonly Outcome physx, ours;
        bool anyCollider;

        public Comparison(Subject subject, Vector3 from, Outcome physx)
        {
            (this.subject, played, this.from, this.physx) = (subject, subject.Played, from, physx);
            (motion, ours) = (physx.Motion, subject.MoveFrom(from, physx.Motion));
        }

        bool Rises => motion.y > Case.MinMoveDistance;

        bool Presses => motion.y < -Case.MinMoveDistance;

        float Feet => from.y - played.Height / 2;

        Vector3 Across => Level(motion);

        /// <summary>Whatever has parted the two has done so by no more than the move.</summary>
        bool IsNear => (ours.Centre - physx.Centre).magnitude <= motion.magnitude + 2 * played.Skin + Exact;

        public Difference Judge()
        {
            bool isAsGrounded = ours.Has(CollisionFlags.Below) == physx.Has(CollisionFlags.Below);
            if (Agrees(ours, Exact))
                return isAsGrounded ? Difference.None : Difference.Unpressed;
            if (Presses && ours.Has(CollisionFlags.Below) && FollowsTheGround())
                return Difference.Slope;
            if (AgreesWithSomeSkin())
                return Difference.Skin;
            if (Rises && physx.Has(CollisionFlags.Above) && ours.Has(CollisionFlags.Above) && IsNear)
                return Difference.Ceiling;
            // To go across, PhysX lifts the capsule by its step offset, whether or not there is a step.
            if (!Rises && physx.Hits.Any(IsOverhead) && IsNear)
                return Difference.Roof;
            if (!Rises && (StepsWherePhysXSticks() || StopsWherePhysXRidesUp()))
                return Difference.Step;
            if (HasUsedUpItsSkin())
                return Difference.Overlap;
            anyCollider = true;
            return AgreesWithSomeSkin() ? Difference.Flush : Difference.Unexplained;
        }

        public override string ToString() =>
            $"{played.Name}, from {Message.Show(from)} by {Message.Show(motion)}\n    PhysX {physx}\n    ours {ours}";

        /// <summary>
        /// PhysX keeps its skin only in the direction of each pass, so the gap to a surface is anything up to that.
        /// Whether it touches what is within a millimetre is open too.
        /// </summary>
        bool AgreesWithSomeSkin()
        {
            float skin = played.Skin;
            float[] gaps = Enumerable.Range(0, 8).Select(eighths => skin * (8 - eighths) / 8)
                .Concat(new[] { skin - Touch, skin + Touch, Touch, -Touch }).ToArray();
            bool agrees = gaps.Any(upright => gaps.Where(round => round <= upright).Any(round =>
            {
                subject.SetSkin(round, upright);
                return Agrees(subject.MoveFrom(from, motion), skin + Exact);
            }));
            subject.SetSkin(skin, skin);
            return agrees;
        }

        /// <summary>Whether it ends lower than it would with a strict snap, with which it agrees.</summary>
        bool FollowsTheGround()
        {
            subject.Controller.strictSnap = true;
            bool follows = subject.MoveFrom(from, motion).Centre.y > ours.Centre.y + Touch && AgreesWithSomeSkin();
            subject.Controller.strictSnap = false;
            return follows;
        }

        /// <summary>Then PhysX either spends a pass on getting clear, with no message, or stays wedged.</summary>
        bool HasUsedUpItsSkin() =>
            physx.Has(CollisionFlags.Sides) && physx.Hits.Count == 0 && IsNear
            || (subject.MoveFrom(from, Vector3.zero).Centre - from).magnitude > 2 * played.Skin;

        bool IsOverhead(Message hit) => hit.Point.y > from.y + played.Height / 2 - played.Radius
            && (hit.Normal.y < -Leaning || Vector3.Dot(ours.Centre - physx.Centre, Across) > 0);

        /// <summary>PhysX has come down on the side of an edge and undone the move. Foothold is on its tread.</summary>
        bool StepsWherePhysXSticks() =>
            physx.Has(CollisionFlags.Sides) && physx.Hits.Any(hit => Way(hit) < 0 && !IsWalkable(hit))
            && ours.Flags == CollisionFlags.Below && ours.Hits.All(IsWalkable)
            && (Level(ours.Centre - from) - Across).magnitude <= played.Skin + Exact
            && ours.Centre.y - from.y <= played.StepOffset;

        /// <summary>PhysX's base has met something higher than a step, which Foothold has not gone up.</summary>
        bool StopsWherePhysXRidesUp() =>
            physx.Hits.Any(hit => hit.Normal.y > Leaning && hit.Point.y - Feet > played.StepOffset)
            && ours.Has(CollisionFlags.Sides) && ours.Centre.y <= Mathf.Max(from.y, physx.Centre.y) + played.Skin
            && Level(ours.Centre - physx.Centre).magnitude <= Across.magnitude + played.Skin + Exact;

        bool IsWalkable(Message hit) => hit.Normal.y >= Mathf.Cos(played.SlopeLimit * Mathf.Deg2Rad);

        bool Agrees(Outcome outcome, float tolerance)
        {
            // Unless it is pressed on the ground, PhysX reports that by luck, and Foothold whenever it touches.
            bool isUnpressed = !Presses && !Rises && outcome.Has(CollisionFlags.Below);
            // It also stops a skin short of a steep slope, where Foothold rests on that.
            bool isShort = tolerance > Exact && !physx.Has(CollisionFlags.Below) && outcome.Has(CollisionFlags.Below)
                && physx.Hits.Any(hit => Way(hit) == 0 && hit.Normal.y > Leaning && !IsWalkable(hit));
            bool isOpenBelow = isUnpressed || isShort;
            // Nor is it clear whether a move has met a slope that cost it less than the tolerance.
            Message[] sides = outcome.Hits.Concat(physx.Hits).Where(hit => Way(hit) == 0).ToArray();
            bool grazes = sides.Length > 0 && sides.All(hit => hit.Normal.y > Leaning)
                && (Level(physx.Centre - from) - Across).magnitude < tolerance;
            CollisionFlags open = (isOpenBelow ? CollisionFlags.Below : 0) | (grazes ? CollisionFlags.Sides : 0);
            bool Counts(Message hit) => !(isOpenBelow && Way(hit) < 0 || grazes && Way(hit) == 0);
            return (outcome.Centre - physx.Centre).magnitude <= tolerance
                && (outcome.Flags | open) == (physx.Flags | open)
                && outcome.Hits.Where(Counts).All(hit => physx.Hits.Any(its => IsSame(hit, its, outcome, tolerance)))
                // Not each of PhysX's hits, since it also reports those of a first try that it has undone.
                && physx.Hits.Where(Counts).All(its => outcome.Hits.Any(hit => NameOne(hit, its)));
        }

        bool IsSame(Message hit, Message theirs, Outcome outcome, float tolerance)
        {
            // For an edge that it stands on, Foothold gives the normal of the tread.
            Vector3 toBase = outcome.Centre + Vector3.down * (played.Height / 2 - played.Radius) - hit.Point;
            float cosine = Mathf.Max(Vector3.Dot(hit.Normal, theirs.Normal),
                Way(hit) < 0 ? Vector3.Dot(toBase.normalized, theirs.Normal) : -1);
            // A wall touches the capsule's side along a line, and anywhere on the way.
            Vector3 apart = hit.Point - theirs.Point;
            return NameOne(hit, theirs) && Way(hit) == Way(theirs) && cosine > SameNormal
                && Mathf.Abs(Vector3.Dot(apart, theirs.Normal)) <= tolerance + PointRounding
                && Level(apart).magnitude <= motion.magnitude + tolerance + PointRounding;
        }

        bool NameOne(Message a, Message b) => anyCollider || a.Collider == b.Collider;

        static Vector3 Level(Vector3 v) => new Vector3(v.x, 0, v.z);

        /// <summary>1 for a hit on the way up, -1 on the way down, and 0 across.</summary>
        static int Way(Message hit) => hit.Direction.y == 1 ? 1 : hit.Direction.y == -1 ? -1 : 0;
    }
}
