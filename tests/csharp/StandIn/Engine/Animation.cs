using System;

namespace UnityEngine
{
    public class Animator : Behaviour
    {
        public bool applyRootMotion { get; set; }
        public Vector3 deltaPosition { get; internal set; }
        public Quaternion deltaRotation { get; internal set; } = Quaternion.identity;
    }

    public sealed class AnimationClip : Object
    {
        internal Type[] Animated { get; set; }
    }
}
