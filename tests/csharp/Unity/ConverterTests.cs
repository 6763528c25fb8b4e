using System.Collections;
using System.Linq;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

public sealed class ConverterTests : SceneFixture
{
    const string Convert = "Tools/Foothold/Convert CharacterControllers";
    const string ConvertSelected = "Tools/Foothold/Convert Selected CharacterControllers";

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
        foreach (GameObject converted in new[] { root, Saved("Assets/Player.prefab")[0] })
        {
            Assert.AreEqual(0, converted.GetComponentsInChildren<CharacterController>(true).Length);
            FootholdController ours = converted.GetComponentsInChildren<FootholdController>(true).Single();
            Assert.AreEqual((Vector3.up, 0.4f, 1.7f, 0.02f, 50f),
                (ours.center, ours.radius, ours.height, ours.skinWidth, ours.slopeLimit));
            Assert.AreEqual(
                (0.25f, 0f, false, 6), (ours.stepOffset, ours.minMoveDistance, ours.enabled, ours.excludeLayers.value));
            Assert.IsTrue(ours.moveInPasses && ours.groundHitsNeedMotion && ours.keepStateWhenDisabled);
            Assert.AreSame(ours, converted.GetComponent<Renamed>().anything);
            Assert.AreSame(ours, ours.GetComponent<Renamed>().controller);
        }

        TestRunner.AssertLogged("Renamed.controller on 'Root' is empty. If it held");
    }

    [Test]
    public void WhatIsConvertedBehavesAsTheStockControllerOnceItIsLoadedAgain()
    {
        GameObject open = Stock().gameObject;
        GameObject prefab = TestRunner.SavePrefab("Assets/Player.prefab", Stock().gameObject);
        TestRunner.SaveScene("Assets/Level.unity", Instance(prefab), Stock().gameObject);
        TestRunner.Click(Convert);
        foreach (GameObject converted in Saved("Assets/Level.unity").Append(prefab).Append(open))
        {
            FootholdController ours = Ours(Object.Instantiate(converted));
            Assert.IsTrue(ours.moveInPasses && ours.groundHitsNeedMotion && ours.keepStateWhenDisabled);
        }
    }

    [Test]
    public void HiddenFieldsAndListsCarryOver()
    {
        CharacterController old = Stock();
        var script = old.gameObject.AddComponent<Renamed>();
        (script.hidden, script.list) = (old, new Component[] { script, old });
        TestRunner.Click(Convert);
        Assert.IsTrue(script.hidden is FootholdController);
        Assert.AreEqual((script, script.hidden), ((Renamed)script.list[0], script.list[1]));
    }

    [Test]
    public void EmptyFieldsThatMayHaveHeldOthersAreNamedAndLeft()
    {
        var enemy = Stock().gameObject.AddComponent<Enemy>();
        var leader = Stock().gameObject.AddComponent<Leader>();
        TestRunner.Click(Convert);
        Assert.IsTrue(enemy.own is null && enemy.target is null && leader.squad[0] is null);
        Assert.AreSame(Ours(leader.gameObject), leader.own);
        foreach (string field in new[] { "Enemy.own", "Enemy.target", "Leader.squad.Array.data[0]" })
            TestRunner.AssertLogged($"{field} on 'CharacterController' is empty");
    }

    [Test]
    public void ClosedScenesVariantsAndAssetsKeepTheirOverridesAndReferences()
    {
        GameObject prefab = TestRunner.SavePrefab("Assets/Z.prefab", Stock().gameObject);
        GameObject tall = Instance(prefab);
        tall.GetComponent<CharacterController>().height = 3;
        GameObject variant = TestRunner.SavePrefab("Assets/Tall.prefab", tall);
        GameObject thin = Instance(variant), bare = Instance(prefab);
        thin.GetComponent<CharacterController>().radius = 0.2f;
        Object.DestroyImmediate(bare.GetComponent<CharacterController>());
        var camera = Make<Renamed>(0, 0, 0);
        (camera.anything, camera.hidden) = (thin.GetComponent<Collider>(), prefab.GetComponent<Collider>());
        TestRunner.SaveScene("Assets/Level.unity", thin, bare, camera.gameObject, Stock().gameObject);
        var spawner = Make<Renamed>(0, 0, 0);
        var settings = new Settings { player = spawner.anything = variant.GetComponent<Collider>() };
        TestRunner.SavePrefab("Assets/A.prefab", spawner.gameObject);
        AssetDatabase.Files["Assets/Settings.asset"] = new Object[] { settings };

        TestRunner.Click(Convert);
        GameObject[] level = Saved("Assets/Level.unity");
        Assert.AreEqual("(0.5, 2) (0.5, 3) (0.2, 3) none none (0.5, 2)", string.Join(" ", level.Prepend(variant)
            .Prepend(prefab).Select(it => Ours(it) is { } ours ? $"{(ours.radius, ours.height)}" : "none")));
        Assert.IsFalse(level.Append(prefab).Append(variant).Any(it => it.TryGetComponent(out CharacterController _)));
        Assert.AreSame(Ours(variant), PrefabUtility.GetCorrespondingObjectFromSource(Ours(level[0])));
        Assert.AreSame(Ours(level[0]), level[2].GetComponent<Renamed>().anything);
        Assert.AreSame(Ours(prefab), level[2].GetComponent<Renamed>().hidden);
        Assert.AreSame(Ours(variant), Saved("Assets/A.prefab")[0].GetComponent<Renamed>().anything);
        Assert.AreSame(Ours(variant), settings.player);
        Assert.AreEqual(1, UnityEngine.SceneManagement.SceneManager.sceneCount);
    }

    [Test]
    public void WhatAScriptNeedsIsLeftWithItsPrefabAndTheRestIsConverted()
    {
        GameObject vendors = TestRunner.SavePrefab("Assets/Vendor.prefab", Stock().gameObject);
        GameObject free = Stock().gameObject, needed = Instance(vendors);
        needed.AddComponent<NotRenamed>().controller = needed.GetComponent<CharacterController>();
        TestRunner.SaveScene("Assets/Demo.unity", needed);
        ExpectError(
            "in Assets/Vendor.prefab:\n- NotRenamed requires a CharacterController, on .* in Assets/Demo.unity" +
            "\n- NotRenamed.controller on 'CharacterController' in Assets/Demo.unity points to it");
        EditorUtility.Answer = 2;
        TestRunner.Click(Convert);
        Assert.AreEqual("True False False", AreConverted(free, vendors, Saved("Assets/Demo.unity")[0]));
    }

    [Test]
    public void WhatCouldNotBeSavedIsLeftWhole()
    {
        GameObject packaged = Instance(TestRunner.SavePrefab("Packages/rig/Rig.prefab", Stock().gameObject));
        GameObject prefab = TestRunner.SavePrefab("Assets/Player.prefab", Stock().gameObject);
        TestRunner.SaveScene("Assets/Level.unity", Instance(prefab));
        AssetDatabase.Locked.Add("Assets/Level.unity");
        ExpectError("'Assets/Level.unity' is read-only");
        ExpectError("'Packages/rig/Rig.prefab' is in a package");
        TestRunner.Click(Convert);
        Assert.AreEqual("False False", AreConverted(packaged, prefab));
    }

    [Test]
    public void AFailedSaveIsNamed()
    {
        TestRunner.SavePrefab("Assets/Player.prefab", Stock().gameObject);
        AssetDatabase.Unsavable.Add("Assets/Player.prefab");
        ExpectError("stopped part of the way: Unity could not save 'Assets/Player.prefab'");
        TestRunner.Click(Convert);
    }

    [Test]
    public void OneThatCodeLooksForIsConvertedOnlyOnRequest()
    {
        System.Type[] scripts =
            { typeof(Finder), typeof(HeirOfFinder), typeof(InACoroutine), typeof(ByName), typeof(Listener) };
        foreach (System.Type script in scripts)
        {
            Engine.DestroyEverything();
            GameObject sought = Stock().gameObject, free = Stock().gameObject, child = new GameObject("Child");
            child.transform.SetParent(sought.transform, false);
            child.Add(script);
            free.AddComponent<Renamed>();
            EditorUtility.Answer = 0;
            TestRunner.Click(Convert);
            TestRunner.AssertLogged($"may break these scripts:\n- {script.Name}, in UnityTests, uses");
            Assert.AreEqual("False True", AreConverted(sought, free));
            EditorUtility.Answer = 2;
            TestRunner.Click(Convert);
            Assert.AreEqual("True", AreConverted(sought));
        }
    }

    [Test]
    public void ASelectionTakesItsObjectsAndFoldersAndThePrefabsThatTheyInherit()
    {
        GameObject prefab = TestRunner.SavePrefab("Assets/Player.prefab", Stock().gameObject);
        GameObject inFolder = TestRunner.SavePrefab("Assets/Npc/A.prefab", Stock().gameObject);
        GameObject outside = TestRunner.SavePrefab("Assets/Npcs/B.prefab", Stock().gameObject);
        GameObject parent = new GameObject("Parent"), other = Stock().gameObject;
        Instance(prefab).transform.SetParent(parent.transform, false);
        GameObject wide = Instance(prefab);
        wide.GetComponent<CharacterController>().radius = 0.9f;
        TestRunner.SaveScene("Assets/Level.unity", wide, Stock().gameObject);
        Selection.objects = new[] { parent, (AssetDatabase.Files["Assets/Npc"] = new[] { new Object() })[0] };
        TestRunner.Click(ConvertSelected);
        GameObject[] level = Saved("Assets/Level.unity");
        Assert.AreEqual(
            "True True False False True False", AreConverted(prefab, inFolder, outside, other, level[0], level[1]));
        Assert.AreEqual(0.9f, Ours(level[0]).radius);
    }

    [Test]
    public void APreviewOrACancelListsEverythingAndChangesNothing()
    {
        CharacterController old = Stock();
        old.gameObject.AddComponent<Renamed>().anything = old;
        old.gameObject.AddComponent<Animator>().applyRootMotion = true;
        Make<SphereCollider>(0, 0, 0).transform.SetParent(old.transform, false);
        GameObject prefab = TestRunner.SavePrefab("Assets/P.prefab", old.gameObject);
        AssetDatabase.Files["Assets/Crouch.anim"] =
            new Object[] { new AnimationClip { Animated = new[] { typeof(CharacterController) } } };
        EditorUtility.Answer = 1;
        foreach (string item in new[] { "Tools/Foothold/Preview Conversion", Convert })
        {
            Debug.Messages.Clear();
            TestRunner.Click(item);
            TestRunner.AssertLogged("- replace the controller on 'CharacterController' in Assets/P.prefab");
            TestRunner.AssertLogged("- point Renamed.anything on 'CharacterController' in Assets/P.prefab at");
            TestRunner.AssertLogged("- Root motion goes through walls");
            TestRunner.AssertLogged("in place of 'SphereCollider'");
            TestRunner.AssertLogged("Assets/Crouch.anim animates a CharacterController");
            Assert.AreEqual("False", AreConverted(prefab));
            Assert.AreEqual(item == Convert, EditorUtility.Question != null);
        }
    }

    static GameObject[] Saved(string path) => AssetDatabase.Files[path].Cast<GameObject>().ToArray();

    static GameObject Instance(GameObject prefab) => (GameObject)PrefabUtility.InstantiatePrefab(prefab);

    static FootholdController Ours(GameObject owner) => owner.GetComponent<FootholdController>();

    static string AreConverted(params GameObject[] owners) => string.Join(" ", owners.Select(owner =>
    {
        Assert.AreNotEqual(owner.TryGetComponent(out CharacterController _), Ours(owner) is { });
        return Ours(owner) is { };
    }));

    CharacterController Stock() => Make<CharacterController>(0, 0, 0);

    public sealed class Renamed : MonoBehaviour
    {
        public FootholdController controller;
        public Component anything;
        public Component[] list;
        [HideInInspector] public Component hidden;

        // Operands of every size, which the search of the code must step over.
        public double Weigh(int kind) => kind switch { 0 => 1e300, 1 => 0.1f, 2 => 1L << 40, 3 => 99, _ => kind };
    }

    public sealed class Enemy : MonoBehaviour
    {
        public FootholdController own, target;
    }

    public sealed class Leader : MonoBehaviour
    {
        public FootholdController own;
        public FootholdController[] squad = new FootholdController[1];
    }

    public sealed class Settings : ScriptableObject
    {
        public Component player;
    }

    [RequireComponent(typeof(CharacterController))]
    public sealed class NotRenamed : MonoBehaviour
    {
        public CharacterController controller;
    }

    public class Finder : MonoBehaviour
    {
        public object Find(int kind) => kind switch
        {
            0 => 1e300, 1 => 0.1f, 2 => 1L << 40, 3 => kind > 7, _ => GetComponentInParent<CharacterController>(true),
        };
    }

    public sealed class HeirOfFinder : Finder
    {
    }

    public sealed class InACoroutine : MonoBehaviour
    {
        public IEnumerator Wait()
        {
            yield return GetComponent<Collider>() is CharacterController;
        }
    }

    public sealed class ByName : MonoBehaviour
    {
        public bool IsStock(Collider other) => other.GetType().Name == "CharacterController";
    }

    public sealed class Listener : MonoBehaviour
    {
        void OnControllerColliderHit(ControllerColliderHit hit) => Debug.Log(hit);
    }
}
