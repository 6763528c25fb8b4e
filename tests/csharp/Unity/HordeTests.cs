using System.Linq;
using Foothold;
using Foothold.Tests;
using FootholdSample;
using NUnit.Framework;
using UnityEngine;

public sealed class HordeTests : SceneFixture
{
    [Test]
    public void TheHordeClimbsToThePlayerAndIsShutOutByADoor()
    {
        // Long steps, since the stand-in looks through every collider for each character in each.
        Time.FrameTime = Time.fixedDeltaTime = 0.05f;
        Make<Horde>(0, 0, 0);
        TestRunner.Play(0.1f);
        FootholdCharacter player = Engine.Scripts.OfType<Player>().Single().GetComponent<FootholdCharacter>();
        Vector3[] Feet() => Engine.Scripts.OfType<FootholdSteering>().Select(it => it.transform.position).ToArray();
        void WorkTheDoor()
        {
            player.Teleport(new Vector3(5.5f, 3.01f, 9));
            Keys.Held.Add("E");
            Engine.Frame();
            Keys.Held.Clear();
            player.Teleport(new Vector3(9, 3.01f, 9));
        }

        WorkTheDoor();
        TestRunner.Play(25);
        Assert.IsTrue(Feet().All(at => at.z > 0 && !(at.y > 2.9f && at.x > 4)), "It is as near as it can get.");
        WorkTheDoor();
        for (int second = 0; second < 60 && !GUI.LastLabel.Contains("60 of 60"); second++)
            TestRunner.Play(1);
        StringAssert.Contains("60 of 60", GUI.LastLabel);
        Assert.AreEqual(60, Feet().Count(at => at.y > 2.9f));
        Assert.Less(Feet().Min(at => (at - player.transform.position).magnitude), 1);
    }
}
