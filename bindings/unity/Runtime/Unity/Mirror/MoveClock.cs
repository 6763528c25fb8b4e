using System.Collections.Generic;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Times a collider's moves. A platform that moves in fixed steps may be seen in frames, or the other way round,
    /// and would seem to change speed if it were timed by when it is seen. So one that moves is watched, to learn
    /// which of the two it keeps time with.
    /// </summary>
    sealed class MoveClock
    {
        // Seconds after its last move for which it is watched.
        const double WatchTime = 1;

        readonly SceneMirror mirror;
        readonly Mirrored entry;
        (Vector3 position, Quaternion rotation) watched;
        (double seen, double steps, double frames) updatedAt, movedAt;
        bool? movesInSteps;
        bool isWatched;

        public MoveClock(SceneMirror mirror, Mirrored entry) => (this.mirror, this.entry) = (mirror, entry);

        public float SinceUpdated => Since(updatedAt);

        public float SinceMoved => Since(movedAt);

        (double seen, double steps, double frames) Now => (mirror.Now, mirror.PhysicsTime, mirror.FrameTime);

        (Vector3, Quaternion) Pose => (entry.Transform.position, entry.Transform.rotation);

        /// <summary>Call it before a frame's fixed steps, and after each of them.</summary>
        public static void Watch(List<MoveClock> clocks, bool afterStep)
        {
            int kept = 0;
            for (int i = 0; i < clocks.Count; i++)
            {
                if (clocks[i].Look(afterStep))
                    clocks[kept++] = clocks[i];
            }

            clocks.RemoveRange(kept, clocks.Count - kept);
        }

        public void OnBuilt() => movedAt = Now;

        public void OnUpdated() => updatedAt = Now;

        public void OnMoved()
        {
            movedAt = Now;
            if (isWatched || entry.Rigidbody.IsSmoothed())
                return;
            (isWatched, watched) = (true, Pose);
            mirror.Watched.Add(this);
        }

        bool Look(bool afterStep)
        {
            isWatched = entry.Collider != null && Time.timeAsDouble - movedAt.seen < WatchTime;
            if (!isWatched)
                return false;
            (Vector3 position, Quaternion rotation) pose = Pose;
            if (!pose.position.Equals(watched.position) || !pose.rotation.Equals(watched.rotation))
                (watched, movesInSteps) = (pose, afterStep);
            return true;
        }

        // A smoothed body's transform changes in every frame, but it is met where the physics steps put it.
        float Since((double seen, double steps, double frames) then) =>
            (float)((entry.Rigidbody.IsSmoothed() ? true : movesInSteps) switch
            {
                true => Now.steps - then.steps,
                false => Now.frames - then.frames,
                null => Now.seen - then.seen,
            });
    }
}
