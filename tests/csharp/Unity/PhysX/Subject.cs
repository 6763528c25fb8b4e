using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>A FootholdController in a case's level, with the case's capsule and otherwise its defaults.</summary>
    sealed class Subject : IDisposable
    {
        const float LeastSkin = 0.001f;

        public readonly Case Played;
        public readonly FootholdController Controller;
        readonly List<Collider> colliders;
        Outcome outcome;

        public Subject(Case played)
        {
            (Played, colliders) = (played, played.Level.Build());
            var owner = new GameObject(played.Name);
            owner.transform.position = played.Start;
            Controller = owner.AddComponent<FootholdController>();
            Controller.stepOffset = played.StepOffset;
            SetSkin(played.Skin, played.Skin);
            owner.AddComponent<Recorder>().OnHit = hit => outcome.Hits.Add(new Message
            {
                Collider = colliders.IndexOf(hit.collider),
                Point = hit.point,
                Normal = hit.normal,
                Direction = hit.moveDirection,
            });
        }

        /// <summary>Keeps this many metres clear round it, and in all that many above and below.</summary>
        public void SetSkin(float round, float upright)
        {
            float skin = Controller.skinWidth = Mathf.Max(round, LeastSkin);
            Controller.radius = Played.Radius + round - skin;
            Controller.height = Played.Height + 2 * (upright - skin);
        }

        public Outcome Move(Vector3 motion)
        {
            outcome = new Outcome { Motion = motion };
            outcome.Flags = Controller.Move(motion, Played.Dt);
            outcome.Centre = Controller.transform.position;
            return outcome;
        }

        /// <summary>Puts it back as prediction libraries do, and then moves.</summary>
        public Outcome MoveFrom(Vector3 centre, Vector3 motion)
        {
            Controller.enabled = false;
            Controller.transform.position = centre;
            Controller.enabled = true;
            return Move(motion);
        }

        public void Dispose()
        {
            UnityEngine.Object.DestroyImmediate(Controller.gameObject);
            colliders.ForEach(collider => UnityEngine.Object.DestroyImmediate(collider.gameObject));
        }
    }
}
