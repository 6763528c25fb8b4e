using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // The batch tick, and what follows a tick or a move.
    public sealed partial class FootholdScene
    {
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

            int count = GatherInputs(deltaTime);
            world.Gravity = UnityEngine.Physics.gravity.ToVec3();
            world.SetInputs(handles.AsSpan(0, count), inputs.AsSpan(0, count));
            foreach (FootholdCharacter character in ticked)
                character.MirrorForTick(deltaTime);
            world.Tick(deltaTime);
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
                all[i].Mirror.PhysicsSteps++;
                if (all[i].autoTick)
                    all[i].Tick(Time.fixedDeltaTime);
            }
        }

        internal static void OnFrame()
        {
            float share = Mathf.Clamp01((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);
            foreach (FootholdScene scene in all)
            {
                scene.Mirror.ForgetDestroyed(CollidersCheckedPerFrame);
                foreach (FootholdBody body in scene.bodies)
                    (body as FootholdCharacter)?.Interpolate(share);
            }
        }

        internal void RaiseEvents()
        {
            // A receiver that moves a controller gets here again; the loop below then finds those events too.
            if (raisingEvents)
                return;
            raisingEvents = true;
            try
            {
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
                // One receiver's fault must not cost the others their events.
                Debug.LogException(error);
            }
        }

        int GatherInputs(float dt)
        {
            // A character that has changed physics scene leaves the list as it attaches, and the last takes its place.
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
