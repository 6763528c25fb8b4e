using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // The batch tick, and what follows a tick or a move.
    public sealed partial class FootholdScene
    {
        // Unity does not say when a collider is destroyed, so each frame checks this many of those that are mirrored.
        const int CollidersCheckedPerFrame = 32;

        readonly List<FootholdCharacter> ticked = new List<FootholdCharacter>();
        readonly CharacterEvent[] events = new CharacterEvent[64];
        CharacterHandle[] handles = Array.Empty<CharacterHandle>();
        CharacterInput[] inputs = Array.Empty<CharacterInput>();
        CharacterState[] states = Array.Empty<CharacterState>();
        bool raisingEvents;

        /// <summary>Whether it ticks at the end of each fixed step. Without that, call <see cref="Tick"/>.</summary>
        public bool autoTick { get; set; } = true;

        /// <summary>Moves every <see cref="FootholdCharacter"/> by <paramref name="deltaTime"/> seconds.</summary>
        public void Tick(float deltaTime)
        {
            if (!(deltaTime >= 0 && deltaTime <= Library.Limits.Dt))
                throw new ArgumentOutOfRangeException(
                    nameof(deltaTime), deltaTime, $"It must be from 0 to {Library.Limits.Dt}.");
            if (deltaTime == 0)
                return;

            PrepareNavmeshes();
            long trackedSince = Navmeshes.Count > 0 ? TrackedSince : 0;
            int count = GatherInputs(deltaTime);
            world.Gravity = UnityEngine.Physics.gravity.ToVec3();
            world.SetInputs(handles.AsSpan(0, count), inputs.AsSpan(0, count));
            foreach (FootholdCharacter character in ticked)
                character.MirrorForTick(deltaTime);
            ReadForNavmeshes(trackedSince);
            world.Tick(deltaTime);
            Mirror.LastTickPass = Mirror.Pass;
            world.GetStates(handles.AsSpan(0, count), states.AsSpan(0, count));
            for (int i = 0; i < count; i++)
                ticked[i].EndTick(states[i], autoTick);
            Mirror.Rigidbodies.ApplyImpulses();
            RaiseEvents();
        }

        internal static void OnFixedStep()
        {
            for (int i = 0; i < all.Count; i++)
            {
                all[i].Mirror.OnPhysicsStep();
                if (all[i].autoTick)
                    all[i].Tick(Time.fixedDeltaTime);
                else
                    all[i].ReadForNavmeshesWithoutTick();
            }
        }

        internal static void OnFrame()
        {
            float fraction = Mathf.Clamp01((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);
            foreach (FootholdScene scene in all)
            {
                scene.Mirror.FrameTime = Time.timeAsDouble;
                scene.Mirror.RemoveDestroyed(CollidersCheckedPerFrame);
                scene.BakeNavmeshes();
                foreach (FootholdBody body in scene.bodies)
                    (body as FootholdCharacter)?.Interpolate(fraction);
            }
        }

        internal static void BeginLag()
        {
            foreach (FootholdScene scene in all)
            {
                foreach (FootholdBody body in scene.bodies)
                    (body as FootholdController)?.BeginLag();
            }
        }

        internal static void BeforeFrame()
        {
            foreach (FootholdScene scene in all)
            {
                foreach (FootholdBody body in scene.bodies)
                    body.EndLag();
                MoveClock.Watch(scene.Mirror.Watched, afterStep: false);
            }
        }

        internal void RaiseEvents()
        {
            // A handler that moves a controller re-enters this method. The outer call raises the new events too.
            if (raisingEvents)
                return;
            raisingEvents = true;
            try
            {
                RaiseLinkEvents();
                int count;
                do
                {
                    count = world.PollEvents(events, out ulong dropped);
                    if (dropped > 0)
                        Debug.LogWarning($"Foothold dropped {dropped} events, since its queue was full.");
                    for (int i = 0; i < count; i++)
                        Raise(events[i]);
                }
                while (count > 0);
            }
            finally
            {
                raisingEvents = false;
            }
        }

        void Raise(in CharacterEvent happened)
        {
            try
            {
                if (byHandle.TryGetValue(happened.Character, out FootholdBody body))
                    body.Raise(happened);
            }
            catch (Exception error)
            {
                // An exception in one handler must not stop the remaining events.
                Debug.LogException(error);
            }
        }

        int GatherInputs(float dt)
        {
            // Attach removes a character that has changed physics scene from `bodies`, by swapping in the last one.
            // So the index only advances past one that stays.
            ticked.Clear();
            for (int i = 0; i < bodies.Count;)
            {
                FootholdBody body = bodies[i];
                if (body is FootholdCharacter character)
                {
                    if (!character.Attach() || character.footholdScene != this)
                        continue;
                    ticked.Add(character);
                }

                i++;
            }

            if (handles.Length < ticked.Count)
            {
                handles = new CharacterHandle[2 * ticked.Count];
                inputs = new CharacterInput[handles.Length];
                states = new CharacterState[handles.Length];
            }

            Mirror.BeginPass(dt);
            foreach (FootholdCharacter character in ticked)
                character.Sync();
            for (int i = 0; i < ticked.Count; i++)
            {
                handles[i] = ticked[i].handle;
                inputs[i] = ticked[i].BeginTick();
            }

            return ticked.Count;
        }
    }
}
