using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Going by a navigation mesh, and after a transform.
    public sealed partial class FootholdSteering
    {
        /// <summary>The mesh that its goals and waypoints go by. With none it heads straight for them.</summary>
        [Header("Navigation")]
        [Tooltip("The mesh that its goals and waypoints go by. With none it heads straight for them.")]
        public FootholdNavmesh navmesh;

        readonly ErrorLog meshErrors = new ErrorLog();

        // The mesh that the library was last given, and for which character.
        (NavmeshHandle navmesh, CharacterHandle character) given;

        // The transform that is its goal, where that last was, and for which character.
        (Transform target, GoalKind kind, Vector3 position, CharacterHandle character) followed;

        // The link that it is on, as the library last said and as its events have.
        (NavLinkKind kind, uint key) reported;
        (NavLinkKind kind, uint key, FootholdNavLink link) announced;

        /// <summary>Raised after the tick in which it starts across a link. The link is null if it was found.</summary>
        public event Action<NavLinkKind, FootholdNavLink> linkStarted;

        /// <summary>Raised once it is across, or has given up.</summary>
        public event Action<NavLinkKind, FootholdNavLink> linkEnded;

        // These three are generic so that a literal null, which has no type to infer, still means a FootholdBody.

        /// <summary>Chases a transform at full speed, until that is destroyed.</summary>
        public void Seek<T>(T target) where T : Transform => SetGoal(GoalKind.Seek, target);

        /// <summary>Follows a transform, and slows so as to stop at it.</summary>
        public void Arrive<T>(T target) where T : Transform => SetGoal(GoalKind.Arrive, target);

        /// <summary>Keeps <see cref="fleeDistance"/> from a transform.</summary>
        public void Flee<T>(T threat) where T : Transform => SetGoal(GoalKind.Flee, threat);

        /// <summary>
        /// The way that it has left over its mesh. The summary says whether that reaches the goal, and how many corners
        /// there are, which may be more than fit.
        /// </summary>
        public PathSummary GetPath(Span<NavPoint> corners) =>
            body != null && body.footholdScene != null ? body.footholdScene.world.GetNavmeshPath(body.handle, corners)
                : new PathSummary { Outcome = SearchOutcome.NoGoal };

        /// <summary>Loaded bytes have replaced its mesh and its goal.</summary>
        internal void OnLoaded() => (given, followed.position) = (default, Vector3.one * float.NaN);

        internal void BeforeTick()
        {
            // Its goal ended with the character that the body had before it was disabled.
            if (followed.character != body.handle)
                followed = default;
            ApplyNavmesh();
            FollowTarget();
        }

        internal void AfterTick()
        {
            if (given.navmesh.IsNull && reported.kind == NavLinkKind.None)
                return;
            SteeringState now = state;
            if (reported != (now.LinkKind, now.LinkKey))
                body.footholdScene.OnLinkChanged(this);
            reported = (now.LinkKind, now.LinkKey);
        }

        internal void RaiseLinkEvents()
        {
            if (reported == (announced.kind, announced.key))
                return;
            (NavLinkKind kind, _, FootholdNavLink link) = announced;
            announced = default;
            Raise(kind, link, hasStarted: false);
            // Read only now, since a handler may have disabled this component.
            announced = (reported.kind, reported.key, navmesh != null ? navmesh.GetLink(reported.key) : null);
            Raise(announced.kind, announced.link, hasStarted: true);
        }

        void Raise(NavLinkKind kind, FootholdNavLink link, bool hasStarted)
        {
            if (kind == NavLinkKind.None)
                return;
            try
            {
                (hasStarted ? linkStarted : linkEnded)?.Invoke(kind, link);
                link?.Raise(this, hasStarted);
            }
            catch (Exception error)
            {
                // An exception in one handler must not stop the other agents' events.
                Debug.LogException(error);
            }
        }

        void StopNavigating()
        {
            (given, followed, reported) = (default, default, default);
            RaiseLinkEvents();
        }

        void ApplyNavmesh()
        {
            NavmeshHandle wanted = navmesh != null ? navmesh.HandleIfAny : default;
            if (given == (wanted, body.handle))
                return;
            given = (wanted, body.handle);
            try
            {
                body.footholdScene.world.SetNavmesh(body.handle, wanted);
                meshErrors.Clear();
                if (!wanted.IsNull)
                    navmesh.WarnOfHitboxes(body);
            }
            catch (FootholdException error)
            {
                meshErrors.Log(this, error.Message);
            }
        }

        void SetGoal(GoalKind kind, Transform target)
        {
            if (target == null)
                throw new ArgumentNullException(nameof(target));
            // The library stops beside a character, and not at its middle.
            if (target.TryGetComponent(out FootholdBody other) && other.Attach())
            {
                SetGoal(kind, other);
                return;
            }

            SetGoal(kind, target.position);
            followed = (target, kind, target.position, body.handle);
        }

        void FollowTarget()
        {
            if (followed.target is null)
                return;
            if (followed.target == null)
            {
                Stop();
                return;
            }

            Vector3 position = followed.target.position;
            // One that is nowhere is left where it last was.
            if (position.Equals(followed.position) || !(position.magnitude <= Library.Limits.Coordinate))
                return;
            followed.position = position;
            var goal = new Goal { Kind = followed.kind, Position = position.ToPosition() };
            body.footholdScene.world.SetGoal(body.handle, goal);
        }
    }
}
