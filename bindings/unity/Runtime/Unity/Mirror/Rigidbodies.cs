using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>The dynamic rigidbodies that have a mirrored collider, and the impulses that go back to them.</summary>
    sealed class Rigidbodies
    {
        readonly SceneMirror mirror;
        readonly Dictionary<Rigidbody, MirroredRigidbody> byRigidbody = new Dictionary<Rigidbody, MirroredRigidbody>();
        readonly Dictionary<ulong, MirroredRigidbody> byId = new Dictionary<ulong, MirroredRigidbody>();
        readonly BodyImpulse[] impulses = new BodyImpulse[16];

        public Rigidbodies(SceneMirror mirror) => this.mirror = mirror;

        public MirroredRigidbody For(Rigidbody rigidbody)
        {
            if (!byRigidbody.TryGetValue(rigidbody, out MirroredRigidbody body))
            {
                body = new MirroredRigidbody(mirror, rigidbody);
                byRigidbody.Add(rigidbody, body);
                byId.Add(body.Id, body);
            }

            return body;
        }

        public void Leave(MirroredRigidbody body, ColliderHandle part)
        {
            body.Unbind(part);
            if (!body.IsEmpty)
                return;
            body.Release();
            byRigidbody.Remove(body.Rigidbody);
            byId.Remove(body.Id);
        }

        public void ApplyImpulses()
        {
            for (int count = impulses.Length; count == impulses.Length && byId.Count > 0;)
            {
                count = mirror.World.PollBodyImpulses(impulses);
                for (int i = 0; i < count; i++)
                {
                    if (!byId.TryGetValue(impulses[i].UserData, out MirroredRigidbody body) || body.Rigidbody == null)
                        continue;
                    body.Rigidbody.AddForce(impulses[i].Impulse.ToVector3(), ForceMode.Impulse);
                    body.Rigidbody.AddTorque(impulses[i].AngularImpulse.ToVector3(), ForceMode.Impulse);
                }
            }
        }
    }
}
