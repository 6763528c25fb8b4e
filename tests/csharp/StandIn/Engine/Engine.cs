using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine.LowLevel;
using UnityEngine.SceneManagement;

[assembly: InternalsVisibleTo("UnityEditor")]
[assembly: InternalsVisibleTo("UnityTests")]

// A stand-in for the parts of Unity that the package and the sample use. Whatever is public here is in Unity too,
// which `cargo xtask unity-api` checks; whatever the tests alone use is internal.
namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }

    public sealed class WaitForFixedUpdate
    {
    }

    public class Application
    {
        public static bool isPlaying { get; internal set; }
        public static string persistentDataPath => Environment.CurrentDirectory;
    }

    public class Time
    {
        internal static float FrameTime;
        internal static double Now;
        internal static bool InFixedStep;

        public static float fixedDeltaTime { get; set; } = 0.02f;
        public static float deltaTime => InFixedStep ? fixedDeltaTime : FrameTime;
        public static double fixedTimeAsDouble { get; internal set; }
        public static double timeAsDouble => InFixedStep ? fixedTimeAsDouble : Now;
        public static bool inFixedTimeStep => InFixedStep;
        public static int frameCount { get; internal set; }
    }

    public class Debug
    {
        internal static readonly List<(LogType type, string text)> Messages = new List<(LogType, string)>();

        public static void Log(object message) => Messages.Add((LogType.Log, $"{message}"));
        public static void LogWarning(object message) => Messages.Add((LogType.Warning, $"{message}"));
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogError(object message) => Messages.Add((LogType.Error, $"{message}"));
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogException(Exception exception) => Messages.Add((LogType.Exception, $"{exception}"));
    }

    /// <summary>Runs frames, and counts what the package asks of Unity.</summary>
    static class Engine
    {
        public static readonly HashSet<GameObject> Objects = new HashSet<GameObject>();
        public static readonly HashSet<MonoBehaviour> Scripts = new HashSet<MonoBehaviour>();
        public static readonly Queue<Object> Doomed = new Queue<Object>();
        public static long ColliderReads, MeshReads, TerrainSamplesRead, TreesRead;

        public static void Frame()
        {
            Time.Now += Time.FrameTime;
            Time.frameCount++;
            Run(typeof(PlayerLoop.EarlyUpdate));
            while (Time.fixedTimeAsDouble + Time.fixedDeltaTime <= Time.Now)
                FixedStep();
            Physics.Interpolate();
            Run(typeof(PlayerLoop.Update));
            Broadcast("OnAnimatorMove");
            Run(typeof(PlayerLoop.PreLateUpdate));
            Broadcast("OnGUI");
            while (Doomed.Count > 0)
                Object.DestroyImmediate(Doomed.Dequeue());
        }

        public static void FixedStep()
        {
            // A test may call it between frames.
            Run(typeof(PlayerLoop.EarlyUpdate));
            Time.fixedTimeAsDouble += Time.fixedDeltaTime;
            Time.Now = Math.Max(Time.Now, Time.fixedTimeAsDouble);
            Time.InFixedStep = true;
            Run(typeof(PlayerLoop.FixedUpdate));
            Time.InFixedStep = false;
        }

        public static void Broadcast(string message)
        {
            foreach (MonoBehaviour script in Scripts.ToArray().Where(script => script.IsRunning).OrderBy(OrderOf))
            {
                if (!script.HasStarted)
                    script.Call("Start");
                script.HasStarted = true;
                script.Call(message);
            }
        }

        public static int OrderOf(Component component) =>
            component.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        public static void DestroyEverything()
        {
            foreach (GameObject o in Objects.ToArray())
                Object.DestroyImmediate(o);
        }

        /// <summary>The static methods with this attribute in the package.</summary>
        public static IEnumerable<MethodInfo> Marked<T>(Assembly assembly) where T : Attribute =>
            assembly.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .Where(method => method.IsDefined(typeof(T)));

        static void Run(Type phase)
        {
            PlayerLoopSystem[] phases = LowLevel.PlayerLoop.GetCurrentPlayerLoop().subSystemList;
            foreach (PlayerLoopSystem system in phases.First(system => system.type == phase).subSystemList)
                system.updateDelegate();
        }
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct EarlyUpdate
    {
    }

    public struct PreLateUpdate
    {
        public struct ScriptRunBehaviourLateUpdate
        {
        }
    }

    public struct FixedUpdate
    {
    }

    public struct Update
    {
    }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        static PlayerLoopSystem[] phases =
        {
            Phase(typeof(UnityEngine.PlayerLoop.EarlyUpdate), () => Physics.ResetInterpolation(forget: true)),
            Phase(typeof(UnityEngine.PlayerLoop.FixedUpdate), () => Engine.Broadcast("FixedUpdate"), Physics.Step),
            Phase(typeof(UnityEngine.PlayerLoop.Update), () => Engine.Broadcast("Update")),
            Phase(typeof(UnityEngine.PlayerLoop.PreLateUpdate), () => Engine.Broadcast("LateUpdate")),
        };

        public static PlayerLoopSystem GetCurrentPlayerLoop() =>
            new PlayerLoopSystem { subSystemList = phases.ToArray() };
        public static void SetPlayerLoop(PlayerLoopSystem loop) => phases = loop.subSystemList.ToArray();

        static PlayerLoopSystem Phase(Type type, params PlayerLoopSystem.UpdateFunction[] steps) => new PlayerLoopSystem
        {
            type = type,
            subSystemList = Array.ConvertAll(steps, step => new PlayerLoopSystem { updateDelegate = step }),
        };
    }
}
