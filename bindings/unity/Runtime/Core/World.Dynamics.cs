using System;
using static Foothold.Core.Library;
using static Foothold.Core.Native;

namespace Foothold.Core
{
    // Simulated bodies, and the step lift for bodies that the host moves.
    public sealed unsafe partial class World
    {
        /// <summary>Strikes a simulated body at a point, with newton seconds, and wakes it.</summary>
        public void AddImpulse(BodyHandle body, Vec3 impulse, Position point) =>
            Check(fh_body_add_impulse(Handle, body, &impulse, &point));

        /// <summary>How far to raise a capsule that the host's physics moves, so that it climbs the step ahead.</summary>
        public StepLift GetStepLift(StepLiftQuery query, float dt)
        {
            StepLift lift;
            Check(fh_world_step_lift(Handle, &query, dt, &lift, SizeOf<StepLift>()));
            return lift;
        }

        /// <summary>Writes the feelers of <see cref="GetStepLift"/>, as many as fit, and returns how many there are.</summary>
        public int GetStepLiftRays(StepLiftQuery query, float dt, Span<DebugRay> rays)
        {
            nuint count;
            fixed (DebugRay* first = rays)
                Check(fh_world_get_step_lift_rays(Handle, &query, dt, first, (nuint)rays.Length, SizeOf<DebugRay>(), &count));
            return (int)count;
        }
    }
}
