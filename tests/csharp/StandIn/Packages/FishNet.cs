using System;
using FishNet.Managing.Timing;
using FishNet.Object;
using UnityEngine;

// Declarations only: enough to compile the manual's recipe.
namespace FishNet.Transporting
{
    public enum Channel : byte { Unreliable = 1 }
}

namespace FishNet.Managing.Timing
{
    public sealed class TimeManager : MonoBehaviour
    {
        public double TickDelta => 0;
    }
}

namespace FishNet.Object
{
    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public TimeManager TimeManager => null;
        public bool IsOwner => false;
        public int ObjectId => 0;

        public virtual void OnStartNetwork() { }
        public virtual void CreateReconcile() { }
    }
}

namespace FishNet.Object.Prediction
{
    public enum ReplicateState : byte { Invalid = 0 }

    public class ReplicateAttribute : Attribute { }

    public class ReconcileAttribute : Attribute { }

    public interface IReplicateData
    {
        uint GetTick();
        void SetTick(uint value);
        void Dispose();
    }

    public interface IReconcileData
    {
        uint GetTick();
        void SetTick(uint value);
        void Dispose();
    }
}

namespace FishNet.Utility.Template
{
    public abstract class TickNetworkBehaviour : NetworkBehaviour
    {
        public enum TickCallback : uint { Tick = 2, PostTick = 4 }

        public void SetTickCallbacks(TickCallback value) { }

        protected virtual void TimeManager_OnTick() { }
        protected virtual void TimeManager_OnPostTick() { }
    }
}
