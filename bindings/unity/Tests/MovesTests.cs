using System;
using System.Collections.Generic;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    public sealed class MovesTests : MovesFixture
    {
        [Test]
        public void ALadderIsClimbedUnlessThatIsForbiddenAndEachModeIsAnnounced()
        {
            BoxCollider ladder = Block(3);
            ladder.gameObject.AddComponent<FootholdSurface>().ladder = true;
            var log = new List<string>();
            hero.modeChanged += (before, now) => log.Add($"{before}>{now}");
            Run(0.1f);
            log.Clear();
            moves.Forbid(MovementMode.Ladder);
            hero.wishVelocity = Vector3.right * 2;
            Run(1);
            Assert.IsTrue(hero.isGrounded && moves.IsForbidden(MovementMode.Ladder) && moves.heldCollider == null);
            moves.Forbid(MovementMode.Ladder, false);
            Run(0.5f);
            Assert.AreSame(ladder, moves.heldCollider);
            Assert.AreEqual(1, Feet.y, 0.06);
            Run(2);
            Assert.AreEqual(3.01, Feet.y, Close);
            Assert.AreEqual("Walk>Ladder Ladder>Mantle Mantle>Walk", string.Join(" ", log));
        }

        [Test]
        public void ATriggerIsWaterWhileItsSurfaceSaysSo()
        {
            FootholdSurface pool = Pool(3);
            pool.velocity = Vector3.forward;
            (Action change, bool swims)[] changes =
            {
                (() => { }, false), (() => pool.water = true, true), (() => pool.enabled = false, false),
                (() => pool.enabled = true, true), (() => moves.enabled = false, false), (() => moves.enabled = true, true),
                (() => pool.transform.position += Vector3.right * 500, false),
                (() => pool.transform.position -= Vector3.right * 500, true),
                (() => UnityEngine.Object.DestroyImmediate(pool.gameObject), false),
            };
            for (int i = 0; i < changes.Length; i++)
            {
                changes[i].change();
                Run(3);
                Assert.AreEqual(changes[i].swims ? 3 - 0.75 * 1.8 : 0.01, Feet.y, 0.02, $"After change {i}.");
                Assert.AreEqual(changes[i].swims ? 1 : 0, (hero.velocity + hero.frameVelocity).z, 0.01);
            }
        }

        [Test]
        public void WaterIsInTheExportedLevelAndOtherTriggersAreNot()
        {
            Pool(3).water = true;
            Pool(2);
            using var server = new World();
            server.LoadLevel(FootholdScene.main.ExportLevel());
            QueryFilter filter = QueryFilter.Default;
            filter.Flags = QueryFlags.Triggers;
            Assert.AreEqual(1, server.OverlapSphere(new Position(5, 1.5, 5), 0.1f, default, filter));
        }

        [Test]
        public void ASurfaceScalesSpeedAndGripAndABadValueIsNamed()
        {
            var surface = floor.gameObject.AddComponent<FootholdSurface>();
            (surface.speedScale, surface.grip, hero.sprint) = (0.5f, 0.1f, true);
            hero.wishVelocity = Vector3.right * 5;
            Run(0.1f);
            float early = hero.velocity.x;
            Run(0.1f);
            Assert.AreEqual(0.1 * hero.groundAcceleration * 0.1, hero.velocity.x - early, 0.01);
            Run(2);
            Assert.AreEqual(5 * 0.5 * 1.6, hero.velocity.x, Close);
            surface.speedScale = -1;
            ExpectError("FootholdSurface.*speed scale");
            Run(1);
            Assert.AreEqual(5 * 1.6, hero.velocity.x, Close);
        }

        [Test]
        public void TheProxyCrouchesWithItAndAfterLoading()
        {
            var proxy = (CapsuleCollider)hero.proxy;
            hero.crouch = true;
            Run(Dt);
            byte[] crouched = hero.SaveState();
            AssertNear(new Vector3(1.2f, 0.6f, 1.8f), new Vector3(proxy.height, proxy.center.y, hero.height));
            hero.crouch = false;
            Run(Dt);
            Assert.AreEqual(1.8, proxy.height, Close);
            hero.LoadState(crouched);
            AssertNear(new Vector3(1.2f, 0.6f, 1.8f), new Vector3(proxy.height, proxy.center.y, hero.height));
        }

        [Test]
        public void AMantleGoesOnAsItDidAfterItIsLoadedFromFarAway()
        {
            Block(1.7f);
            (moves.mantle, moves.autoMantle, hero.wishVelocity) = (true, true, Vector3.right * 3);
            Run(0.6f);
            Assert.AreEqual(MovementMode.Mantle, hero.mode);
            byte[] midway = hero.SaveState();
            Run(0.7f);
            Vector3 end = Feet;
            hero.Teleport(Vector3.left * 40);
            Run(0.1f);
            hero.LoadState(midway);
            Run(0.7f);
            Assert.IsTrue(end.Equals(Feet) && end.y > 1.7f, $"{end} and {Feet}");
        }

        [Test]
        public void AModeIsForcedAndABadSettingKeepsTheLastGoodOnes()
        {
            (moves.forcedMode, moves.airJumps, hero.wishVelocity) = (MovementMode.Fly, 2, Vector3.up * 3);
            Run(1);
            Assert.AreEqual((MovementMode.Fly, MovementMode.Fly), (moves.forcedMode, hero.mode));
            Assert.Greater(Feet.y, 2);
            Assert.Throws<FootholdException>(() => moves.forcedMode = MovementMode.Crawl);
            (moves.airJumps, moves.floatDepth) = (5, 7);
            ExpectError("FootholdMoves.*float_depth");
            Run(0.1f);
            Assert.AreEqual(2u, moves.state.AirJumpsLeft);
        }

        [Test]
        public void ProbesFindWhatNoCharacterHasComeNear()
        {
            BoxCollider block = Box(new Vector3(9, 1, 0), new Vector3(2, 2, 20));
            Physics.SyncTransforms();
            Assert.IsFalse(hero.FindLedge(Vector3.left, 10, 3, out Ledge ledge) || hero.FindWall(5, out _));
            Assert.IsTrue(hero.FindLedge(Vector3.right, 10, 3, out ledge) && (ledge.Flags & LedgeFlags.CanMantle) != 0);
            AssertNear(new Vector3(8, 2, 0), ledge.Position.ToVector3(), 0.02f);
            FootholdController controller = Controller(x: 15);
            Assert.IsTrue(controller.FindWall(5, out Hit wall));
            Assert.AreEqual(5 - Clearance, wall.Distance, 0.01);
            Assert.AreSame(block, FootholdScene.main.GetCollider(wall));
        }

        [Test]
        public void EachMotionGoesAsFarAsItSays()
        {
            var ended = new List<ulong>();
            hero.motionEnded += ended.Add;
            var other = Make<FootholdCharacter>(0, 0.01f, 9);
            (Action start, Vector3 end)[] motions =
            {
                (() => hero.Dash(Vector3.right * 30, 0.1f, tag: 7), new Vector3(30, 0, 0)),
                (() => hero.Knockback(Vector3.left * 10, 1), new Vector3(25, 0, 0)),
                (() => hero.MoveTo(new Vector3(3, 0.01f, 4), 0.5f), new Vector3(3, 0, 4)),
                (() => hero.MoveTo(other, Vector3.right, 0.5f), new Vector3(1, 0, 9)),
                (() => { hero.Dash(Vector3.right * 9, 1, tag: 8); Run(0.2f); hero.StopMotion(8); }, new Vector3(2.8f, 0, 9)),
            };
            foreach ((Action start, Vector3 end) in motions)
            {
                start();
                Run(1.5f);
                AssertNear(end, Feet, 0.03f);
            }

            Assert.AreEqual("7 0 0 0 8", string.Join(" ", ended));
            hero.Launch(Vector3.up * 9.81f);
            Run(1);
            Assert.AreEqual(9.81 / 2, Feet.y, 0.03);
        }

        [Test]
        public void ADashStopsAtAWallThatWasOutOfReachAndAMoveFollowsAFarCollider()
        {
            Box(new Vector3(20.5f, 1, 0), new Vector3(1, 2, 4));
            hero.Dash(Vector3.right * 40, 2 * Dt);
            Run(0.2f);
            Assert.AreEqual(20 - 0.31, Feet.x, Close);
            BoxCollider raft = Box(new Vector3(20, 4, 60), new Vector3(4, 1, 4));
            hero.MoveTo(new Vector3(20, 6, 60), 1, on: raft);
            for (int step = 0; step < 50; step++, Run(Dt))
                raft.transform.position += Vector3.left * 0.2f;
            AssertNear(new Vector3(10, 6, 60), Feet, 0.02f);
        }
    }
}
