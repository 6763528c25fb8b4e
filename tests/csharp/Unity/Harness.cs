using System.Collections;
using System.IO;
using System.Linq;
using System.Reflection;
using Foothold;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;

/// <summary>Does for the tests what the editor does: enters and leaves play mode, and runs coroutines.</summary>
static partial class TestRunner
{
    public static readonly Assembly Editor = Assembly.Load("Foothold.Editor");

    static TestRunner()
    {
        foreach (MethodInfo method in Engine.Marked<InitializeOnLoadMethodAttribute>(Editor))
            method.Invoke(null, null);
    }

    public static void EnterPlayMode()
    {
        Application.isPlaying = true;
        Assembly runtime = typeof(FootholdScene).Assembly;
        foreach (MethodInfo method in Engine.Marked<RuntimeInitializeOnLoadMethodAttribute>(runtime))
            method.Invoke(null, null);
    }

    public static void LeavePlayMode()
    {
        EditorApplication.Raise(PlayModeStateChange.ExitingPlayMode);
        Engine.DestroyEverything();
        Application.isPlaying = false;
        EditorApplication.Raise(PlayModeStateChange.EnteredEditMode);
    }

    public static void Click(string menuItem) =>
        Engine.Marked<MenuItem>(Editor).Single(method => method.GetCustomAttribute<MenuItem>().Path == menuItem)
            .Invoke(null, null);

    /// <summary>Moves the objects into a scene that is saved and closed.</summary>
    public static void SaveScene(string path, params GameObject[] roots)
    {
        Scene scene = SceneManager.CreateScene(path, default);
        foreach (GameObject root in roots)
            SceneManager.MoveGameObjectToScene(root, scene);
        EditorSceneManager.SaveScene(scene);
        EditorSceneManager.CloseScene(scene, removeScene: true);
    }

    /// <summary>Moves the object into a prefab.</summary>
    public static GameObject SavePrefab(string path, GameObject root)
    {
        GameObject prefab = PrefabUtility.SaveAsPrefabAsset(root, path);
        Object.DestroyImmediate(root);
        return prefab;
    }

    /// <summary>Draws its inspector, and returns what the help boxes say.</summary>
    public static string Inspect(Component inspected, bool press)
    {
        var inspector = (Editor)System.Activator.CreateInstance(
            Editor.GetTypes().Single(type =>
                type.GetCustomAttribute<CustomEditor>()?.Inspected.IsInstanceOfType(inspected) ?? false));
        (inspector.targets, GUILayout.IsPressed) = (new Object[] { inspected }, press);
        EditorGUILayout.Boxes.Clear();
        inspector.OnInspectorGUI();
        return string.Concat(EditorGUILayout.Boxes);
    }

    public static void AssertLogged(string text) => Assert.IsTrue(
        Debug.Messages.Any(message => message.text.Contains(text)), $"{text}\n{string.Join("\n", Debug.Messages)}");

    public static void Play(float seconds)
    {
        for (double end = Time.Now + seconds; Time.Now < end;)
            Engine.Frame();
    }

    static partial void BeforeTest()
    {
        LeavePlayMode();
        Debug.Messages.Clear();
        LogAssert.Expected.Clear();
        AssetDatabase.Files.Clear();
        AssetDatabase.Locked.Clear();
        AssetDatabase.Unsavable.Clear();
        (EditorUtility.Answer, EditorUtility.Question) = (0, null);
        Keys.Held.Clear();
        if (Directory.Exists("Assets"))
            Directory.Delete("Assets", true);
        Directory.CreateDirectory("Assets");
        (Time.FrameTime, Time.fixedDeltaTime) = (1f / 144, 0.02f);
        EnterPlayMode();
    }

    static partial void Finish(object result)
    {
        while (result is IEnumerator coroutine && coroutine.MoveNext())
        {
            if (coroutine.Current is WaitForFixedUpdate)
                Engine.FixedStep();
            else
                Engine.Frame();
        }
    }

    // As in Unity, an error that was not expected fails the test, and so does one that was and did not come.
    static partial void AfterTest()
    {
        var errors = Debug.Messages.FindAll(
            message => message.type == LogType.Error || message.type == LogType.Exception);
        Assert.AreEqual(LogAssert.Expected.Count, errors.Count, string.Join("\n", errors));
        for (int i = 0; i < errors.Count; i++)
            Assert.IsTrue(LogAssert.Expected[i].IsMatch(errors[i].text), errors[i].text);
    }
}
