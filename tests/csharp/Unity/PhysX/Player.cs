using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>The usual ways in which a player's script calls Move.</summary>
    enum Script
    {
        /// <summary>One move a frame. On the ground its fall is reset to 2 m/s.</summary>
        OneMove,

        /// <summary>The same, as a level move and then an upright one.</summary>
        TwoMoves,

        /// <summary>Two moves, with the fall reset to nothing.</summary>
        NoPress,

        /// <summary>One move, which presses on the ground at 10 m/s and ends a jump at a ceiling.</summary>
        HardPress,

        /// <summary>No gravity: it goes level, up or down.</summary>
        Flying,

        /// <summary>A shooter's, which casts for the ground, runs along its slope and moves down to it.</summary>
        Casting,
    }

    /// <summary>Runs a case's script over a controller's Move.</summary>
    sealed class Player
    {
        const float Gravity = 9.81f;

        readonly Case played;
        readonly Func<Vector3, Outcome> controller;
        readonly Trace trace = new Trace();
        Outcome last;
        Vector3 velocity;
        bool grounded;
        float sinceJump = float.PositiveInfinity;

        Player(Case played, Func<Vector3, Outcome> controller) =>
            (this.played, this.controller, last) = (played, controller, new Outcome { Centre = played.Start });

        float Dt => played.Dt;

        public static Trace Play(Case played, Func<Vector3, Outcome> controller)
        {
            var player = new Player(played, controller);
            foreach (Vector3 wish in played.Input)
            {
                var level = new Vector3(wish.x, 0, wish.z);
                if (played.Script == Script.Casting)
                    player.GoByCasts(level, wish.y);
                else if (played.Script == Script.Flying)
                    player.Move(wish * played.Dt);
                else
                    player.GoByFlags(level, wish.y);
                player.trace.Airborne += player.grounded ? 0 : 1;
            }

            return player.trace;
        }

        void Move(Vector3 motion) => trace.Moves.Add(last = controller(motion));

        void GoByFlags(Vector3 level, float jump)
        {
            Script script = played.Script;
            float press = script == Script.HardPress ? 10 : script == Script.NoPress ? 0 : 2;
            bool presses = grounded && velocity.y < 0 && jump == 0;
            if (grounded && velocity.y < 0)
                velocity.y = presses ? -press : jump;
            velocity.y -= Gravity * Dt;
            bool inTwo = script == Script.TwoMoves || script == Script.NoPress;
            if (inTwo)
                Move(level * Dt);
            Move((inTwo ? velocity : velocity + level) * Dt);
            grounded = last.Has(CollisionFlags.Below);
            // Off a ledge, so hard a press must not become a fall.
            if (script == Script.HardPress && (presses && !grounded || last.Has(CollisionFlags.Above)))
                velocity.y = 0;
        }

        void GoByCasts(Vector3 level, float jump)
        {
            const float blindAfterJump = 0.2f, sharpness = 15, airAcceleration = 25;
            float reach = played.Skin + (grounded ? 1 : 0.07f);
            bool found = Cast(last.Centre, Vector3.down * reach, out Vector3 normal, out float gap);
            grounded = (sinceJump += Dt) > blindAfterJump && found
                && normal.y >= Mathf.Cos(played.SlopeLimit * Mathf.Deg2Rad);
            if (grounded && gap > played.Skin)
                Move(Vector3.down * gap);
            if (grounded)
            {
                Vector3 along = Vector3.Cross(normal, Vector3.Cross(level, Vector3.up)).normalized;
                velocity = Vector3.Lerp(velocity, along * level.magnitude, sharpness * Dt);
                if (jump > 0)
                    (velocity.y, sinceJump) = (jump, 0);
            }
            else
            {
                Vector3 steered = new Vector3(velocity.x, 0, velocity.z) + level.normalized * (airAcceleration * Dt);
                float climb = velocity.y - 2 * Gravity * Dt;
                velocity = Vector3.ClampMagnitude(steered, level.magnitude) + Vector3.up * climb;
            }

            Vector3 from = last.Centre;
            Move(velocity * Dt);
            if (Cast(from, velocity * Dt, out normal, out _))
                velocity = Vector3.ProjectOnPlane(velocity, normal);
        }

        /// <summary>Physics.CapsuleCast, which the stand-in has only for bounding boxes.</summary>
        bool Cast(Vector3 centre, Vector3 way, out Vector3 normal, out float distance)
        {
            Vector3 arm = Vector3.up * (played.Height / 2 - played.Radius);
            QueryFilter filter = QueryFilter.Default;
            filter.Flags = QueryFlags.SkipCharacters;
            Position low = (centre - arm).ToPosition(), high = (centre + arm).ToPosition();
            World world = FootholdScene.main.world;
            bool found = world.CastCapsule(low, high, played.Radius, way.ToVec3(), out Hit hit, filter);
            (normal, distance) = (hit.Normal.ToVector3(), hit.Distance);
            return found;
        }
    }
}
