using System;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>Passes on the messages that its GameObject gets.</summary>
    public sealed class Recorder : MonoBehaviour
    {
        public Action<FootholdColliderHit> OnHit;
        public Collider Entered { get; private set; }

        void OnFootholdColliderHit(FootholdColliderHit hit) => OnHit?.Invoke(hit);

        void OnTriggerEnter(Collider other) => Entered = other;
    }
}
