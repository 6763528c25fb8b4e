using System.Collections.Generic;
using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A horde finds its way to the player through a building with doors, stairs and a drop.</summary>
    public sealed class Horde : MonoBehaviour
    {
        const int Enemies = 60;
        const float Storey = 3;
        const float DoorWidth = 2;

        // Metres within which the player can work a door.
        const float ArmsReach = 2.5f;

        static readonly Vector3 PlayerHome = new Vector3(8, Storey + 0.01f, 9);

        readonly List<FootholdSteering> horde = new List<FootholdSteering>();
        readonly List<GameObject> doors = new List<GameObject>();
        Level level;
        FootholdNavmesh navmesh;
        FootholdCharacter player;

        void Start()
        {
            level = new Level();
            Build();
            player = level.Figure("Player", PlayerHome, Level.Yellow).AddComponent<FootholdCharacter>();
            player.gameObject.AddComponent<Player>().orbit = OrbitCamera.Round(player.transform, distance: 14);

            // In a game, add this in the editor and press its Bake button. Here it bakes while the scene plays.
            navmesh = gameObject.AddComponent<FootholdNavmesh>();
            navmesh.size = new Vector3(40, 20, 44);
            for (int i = 0; i < Enemies; i++)
            {
                var feet = new Vector3(i % 20 * 1.2f - 11.4f, 0.01f, -15 - i / 20 * 1.2f);
                GameObject enemy = level.Figure($"Enemy {i}", feet, Level.Red);
                enemy.AddComponent<FootholdCharacter>();
                var steering = enemy.AddComponent<FootholdSteering>();
                (steering.navmesh, steering.speed) = (navmesh, 3 + i % 4 * 0.2f);
                steering.Arrive(player.transform);
                horde.Add(steering);
            }
        }

        void Update()
        {
            if (Controls.ToggleRays)
                navmesh.debugDraw = !navmesh.debugDraw;
            // A door is an ordinary collider. The mesh sees it come and go.
            foreach (GameObject door in doors)
            {
                if (Controls.Use && (door.transform.position - player.transform.position).magnitude < ArmsReach)
                    door.SetActive(!door.activeInHierarchy);
            }

            Hud.ChangeSceneOnRequest("Course");
        }

        void OnGUI() => Hud.Show(
            $"Mesh: {100 * navmesh.status.Progress:F0}% baked, {navmesh.status.Polygons} polygons",
            $"Round you: {horde.FindAll(enemy => enemy.state.Status == SteeringStatus.Arrived).Count} of {Enemies}",
            "WASD: move. Space: jump. E: open or shut a door.",
            $"1: the mesh and paths, with Gizmos on: {Hud.Switch(navmesh.debugDraw)}");

        void Build()
        {
            level.Box("Ground", new Vector3(0, -0.5f, -3), new Vector3(34, 1, 34), Level.Ground);
            // A yard, three rooms, a hall with stairs, and over its far end a gallery with a room of its own.
            Wall("Front", new Vector3(-12, 0, -10), Vector3.right, 24, 4, 20);
            Wall("Inner", new Vector3(-12, 0, -3), Vector3.right, 24, 12, 20);
            Wall("Back", new Vector3(-12, 0, 12), Vector3.right, 24);
            foreach (int side in new[] { -1, 1 })
            {
                Wall($"Side {side}", new Vector3(12 * side, 0, -10), Vector3.forward, 22);
                Wall($"Partition {side}", new Vector3(4 * side, 0, -10), Vector3.forward, 7, 3.5f);
            }

            level.Stairs(new Vector3(-10.3f, 0, 0), 15, Storey / 15);
            level.Box("Gallery", new Vector3(0, Storey - 0.15f, 9), new Vector3(24.4f, 0.3f, 6), Level.Stone);
            Wall("Study", new Vector3(4, Storey, 6), Vector3.forward, 6, 3);
            Wall("Study front", new Vector3(4, Storey, 6.2f), Vector3.right, 8);
            level.Box("Crate", new Vector3(0, 0.5f, 4.5f), new Vector3(3, 1, 2), Level.Wood);
            Physics.SyncTransforms();
        }

        /// <summary>A wall from a corner, with an open door at each of these distances along it.</summary>
        void Wall(string name, Vector3 corner, Vector3 along, float length, params float[] doorways)
        {
            const float height = Storey - 0.3f;
            GameObject Piece(string part, float from, float to, Color color) => level.Box(
                $"{name} {part}", corner + along * ((from + to) / 2) + Vector3.up * (height / 2),
                Vector3.Max(along * (to - from), new Vector3(0.4f, height, 0.4f)), color);

            float start = 0;
            foreach (float middle in doorways)
            {
                Piece($"wall {start}", start, middle - DoorWidth / 2, Level.Stone);
                start = middle + DoorWidth / 2;
                doors.Add(Piece($"door {middle}", start - DoorWidth, start, Level.Wood));
                doors[doors.Count - 1].SetActive(false);
            }

            Piece($"wall {start}", start, length, Level.Stone);
        }
    }
}
