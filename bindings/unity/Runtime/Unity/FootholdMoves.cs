using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>
    /// Lets the <see cref="FootholdCharacter"/> beside it climb ladders, swim, crouch and sprint, and gives it the other
    /// moves that are switched on here. A changed setting applies from the next tick.
    /// </summary>
    [AddComponentMenu("Physics/Foothold Moves"), DisallowMultipleComponent, RequireComponent(typeof(FootholdCharacter))]
    public sealed partial class FootholdMoves : MonoBehaviour
    {
        readonly ErrorLog errors = new ErrorLog();
        FootholdCharacter body;

        // What the library was last given, and for which character.
        (MovesDesc desc, CharacterHandle character) requested;

        /// <summary>Changes the library's settings after the component has filled them in.</summary>
        public delegate void Describer(ref MovesDesc desc);

        /// <summary>Runs after the fields are read, and can change any of the library's settings.</summary>
        public Describer describe { get; set; }

        /// <summary>What it holds, how deep and how tall it is, and its jumps left, as of its last tick.</summary>
        public MovesState state => body == null ? default : body.footholdScene?.world.GetMovesState(body.handle) ?? default;

        /// <summary>The ladder, ledge or wall that it holds or the water that it swims in; or null.</summary>
        public Collider heldCollider =>
            state.HoldCollider is { IsNull: false } held ? body.footholdScene.Mirror.Find(held)?.Collider : null;

        /// <summary>
        /// The mode that it takes wherever it can, whatever its settings and buttons; or None. It is freed when either
        /// component is disabled.
        /// </summary>
        public MovementMode forcedMode
        {
            get => state.ForcedMode;
            set => ActiveWorld().ForceMode(body.handle, value);
        }

        /// <summary>Has it leave a mode and not take it again, or lets it, until either component is disabled.</summary>
        public void Forbid(MovementMode mode, bool forbidden = true) =>
            ActiveWorld().ForbidMode(body.handle, mode, forbidden);

        /// <summary>Whether <see cref="Forbid"/> has ruled a mode out.</summary>
        public bool IsForbidden(MovementMode mode) => (state.ForbiddenModes >> (int)mode & 1) != 0;

        internal MovesDesc Describe()
        {
            MovesDesc desc = MovesDesc.Default;
            CopySettingsTo(ref desc);
            describe?.Invoke(ref desc);
            return desc;
        }

        internal void ApplySettings()
        {
            MovesDesc desc = Describe();
            if (requested.character == body.handle && desc.HasSameBytes(requested.desc))
                return;
            requested = (desc, body.handle);
            try
            {
                body.footholdScene.world.SetMoves(body.handle, desc);
                errors.Clear();
            }
            catch (FootholdException error)
            {
                errors.Log(this, error.Message);
            }
        }

        /// <summary>Loaded bytes may have replaced its settings.</summary>
        internal void OnLoaded() => requested = default;

        void OnEnable() => (body = GetComponent<FootholdCharacter>()).Moves = this;

        void OnDisable()
        {
            if (body == null)
                return;
            body.Moves = null;
            body.footholdScene?.world.RemoveMoves(body.handle);
            (body, requested) = (null, default);
        }

        World ActiveWorld()
        {
            // Another script's Awake can run before this one's OnEnable.
            if (enabled && gameObject.activeInHierarchy)
                OnEnable();
            if (body == null || !body.Attach())
                throw new InvalidOperationException($"{Names.Of(this)} is not active.");
            ApplySettings();
            return body.footholdScene.world;
        }
    }
}
