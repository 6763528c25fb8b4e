using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>The player runs among obstacles from a seeker that speeds up until it catches them.</summary>
    public sealed class Chase : MonoBehaviour
    {
        const float RunSpeed = 6;
        const float HalfWidth = 17;
        const float HalfDepth = 10;

        static readonly Vector3 PlayerHome = new Vector3(-14, 0.01f, -7);
        static readonly Vector3 SeekerHome = new Vector3(14, 0.01f, 7);

        // X, Z and diameter.
        static readonly Vector3[] Pillars =
        {
            new Vector3(0, 0, 3), new Vector3(-12, 5, 2), new Vector3(12, -5, 2), new Vector3(-6, -6, 1.4f),
            new Vector3(6, 6, 1.4f), new Vector3(-9, -2, 1), new Vector3(9, 2, 1), new Vector3(-3.5f, -3.5f, 1),
            new Vector3(3.5f, 3.5f, 1),
        };

        // X, Z, length and degrees.
        static readonly (float x, float z, float length, float degrees)[] Walls =
        {
            (-5, 4, 6, 20), (5, -4, 6, 20), (0, 5.4f, 3, 90), (0, -5.4f, 3, 90), (-13, -1, 3, 60), (13, 1, 3, 60),
        };

        FootholdCharacter player;
        FootholdSteering feelers;
        FootholdCharacter seekerBody;
        FootholdSteering seeker;
        float seconds;
        bool isCaught;

        void Start()
        {
            var level = new Level();
            Build(level);
            player = level.Figure("Player", PlayerHome, Level.Yellow).AddComponent<FootholdCharacter>();
            feelers = player.gameObject.AddComponent<FootholdSteering>();
            seekerBody = level.Figure("Seeker", SeekerHome, Level.Red).AddComponent<FootholdCharacter>();
            seeker = seekerBody.gameObject.AddComponent<FootholdSteering>();
            (seeker.speed, seeker.speedGain) = (3, 0.25f);

            Transform view = new GameObject("Camera").AddComponent<Camera>().transform;
            view.position = new Vector3(0, 24, -4.6f);
            view.rotation = Quaternion.Euler(80, 0, 0);
            Restart();
        }

        void Update()
        {
            if (Controls.ToggleRays)
                player.drawDebugRays = seekerBody.drawDebugRays = !player.drawDebugRays;
            if (Controls.ToggleSteps)
                feelers.feelers.mode = (FeelerMode)(((int)feelers.feelers.mode + 1) % 3);
            if (Controls.ToggleSliding)
                seeker.avoidMode = (AvoidMode)(((int)seeker.avoidMode + 1) % 3);
            if (isCaught && Controls.Jump)
                Restart();

            Vector3 stick = Vector3.ClampMagnitude(new Vector3(Controls.Move.x, 0, Controls.Move.y), 1);
            player.wishVelocity = isCaught ? Vector3.zero : stick * RunSpeed;
            Hud.ChangeSceneOnRequest("Assist");
        }

        void FixedUpdate()
        {
            if (isCaught)
                return;
            seconds += Time.fixedDeltaTime;
            isCaught = seeker.state.Status == SteeringStatus.Arrived;
            if (isCaught)
                seeker.Stop();
        }

        void OnGUI()
        {
            var corner = new Rect(Screen.width - 130, 10, 120, 26);
            GUI.Box(corner, $"Collisions: {seeker.state.Collisions}");
            Hud.Show(
                isCaught ? $"Caught after {seconds:F1} s. Space: again." : $"Time: {seconds:F1} s",
                $"Seeker: {seekerBody.velocity.magnitude:F1} m/s",
                $"1: probes, with Gizmos on: {Hud.Switch(player.drawDebugRays)}",
                $"2: your feelers: {feelers.feelers.mode}",
                $"3: its avoidance: {seeker.avoidMode}");
        }

        void Restart()
        {
            (seconds, isCaught) = (0, false);
            player.Teleport(PlayerHome);
            seekerBody.Teleport(SeekerHome);
            // Steering starts afresh when it is enabled: no speed gained, and no collisions.
            seeker.enabled = false;
            seeker.enabled = true;
            seeker.Seek(player);
        }

        static void Build(Level level)
        {
            level.Box("Floor", Vector3.down / 2, new Vector3(2 * HalfWidth, 1, 2 * HalfDepth), Level.Ground);
            foreach (int side in new[] { -1, 1 })
            {
                Vector3 end = new Vector3(side * HalfWidth, 1, 0), edge = new Vector3(0, 1, side * HalfDepth);
                level.Box("Fence", end, new Vector3(0.5f, 2, 2 * HalfDepth), Level.Stone);
                level.Box("Fence", edge, new Vector3(2 * HalfWidth, 2, 0.5f), Level.Stone);
            }

            foreach (Vector3 pillar in Pillars)
                level.Cylinder("Pillar", new Vector3(pillar.x, 1, pillar.y), pillar.z, 2, Level.Blue);
            foreach ((float x, float z, float length, float degrees) in Walls)
            {
                GameObject wall = level.Box("Wall", new Vector3(x, 1, z), new Vector3(length, 2, 0.6f), Level.Green);
                wall.transform.rotation = Quaternion.Euler(0, degrees, 0);
            }

            Physics.SyncTransforms();
        }
    }
}
