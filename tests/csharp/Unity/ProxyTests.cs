using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;
using static TestRunner;

/// <summary>What other scripts see of the collider and the rigidbody that stand for a controller.</summary>
public sealed class ProxyTests : SceneFixture
{
    [Test]
    public void AScriptAboveItFindsItsColliderInAwake()
    {
        foreach (bool enabled in new[] { true, false })
        {
            var player = new GameObject("Player");
            player.SetActive(false);
            Collider found = null;
            player.AddComponent<Script>().OnAwake = () => found = player.GetComponent<Collider>();
            var controller = player.AddComponent<FootholdController>();
            controller.enabled = enabled;
            player.SetActive(true);
            Assert.AreSame(controller.proxy, found);
            Assert.AreEqual(enabled, found.enabled);
        }
    }

    [Test]
    public void TheInspectorWarnsOfAHitboxAndItsButtonMakesRaysNameIt()
    {
        LeavePlayMode();
        FootholdController controller = Controller();
        controller.skinWidth = 0.001f;
        Assert.AreEqual("", Inspect(controller, press: false));
        Make<SphereCollider>(0, 3, 0).transform.SetParent(controller.transform, true);
        StringAssert.Contains("give 'FootholdController' in place of 'SphereCollider'", Inspect(controller, false));
        Assert.AreEqual("FootholdController", Headshot(controller));

        Inspect(controller, press: true);
        Assert.AreEqual("", Inspect(controller, press: false));
        Assert.AreEqual("SphereCollider", Headshot(controller));
    }

    [Test]
    public void TheColliderOfAShapeIsNoHitbox()
    {
        LeavePlayMode();
        var car = Make<FootholdCharacter>(0, 0, 0);
        var hull = Make<BoxCollider>(0, 0, 0);
        hull.transform.SetParent(car.transform, true);
        car.SetShape(hull);
        Assert.AreEqual("", Inspect(car, press: false));
    }

    /// <summary>Plays a copy, and returns the name of the transform that a ray at its head gives.</summary>
    static string Headshot(FootholdController controller)
    {
        controller.gameObject.SetActive(false);
        EnterPlayMode();
        GameObject copy = Object.Instantiate(controller.gameObject);
        Assert.IsTrue(Physics.Raycast(new Ray(new Vector3(-5, 3, 0), Vector3.right), out RaycastHit hit, 9));
        string name = hit.transform.name;
        Object.DestroyImmediate(copy);
        Application.isPlaying = false;
        return name;
    }
}
