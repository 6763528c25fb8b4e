using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>What the editor says of the room that a skin takes, and whether it is so.</summary>
public sealed class DoorwayTests : SceneFixture
{
    const string OfTheDefault = "needs a doorway of 1.16 by 2.16 m, and climbs 0.3 m. " +
        "A CharacterController passes any over 1 by 2 m, and climbs 0.38 m.";

    [Test]
    public void TheConverterWarnsOfAThickSkin()
    {
        TestRunner.LeavePlayMode();
        Make<CharacterController>(0, 0, 0);
        Make<CharacterController>(0, 0, 0).transform.localScale = new Vector3(1, 2, -3);
        TestRunner.Click("Tools/Foothold/Preview Conversion");
        TestRunner.AssertLogged($"{OfTheDefault} If the level needs that, press 'Thin the skin'");
        TestRunner.AssertLogged("needs a doorway of 3.16 by 4.16 m");
    }

    [Test]
    public void TheInspectorGivesTheLeastDoorway()
    {
        Floor();
        FootholdController controller = Controller();
        StringAssert.Contains(OfTheDefault, TestRunner.Inspect(controller, press: false));
        Assert.IsTrue(Passes(controller, 1.165f, 2.165f));
        Assert.IsFalse(Passes(controller, 1.15f, 3));
        Assert.IsFalse(Passes(controller, 3, 2.15f));
    }

    [Test]
    public void ThinnedItGoesWhereTheStockOneDoesAndStandsAsHigh()
    {
        Floor();
        FootholdController controller = Controller();
        TestRunner.Inspect(controller, press: true);
        Assert.AreEqual("", TestRunner.Inspect(controller, press: false));
        Assert.IsTrue(Passes(controller, 1.02f, 2.02f));
        Assert.AreEqual(Standing, controller.transform.position.y, Close);
        Box(new Vector3(3, 0, 0), new Vector3(1, 2 * 0.37f, 9));
        Assert.IsFalse(IsBlocked(controller));
    }

    bool Passes(FootholdController controller, float wide, float tall)
    {
        BoxCollider[] frame =
        {
            Box(new Vector3(3, 2, -wide / 2 - 2), new Vector3(0.2f, 4, 4)),
            Box(new Vector3(3, 2, wide / 2 + 2), new Vector3(0.2f, 4, 4)),
            Box(new Vector3(3, tall + 1, 0), new Vector3(0.2f, 2, 9)),
        };
        bool passes = !IsBlocked(controller);
        foreach (BoxCollider part in frame)
            Object.DestroyImmediate(part.gameObject);
        return passes;
    }
}
