using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

public sealed class RootMotionTests : MovesFixture
{
    Animator Model()
    {
        var model = new GameObject("Model").AddComponent<FootholdRootMotion>().GetComponent<Animator>();
        model.transform.SetParent(hero.transform, false);
        return model;
    }

    [Test]
    public void ItGoesAsFarAsTheClipAtAnyFrameRateAndItsBobNeverLiftsIt()
    {
        Animator model = Model();
        hero.wishVelocity = Vector3.back;
        foreach (int rate in new[] { 12, 30, 50, 60, 144 })
        {
            Time.FrameTime = 1f / rate;
            model.deltaPosition = Vector3.zero;
            TestRunner.Play(0.5f);
            Vector3 start = Feet;
            for (int frame = 0; frame < 2 * rate; frame++)
            {
                model.deltaPosition = new Vector3(3f / rate, 0.002f * Mathf.Sin(frame), 0);
                Engine.Frame();
                Assert.IsTrue(hero.isGrounded);
            }

            model.deltaPosition = Vector3.zero;
            TestRunner.Play(0.5f);
            AssertNear(start + Vector3.right * 6, Feet, 0.01f);
        }

        model.GetComponent<FootholdRootMotion>().enabled = false;
        TestRunner.Play(0.5f);
        AssertNear(Vector3.back, hero.velocity);
    }

    [Test]
    public void AClipThatLeavesTheGroundLiftsItAndTurnsIt()
    {
        Time.FrameTime = 0.01f;
        Animator model = Model();
        model.GetComponent<FootholdRootMotion>().leavesGround = true;
        (model.deltaPosition, model.deltaRotation) = (Vector3.up * 0.02f, Quaternion.Euler(0, 0.9f, 0));
        for (int frame = 0; frame < 100; frame++)
            Engine.Frame();
        Assert.AreEqual(2, Feet.y, 0.08);
        AssertNear(Vector3.right, hero.transform.forward);
    }
}
