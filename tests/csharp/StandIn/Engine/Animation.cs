using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Animator : Behaviour
    {
        public bool applyRootMotion { get; set; }
        public Vector3 deltaPosition { get; internal set; }
        public Quaternion deltaRotation { get; internal set; } = Quaternion.identity;

        internal readonly Dictionary<string, float> Parameters = new Dictionary<string, float>();

        public void SetInteger(string name, int value) => Parameters[name] = value;
        public void SetFloat(string name, float value) => Parameters[name] = value;
    }

    public sealed class AnimationClip : Object
    {
        internal Type[] Animated { get; set; }
    }
}
