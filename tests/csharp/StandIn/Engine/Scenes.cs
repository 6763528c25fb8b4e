using System.Collections.Generic;
using System.Linq;
using UnityEngine.Events;

namespace UnityEngine
{
    public class AsyncOperation
    {
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);
}

namespace UnityEngine.SceneManagement
{
    public enum LocalPhysicsMode { None = 0, Physics3D = 2 }

    public struct CreateSceneParameters
    {
        internal readonly LocalPhysicsMode Mode;

        public CreateSceneParameters(LocalPhysicsMode physicsMode) => Mode = physicsMode;
    }

    public struct Scene
    {
        internal SceneData Data;

        public bool isLoaded => Data is { IsLoaded: true };
        public string path => Data.Path;

        public static bool operator ==(Scene a, Scene b) => a.Data == b.Data;
        public static bool operator !=(Scene a, Scene b) => !(a == b);

        public bool IsValid() => Data != null;
        public override bool Equals(object other) => other is Scene scene && this == scene;
        public override int GetHashCode() => 0;

        public GameObject[] GetRootGameObjects()
        {
            SceneData data = Data;
            return Engine.Objects.Where(o => o.transform.parent is null && o.Home.Data == data)
                .OrderBy(o => o.GetHashCode()).ToArray();
        }
    }

    sealed class SceneData
    {
        public string Path = "";
        public bool IsLoaded = true, HasOwnPhysics;
    }

    public class SceneManager
    {
        internal static readonly Scene Main = new Scene { Data = new SceneData() };
        internal static readonly List<Scene> Listed = new List<Scene> { Main };
        internal static string Requested;

        public static event UnityAction<Scene> sceneUnloaded;

        public static int sceneCount => Listed.Count;

        public static Scene GetSceneAt(int index) => Listed[index];
        public static Scene GetSceneByPath(string scenePath) => Listed.Find(scene => scene.Data.Path == scenePath);
        public static void MoveGameObjectToScene(GameObject go, Scene scene) => go.Home = scene;
        public static void LoadScene(string sceneName) => Requested = sceneName;

        public static Scene CreateScene(string sceneName, CreateSceneParameters parameters)
        {
            var data = new SceneData { Path = sceneName, HasOwnPhysics = parameters.Mode != LocalPhysicsMode.None };
            Listed.Add(new Scene { Data = data });
            return Listed.Last();
        }

        public static AsyncOperation UnloadSceneAsync(Scene scene)
        {
            foreach (GameObject root in scene.GetRootGameObjects())
                Object.DestroyImmediate(root);
            scene.Data.IsLoaded = false;
            Listed.Remove(scene);
            sceneUnloaded?.Invoke(scene);
            return new AsyncOperation();
        }
    }
}
