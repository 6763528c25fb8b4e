using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Steers the <see cref="FootholdCharacter"/> or <see cref="FootholdController"/> beside it. Feelers assist what
    /// either is told to do. A character can also be sent to a goal, which ends if either component is disabled.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Steering"), DisallowMultipleComponent]
    public sealed partial class FootholdSteering : MonoBehaviour
    {
        /// <summary>What assists its input while it has no goal.</summary>
        [Tooltip("What assists its input while it has no goal.")]
        public FeelerSettings feelers = new FeelerSettings();

        readonly ErrorLog errors = new ErrorLog();
        FootholdBody body;

        // What the library was last given, and for which character.
        SteeringDesc requested;
        CharacterHandle requestedFor;

        /// <summary>Changes the library's settings after the component has filled them in.</summary>
        public delegate void Describer(ref SteeringDesc desc);

        /// <summary>Runs after the fields are read, and can change any of the library's settings.</summary>
        public Describer describe { get; set; }

        /// <summary>What steering did in the last move or tick: its status, collisions, speed and wish.</summary>
        public SteeringState state =>
            body == null ? default : body.footholdScene?.world.GetSteeringState(body.handle) ?? default;

        /// <summary>Goes to a place for its feet at full speed.</summary>
        public void Seek(Vector3 position) => SetGoal(GoalKind.Seek, position);

        /// <summary>Chases another character at full speed.</summary>
        public void Seek(FootholdBody target) => SetGoal(GoalKind.Seek, target);

        /// <summary>Goes to a place for its feet, and slows so as to stop there.</summary>
        public void Arrive(Vector3 position) => SetGoal(GoalKind.Arrive, position);

        /// <summary>Follows another character, and slows so as to stop beside it.</summary>
        public void Arrive(FootholdBody target) => SetGoal(GoalKind.Arrive, target);

        /// <summary>Goes away from a place, until it is <see cref="fleeDistance"/> off.</summary>
        public void Flee(Vector3 position) => SetGoal(GoalKind.Flee, position);

        /// <summary>Keeps <see cref="fleeDistance"/> from another character.</summary>
        public void Flee(FootholdBody threat) => SetGoal(GoalKind.Flee, threat);

        /// <summary>Goes through these places, such as a NavMeshPath's corners, and arrives at the last.</summary>
        public void Follow(Vector3[] waypoints, bool loop = false)
        {
            if (waypoints == null)
                throw new ArgumentNullException(nameof(waypoints));
            Position[] path = Array.ConvertAll(waypoints, FootholdConversions.ToPosition);
            AgentWorld().SetPath(body.handle, path, loop ? PathFlags.Loop : PathFlags.None);
            OnGoalChanged();
        }

        /// <summary>Makes the places of its goal or path move with a collider, until the next goal or path.</summary>
        public void AttachGoalTo(Collider collider)
        {
            AgentWorld();
            body.AttachGoalTo(collider);
        }

        /// <summary>Ends its goal, so that it follows its input again.</summary>
        public void Stop()
        {
            if (body != null && body.footholdScene != null)
                SetGoal(body.footholdScene.world, default(Goal));
        }

        internal void ApplySettings()
        {
            SteeringDesc desc = feelers.Describe();
            CopySettingsTo(ref desc);
            describe?.Invoke(ref desc);
            if (requestedFor == body.handle && desc.HasSameBytes(requested))
                return;
            (requestedFor, requested) = (body.handle, desc);
            try
            {
                body.footholdScene.world.SetSteering(body.handle, desc);
                errors.Clear();
            }
            catch (FootholdException error)
            {
                errors.Log(this, error.Message);
            }
        }

        void OnEnable() => FindBody();

        // The body may have been added after this component.
        void Start()
        {
            if (!FindBody())
                Debug.LogError($"{Names.Of(this)} has no character to steer.", this);
        }

        void OnDisable()
        {
            if (body == null)
                return;
            body.Steering = null;
            body.footholdScene?.world.RemoveSteering(body.handle);
            requestedFor = default;
            StopNavigating();
        }

        bool FindBody()
        {
            if (!enabled || !TryGetComponent(out body))
                return false;
            body.Steering = this;
            return true;
        }

        World AgentWorld()
        {
            if (!FindBody() || !(body is FootholdCharacter) || !body.Attach())
                throw new InvalidOperationException($"{Names.Of(this)} must be enabled, beside a FootholdCharacter.");
            return body.footholdScene.world;
        }

        void SetGoal(GoalKind kind, Vector3 position) =>
            SetGoal(AgentWorld(), new Goal { Kind = kind, Position = position.ToPosition() });

        void SetGoal(GoalKind kind, FootholdBody other)
        {
            if (other == null || !other.Attach())
                throw new ArgumentException("It must be an active character.", nameof(other));
            SetGoal(AgentWorld(), new Goal { Kind = kind, Character = other.handle });
        }

        void SetGoal(World world, in Goal goal)
        {
            world.SetGoal(body.handle, goal);
            OnGoalChanged();
        }

        void OnGoalChanged()
        {
            followed = default;
            body.OnGoalChanged();
        }
    }
}
