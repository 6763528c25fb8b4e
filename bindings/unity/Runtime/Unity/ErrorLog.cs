using UnityEngine;

namespace Foothold
{
    /// <summary>Logs an error once, however many frames it lasts.</summary>
    sealed class ErrorLog
    {
        string last;

        public void Log(Component source, string message, string prefix = "")
        {
            if (message != last)
                Debug.LogError($"{prefix}{Names.Of(source)}: {message}", source);
            last = message;
        }

        public void Clear() => last = null;
    }
}
