using UnityEditor;

namespace Foothold.Editor
{
    static class EditorHooks
    {
        // The editor never unloads a native library, so a world that is not released here stays until it quits.
        [InitializeOnLoadMethod]
        static void Install()
        {
            MeshGeometry.AcquireInEditor = MeshUtility.AcquireReadOnlyMeshData;
            FootholdBody.DrawLabel = Handles.Label;
            AssemblyReloadEvents.beforeAssemblyReload += FootholdScene.ReleaseAll;
            EditorApplication.playModeStateChanged += change =>
            {
                // Not on ExitingPlayMode: scripts still run after that, and would make a new world.
                if (change == PlayModeStateChange.EnteredEditMode)
                    FootholdScene.ReleaseAll();
            };
        }
    }
}
