using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A character's proxy. The library has the character itself, so no collider is made for it.</summary>
    sealed class MirroredProxy : Mirrored
    {
        public readonly FootholdBody Body;
        long updatedInPass;

        public MirroredProxy(SceneMirror mirror, Collider proxy, FootholdBody body) : base(mirror, proxy) =>
            Body = body;

        public override bool IsInWorld => !Body.handle.IsNull;

        public override void Update(in Sphere reach, long trackedSince)
        {
            if (updatedInPass != mirror.Pass)
                Body.Sync();
            updatedInPass = mirror.Pass;
        }

        public override void Invalidate() => (Body as FootholdCharacter)?.RereadShape();

        public override void SetIgnoredBy(CharacterHandle character, bool ignored)
        {
            if (IsInWorld && Body.footholdScene.Mirror == mirror)
                mirror.World.Ignore(character, Body.handle, ignored);
        }

        public override void Release()
        {
        }

        // From the component, since the proxy's own overrides also express detectCollisions, and a part may be on
        // another layer.
        protected override ContactRules ReadRules() => new ContactRules(
            Body.Owner.layer, Body.includeLayers, Body.excludeLayers, Body.layerOverridePriority, Rigidbody);
    }
}
