using System;

namespace UnityEngine
{
    public class Animator : Behaviour
    {
        public bool applyRootMotion { get; set; }
    }

    public sealed class AnimationClip : Object
    {
        internal Type[] Animated { get; set; }
    }
}
