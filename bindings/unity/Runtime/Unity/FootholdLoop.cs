using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;
using UnityEngine.SceneManagement;

namespace Foothold
{
    /// <summary>Has Unity call the worlds for as long as there are any, with no object in the scene.</summary>
    static class FootholdLoop
    {
        public static void Start()
        {
            PlayerLoopSystem loop = PlayerLoop.GetCurrentPlayerLoop();
            // After Unity's physics step, so that a platform has arrived and its riders do not lag.
            Edit(loop, typeof(FixedUpdate), systems => systems.Add(Step(FootholdScene.OnFixedStep)));
            Edit(loop, typeof(Update), systems => systems.Insert(0, Step(FootholdScene.OnFrame)));
            // After root motion, and before the cameras that follow in LateUpdate.
            Edit(loop, typeof(PreLateUpdate), systems => systems.Insert(
                Math.Max(systems.FindIndex(it => it.type == typeof(PreLateUpdate.ScriptRunBehaviourLateUpdate)), 0),
                Step(FootholdScene.BeginLag)));
            Edit(loop, typeof(EarlyUpdate), systems => systems.Insert(0, Step(FootholdScene.BeforeFrame)));
            PlayerLoop.SetPlayerLoop(loop);

            SceneManager.sceneUnloaded += FootholdScene.OnSceneUnloaded;
            TerrainCallbacks.heightmapChanged += FootholdScene.OnHeightsChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
        }

        public static void Stop()
        {
            PlayerLoopSystem loop = PlayerLoop.GetCurrentPlayerLoop();
            Type[] phases = { typeof(EarlyUpdate), typeof(FixedUpdate), typeof(Update), typeof(PreLateUpdate) };
            foreach (Type phase in phases)
                Edit(loop, phase, systems => { });
            PlayerLoop.SetPlayerLoop(loop);

            SceneManager.sceneUnloaded -= FootholdScene.OnSceneUnloaded;
            TerrainCallbacks.heightmapChanged -= FootholdScene.OnHeightsChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
        }

        static PlayerLoopSystem Step(PlayerLoopSystem.UpdateFunction call) =>
            new PlayerLoopSystem { type = typeof(FootholdLoop), updateDelegate = call };

        /// <summary>Takes Foothold's step out of a phase, then lets <paramref name="change"/> edit the rest.</summary>
        static void Edit(PlayerLoopSystem loop, Type phase, Action<List<PlayerLoopSystem>> change)
        {
            int index = Array.FindIndex(loop.subSystemList, system => system.type == phase);
            var systems = new List<PlayerLoopSystem>(loop.subSystemList[index].subSystemList);
            systems.RemoveAll(system => system.type == typeof(FootholdLoop));
            change(systems);
            loop.subSystemList[index].subSystemList = systems.ToArray();
        }

        static void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synced)
        {
            if (texture == TerrainData.HolesTextureName)
                FootholdScene.OnHolesChanged(terrain, region, synced);
        }
    }
}
