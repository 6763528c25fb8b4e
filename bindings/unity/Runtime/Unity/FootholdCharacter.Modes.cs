using System;
using Foothold.Core;

namespace Foothold
{
    // The buttons and the mode that a FootholdMoves gives it.
    public sealed partial class FootholdCharacter
    {
        [NonSerialized] bool crouchHeld;
        [NonSerialized] bool crouchPressed;

        // Its height over the height that it has standing.
        [NonSerialized] float stature = 1;

        /// <summary>With a <see cref="FootholdMoves"/>, raised after a tick with the old mode and the new.</summary>
        public event Action<MovementMode, MovementMode> modeChanged;

        /// <summary>
        /// Whether the crouch button is down. With a <see cref="FootholdMoves"/> it crouches, dives, or lets go. A press
        /// that ends before the next tick still counts.
        /// </summary>
        public bool crouch
        {
            get => crouchHeld;
            set
            {
                crouchPressed |= value && !crouchHeld;
                crouchHeld = value;
            }
        }

        /// <summary>Whether the sprint button is down. It needs a <see cref="FootholdMoves"/>.</summary>
        public bool sprint { get; set; }

        /// <summary>How it is moving.</summary>
        public MovementMode mode => current.Mode;

        /// <summary>From 0 to 1: how far it is through a mantle, a vault or its time in a wall run.</summary>
        public float modeProgress => current.ModeProgress;

        /// <summary>Whether it crouches: by its button, or for want of room to stand.</summary>
        public bool isCrouching => (current.Flags & StateFlags.Crouching) != 0;

        private protected override float Stature => stature;

        private protected override bool HasListeners => base.HasListeners || modeChanged != null || motionEnded != null;

        internal override void Raise(in CharacterEvent happened)
        {
            if (happened.Kind == EventKind.ModeChanged)
                modeChanged?.Invoke(happened.PreviousMode, happened.Mode);
            else if (happened.Kind == EventKind.MotionEnded)
                motionEnded?.Invoke(happened.UserData);
            base.Raise(happened);
        }

        InputFlags TakeButtons()
        {
            InputFlags down = (jumpHeld || jumpPressed ? InputFlags.Jump : 0)
                | (crouchHeld || crouchPressed ? InputFlags.Crouch : 0) | (sprint ? InputFlags.Sprint : 0);
            jumpPressed = crouchPressed = false;
            return down;
        }

        /// <summary>Has the proxy crouch with it, so that a shot over its head misses.</summary>
        void FollowStance()
        {
            float now = isCrouching ? footholdScene.world.GetMovesState(handle).Height / Applied.Height : 1;
            if (now == stature)
                return;
            stature = now;
            FitProxy();
        }
    }
}
