using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    public sealed class BlockedByTests : SceneFixture
    {
        [Test]
        public void AWall()
        {
            Floor();
            Wall();
            AssertBothAreBlockedBy(BlockedBy.Wall);
        }

        [Test]
        public void AStepThatIsTooHigh()
        {
            Floor();
            Box(new Vector3(4, 0, 0), new Vector3(2, 1.1f, 20));
            AssertBothAreBlockedBy(BlockedBy.StepHeight);
        }

        [Test]
        public void ASlopeOf60Degrees()
        {
            Floor();
            Box(new Vector3(3, 0, 0), new Vector3(10, 1, 20)).transform.rotation = Quaternion.Euler(0, 0, 60);
            AssertBothAreBlockedBy(BlockedBy.Slope);
        }

        [Test]
        public void TheLedgeGuard()
        {
            Box(new Vector3(0, -0.5f, 0), new Vector3(4, 1, 20));
            AssertBothAreBlockedBy(BlockedBy.LedgeGuard, ledgeGuard: true);
        }

        [Test]
        public void AnotherCharacter()
        {
            Floor();
            Controller(3);
            Make<FootholdCharacter>(3, 0.01f, 5);
            AssertBothAreBlockedBy(BlockedBy.Character);
        }

        /// <summary>Walks a controller along X from the origin, and a character beside it at z = 5.</summary>
        void AssertBothAreBlockedBy(BlockedBy reason, bool ledgeGuard = false)
        {
            FootholdController controller = Controller();
            var character = Make<FootholdCharacter>(0, 0.01f, 5);
            controller.ledgeGuard = character.ledgeGuard = ledgeGuard;
            Walk(controller, 0.5f);
            Assert.AreEqual(BlockedBy.None, controller.blockedBy);
            Walk(controller, 4);
            Assert.AreEqual(reason, controller.blockedBy, "The controller.");

            FootholdScene.main.autoTick = false;
            character.wishVelocity = Vector3.right * 4;
            for (int tick = 0; tick < 75; tick++)
                FootholdScene.main.Tick(Dt);
            Assert.AreEqual(reason, character.blockedBy, "The character.");
        }
    }
}
