using UnityEngine;

// Declarations only: enough to compile the manual's recipe.
namespace Unity.Netcode
{
    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public bool IsSpawned => false;
    }
}

namespace Unity.Netcode.Components
{
    public class NetworkTransform : NetworkBehaviour
    {
        public bool CanCommitToTransform => false;
    }
}
