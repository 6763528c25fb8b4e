using System.Collections;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    public sealed class ForceDriveTests : SceneFixture
    {
        [UnityTest]
        public IEnumerator ALedgeBlocksItUntilTheLiftIsOn()
        {
            Floor();
            Box(new Vector3(6, 0.05f, 0), new Vector3(10, 0.1f, 4));
            FootholdCharacter character = Make<FootholdCharacter>(0, 0.01f, 0);
            (character.forceDriven, character.interpolate) = (true, false);
            character.wishVelocity = new Vector3(3, 0, 0);
            foreach (StepMode mode in new[] { StepMode.Off, StepMode.Lift })
            {
                character.stepMode = mode;
                for (int step = 0; step < 40; step++)
                    yield return new WaitForFixedUpdate();
                Assert.AreEqual(mode == StepMode.Off ? 0.01f : 0.11f, character.transform.position.y, Close);
            }
            CharacterFlags flags = FootholdScene.main.world.GetDesc(character.handle).Flags;
            Assert.IsTrue(flags.HasFlag(CharacterFlags.ForceDriven));
        }
    }
}
