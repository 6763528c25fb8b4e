using System.IO;
using System.Linq;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

public sealed class ConverterTests : SceneFixture
{
    const string Convert = "Tools/Foothold/Convert CharacterControllers";

    [SetUp]
    public void Edit() => TestRunner.LeavePlayMode();

    [Test]
    public void SettingsAndReferencesCarryOverInScenesAndPrefabs()
    {
        GameObject root = Keep(new GameObject("Root"));
        Make<BoxCollider>(0, 0, 0).transform.SetParent(root.transform, false);
        var old = Make<CharacterController>(0, 0, 0);
        old.transform.SetParent(root.transform, false);
        (old.center, old.radius, old.height, old.skinWidth, old.slopeLimit) = (Vector3.up, 0.4f, 1.7f, 0.02f, 50);
        (old.stepOffset, old.minMoveDistance, old.enabled, old.excludeLayers) = (0.25f, 0, false, 6);
        old.gameObject.AddComponent<Renamed>();
        root.AddComponent<Renamed>().anything = old;
        PrefabUtility.SaveAsPrefabAsset(root, "Assets/Player.prefab");

        TestRunner.Click(Convert);
        foreach (GameObject converted in new[] { root, AssetDatabase.Prefabs["Assets/Player.prefab"] })
        {
            Assert.AreEqual(0, converted.GetComponentsInChildren<CharacterController>(true).Length);
            FootholdController ours = converted.GetComponentsInChildren<FootholdController>(true).Single();
            Assert.AreEqual((Vector3.up, 0.4f, 1.7f, 0.02f, 50f),
                (ours.center, ours.radius, ours.height, ours.skinWidth, ours.slopeLimit));
            Assert.AreEqual(
                (0.25f, 0f, false, 6), (ours.stepOffset, ours.minMoveDistance, ours.enabled, ours.excludeLayers.value));
            Assert.AreSame(ours, converted.GetComponent<Renamed>().anything);
            Assert.AreSame(ours, ours.GetComponent<Renamed>().controller);
        }

        Assert.IsTrue(
            Debug.Messages.Any(message => message.text.Contains("Renamed.controller on 'Root' is empty. If it held")));
    }

    [Test]
    public void NothingIsConvertedWhileAScriptNeedsTheOldComponent()
    {
        CharacterController free = Make<CharacterController>(0, 0, 0), needed = Make<CharacterController>(0, 0, 0);
        needed.gameObject.AddComponent<NotRenamed>().controller = needed;
        ExpectError("NotRenamed requires a CharacterController");
        ExpectError("NotRenamed.controller on 'CharacterController' points to it");
        ExpectError("converted nothing");
        TestRunner.Click(Convert);
        Assert.IsTrue(free != null && needed != null && !free.TryGetComponent(out FootholdController _));
    }

    [Test]
    public void RemainingUsesAreListedByFileAndLine()
    {
        Directory.CreateDirectory("Assets/Scripts");
        File.WriteAllLines("Assets/Scripts/Player.cs", new[]
        {
            "/* A CharacterController",
            "   in a comment. */ MyCharacterController mine; // CharacterController",
            "string url = \"a://b\"; CharacterController stock = GetComponent<CharacterController>();",
            "void OnControllerColliderHit(ControllerColliderHit hit) { }",
        });
        TestRunner.Click(Convert);
        var listed = Debug.Messages.Where(message => message.type == LogType.Warning).Select(
            message => message.text.Split('>', 2)[1]);
        Assert.AreEqual(
            "Assets/Scripts/Player.cs:3</a>: rename CharacterController to FootholdController\n" +
            "Assets/Scripts/Player.cs:4</a>: rename OnControllerColliderHit to OnFootholdColliderHit\n" +
            "Assets/Scripts/Player.cs:4</a>: rename ControllerColliderHit to FootholdColliderHit",
            string.Join("\n", listed));
    }

    public sealed class Renamed : MonoBehaviour
    {
        public FootholdController controller;
        public Component anything;
    }

    [RequireComponent(typeof(CharacterController))]
    public sealed class NotRenamed : MonoBehaviour
    {
        public CharacterController controller;
    }
}
