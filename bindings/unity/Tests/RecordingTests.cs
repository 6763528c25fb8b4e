using System.IO;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>What the components and the mirror do can be played again without Unity.</summary>
    public sealed class RecordingTests : SceneFixture
    {
        [TearDown]
        public void Stop() => FootholdScene.main.StopRecording();

        [Test]
        public void APlainWorldReplaysTheSceneFromAFile()
        {
            FootholdScene scene = FootholdScene.main;
            Transform floor = Floor().transform;
            FootholdController controller = Controller();
            Make<FootholdCharacter>(-5, 0, 0).wishVelocity = Vector3.forward;
            scene.StartRecording();
            Wall();
            for (ulong step = 1; step <= 150; step++)
            {
                floor.position += Vector3.forward * 0.01f;
                controller.Move(new Vector3(2, -2, 0) * Dt, Dt);
                Run(Dt);
                scene.LabelRecording(step);
            }

            ulong hash = scene.world.Hash();
            scene.StopRecording();
            Walk(controller, -1);
            string path = scene.SaveRecordingToFile("foothold-test.fhrc");
            byte[] bytes = File.ReadAllBytes(path);
            File.Delete(path);

            using var replay = new World();
            replay.OpenReplay(bytes);
            ReplayState state = replay.GetReplayState();
            for (; state.Tick < state.LastTick; state = replay.GetReplayState())
                replay.SeekReplay(state.Tick + 1);
            Assert.AreEqual((ReplayFlags.Labelled, 150ul, hash), (state.Flags, state.Label, replay.Hash()));
        }

        [Test]
        public void ItKeepsOnlyTheLastSecondsThatAreAskedFor()
        {
            Floor();
            Make<FootholdCharacter>(0, 0, 0);
            FootholdScene.main.StartRecording(seconds: 1);
            Run(30);
            using var replay = new World();
            replay.OpenReplay(FootholdScene.main.SaveRecording());
            Assert.IsTrue(replay.GetReplayState().FirstTick > 0);
        }
    }
}
