using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using Unity.XR.CoreUtils;
using UnityEngine;
using UnityEngine.XR.Interaction.Toolkit.Locomotion;

/// <summary>A rig whose providers walk it along X and press it down.</summary>
public sealed class XRTests : SceneFixture
{
    XROrigin origin;
    XRBodyTransformer transformer;
    FootholdController controller;
    FootholdBodyManipulator manipulator;

    [SetUp]
    public void BuildARig()
    {
        Floor();
        origin = Make<XROrigin>(0, 0, 0);
        origin.Head = new Vector3(0.4f, 1.7f, 0);
        controller = origin.gameObject.AddComponent<FootholdController>();
        controller.radius = 0.2f;
        var locomotion = new GameObject("Locomotion");
        locomotion.transform.SetParent(origin.transform, false);
        transformer = locomotion.AddComponent<XRBodyTransformer>();
        transformer.Velocity = new Vector3(4, -1, 0);
        manipulator = origin.gameObject.AddComponent<FootholdBodyManipulator>();
    }

    [Test]
    public void AWallStopsTheHeadAndTheOriginStaysOnTheFloorAtAnyScaleAndHeight()
    {
        Wall();
        foreach (float scale in new[] { 1, 2 })
        {
            foreach (float head in new[] { 1.7f, 0.1f })
            {
                (origin.transform.position, origin.transform.localScale) = (Vector3.zero, Vector3.one * scale);
                origin.Head = new Vector3(0.4f, head, 0);
                Engine.Frame();
                Assert.AreEqual(0, origin.transform.position.y, Close);
                TestRunner.Play(1);
                AssertNear(Vector3.right * (3 - (0.4f + 0.2f) * scale - 0.08f), origin.transform.position);
                Assert.AreEqual(CollisionFlags.Sides | CollisionFlags.Below, manipulator.lastCollisionFlags);
                Assert.IsTrue(manipulator.isGrounded);
            }
        }
    }

    [Test]
    public void ItPassesUnderABeamOnlyByDucking()
    {
        Box(new Vector3(3.5f, 2.3f, 0), new Vector3(1, 2, 9));
        TestRunner.Play(1);
        Assert.Less(origin.transform.position.x, 3);
        origin.Head = new Vector3(0.4f, 1, 0);
        TestRunner.Play(1);
        Assert.Greater(origin.transform.position.x, 5);
    }

    [Test]
    public void ItMissesNoFrameWhenTheTransformerIsEnabledAgain()
    {
        Wall();
        TestRunner.Play(1);
        Vector3 stopped = origin.transform.position;
        transformer.enabled = false;
        Engine.Frame();
        transformer.enabled = true;
        Engine.Frame();
        AssertNear(stopped, origin.transform.position);
    }

    [Test]
    public void WithTheControllerOrItselfDisabledTheRigMovesFreely()
    {
        Wall();
        foreach (Behaviour part in new Behaviour[] { controller, manipulator })
        {
            origin.transform.position = Vector3.zero;
            Engine.Frame();
            part.enabled = false;
            TestRunner.Play(1);
            Assert.Greater(origin.transform.position.x, 3.9);
            part.enabled = true;
        }
    }

    [Test]
    public void AMissingControllerOrTransformerIsNamed()
    {
        Object.DestroyImmediate(controller);
        ExpectError("'XROrigin' needs a FootholdController");
        TestRunner.Play(0.1f);
        Object.DestroyImmediate(transformer);
        ExpectError("needs an XR Body Transformer");
        TestRunner.Play(0.1f);
    }
}
