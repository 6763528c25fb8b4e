using UnityEngine;

// Declarations only: enough to compile the manual's recipe.
namespace Mirror
{
    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public bool authority => false;
    }

    public abstract class NetworkTransformBase : NetworkBehaviour
    {
    }
}
