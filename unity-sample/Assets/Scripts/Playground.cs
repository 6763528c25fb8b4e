using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>Builds the playground, and has its switches and readings.</summary>
    public sealed class Playground : MonoBehaviour
    {
        FootholdCharacter player;

        void Start()
        {
            var level = new Level();
            BuildYard(level);
            BuildClimbs(level);
            BuildMovers(level);
            BuildObstacles(level);
            Physics.SyncTransforms();

            player = level.Figure("Player", new Vector3(0, 0.01f, -4), Level.Red).AddComponent<FootholdCharacter>();
            player.pushRigidbodies = true;
            player.gameObject.AddComponent<Player>().orbit = OrbitCamera.Round(player.transform, distance: 6);
            level.Figure("Patrol", new Vector3(-3, 0.1f, -9), Level.Green).AddComponent<Patrol>();
        }

        void Update()
        {
            if (Controls.ToggleRays)
                player.drawMirroredColliders = player.drawDebugRays = !player.drawDebugRays;
            if (Controls.ToggleSteps)
                player.stepMode = player.stepMode == StepMode.Off ? StepMode.Cast : StepMode.Off;
            if (Controls.ToggleSliding)
                player.wallStopAngle = 90 - player.wallStopAngle;
            Hud.ChangeSceneOnRequest("Crowd");
        }

        void OnGUI() => Hud.Show(
            $"Floor: {(player.groundCollider != null ? player.groundCollider.name : "none")}",
            $"Wall: {((player.state.Flags & StateFlags.OnWall) != 0 ? "yes" : "no")}",
            $"Speed: {player.velocity.magnitude:F1} m/s",
            $"Mirrored: {player.footholdScene.colliderCount} colliders",
            $"1: debug rays (with Gizmos on): {Hud.Switch(player.drawDebugRays)}",
            $"2: steps: {Hud.Switch(player.stepMode != StepMode.Off)}",
            $"3: wall sliding: {Hud.Switch(player.wallStopAngle == 0)}",
            "WASD: move. Space: jump. C: crouch. Shift: run.");

        static void BuildYard(Level level)
        {
            level.Box("Floor", new Vector3(0, -0.5f, 2), new Vector3(44, 1, 40), Level.Ground);
            for (int side = -1; side <= 1; side += 2)
            {
                level.Box("Wall", new Vector3(0, 0.75f, 2 + side * 20.25f), new Vector3(45, 1.5f, 0.5f), Level.Ground);
                level.Box("Wall", new Vector3(side * 22.25f, 0.75f, 2), new Vector3(0.5f, 1.5f, 40), Level.Ground);
            }
        }

        static void BuildClimbs(Level level)
        {
            level.Box("Terrace", new Vector3(-3, 1, 9), new Vector3(16, 2, 6), Level.Stone);
            level.Stairs(new Vector3(0, 0, 2), count: 10, rise: 0.2f);
            level.Stairs(new Vector3(3.4f, 0, 3.2f), count: 7, rise: 2f / 7);
            level.Slope(new Vector3(-3.4f, 2, 6), 20, Level.Green);
            level.Slope(new Vector3(-6.4f, 2, 6), 40, Level.Green);
            level.Slope(new Vector3(-9.4f, 2, 6), 55, Level.Red);
        }

        static void BuildMovers(Level level)
        {
            level.Box("Tower", new Vector3(10.2f, 2.25f, 9), new Vector3(4, 4.5f, 4), Level.Stone);
            level.Box("Lift", new Vector3(6.6f, 0.1f, 9), new Vector3(3, 0.2f, 3), Level.Yellow)
                .AddComponent<Mover>().travel = Vector3.up * 4.3f;
            level.Cylinder(
                "Turntable", new Vector3(8.5f, 0.125f, 0), 6, 0.25f, Level.Yellow).AddComponent<Mover>().spin = 40;
        }

        static void BuildObstacles(Level level)
        {
            Vector3[] crates =
            {
                new Vector3(-4.2f, 0.4f, -3.2f), new Vector3(-5.1f, 0.4f, -3.3f), new Vector3(-4.65f, 1.2f, -3.25f),
                new Vector3(-3.2f, 0.4f, -5), new Vector3(-6, 0.4f, -5.2f),
            };
            foreach (Vector3 centre in crates)
            {
                var crate = level.Box("Crate", centre, Vector3.one * 0.8f, Level.Wood).AddComponent<Rigidbody>();
                crate.mass = 12;
                crate.interpolation = RigidbodyInterpolation.Interpolate;
            }

            level.Box("Crawl space", new Vector3(-10.5f, 1.35f, -2), new Vector3(3.6f, 0.3f, 4), Level.Violet);
            for (int side = -1; side <= 1; side += 2)
                level.Box("Crawl space", new Vector3(-10.5f + side * 1.6f, 0.6f, -2), new Vector3(
                    0.4f, 1.2f, 4), Level.Violet);

            for (int row = 0; row < 3; row++)
            {
                for (int column = 0; column < 3; column++)
                    level.Cylinder("Pillar", new Vector3(
                        14.5f + column * 2.4f + row % 2, 1.75f, 9 - row * 2.6f), 0.9f, 3.5f, Level.Stone);
            }
        }
    }
}
