using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A Rigidbody that is pushed past a post, through doors and up stairs, with and without help.</summary>
    public sealed class Assist : MonoBehaviour
    {
        const float Speed = 4.5f;
        const float Acceleration = 40;
        const float StepHeight = 0.35f;

        static readonly Vector3 Home = new Vector3(0, 0.01f, 0);

        Rigidbody body;
        FootholdRigidbodyAssist assist;
        OrbitCamera orbit;

        void Start()
        {
            var level = new Level();
            Build(level);
            GameObject player = level.Figure("Player", Home, Level.Yellow);
            var capsule = player.AddComponent<CapsuleCollider>();
            (capsule.radius, capsule.height, capsule.center) = (0.3f, 1.8f, Vector3.up * 0.9f);
            body = player.AddComponent<Rigidbody>();
            (body.mass, body.freezeRotation, body.interpolation) = (70, true, RigidbodyInterpolation.Interpolate);
            assist = player.AddComponent<FootholdRigidbodyAssist>();
            assist.stepHeight = StepHeight;
            orbit = OrbitCamera.Round(player.transform, distance: 8);
        }

        void Update()
        {
            if (Controls.ToggleSteps)
                assist.stepHeight = StepHeight - assist.stepHeight;
            if (Controls.ToggleSliding)
                assist.feelers.mode = (FeelerMode)(((int)assist.feelers.mode + 1) % 3);
            Hud.ChangeSceneOnRequest("Arena");
        }

        void FixedUpdate()
        {
            if (Controls.Jump || body.position.y < -20)
                body.position = Home;
            Vector3 stick = Vector3.ClampMagnitude(new Vector3(Controls.Move.x, 0, Controls.Move.y), 1);
            Vector3 wish = assist.Assist(Quaternion.Euler(0, orbit.Yaw, 0) * stick * Speed);
            Vector3 shortfall = wish - body.GetPointVelocity(body.worldCenterOfMass);
            shortfall.y = 0;
            Vector3 change = Vector3.ClampMagnitude(shortfall, Acceleration * Time.fixedDeltaTime);
            body.AddForce(change * body.mass, ForceMode.Impulse);
        }

        void OnGUI() => Hud.Show(
            "A Rigidbody that Unity simulates. Just hold W.",
            $"2: step lift: {Hud.Switch(assist.stepHeight > 0)}",
            $"3: feelers: {assist.feelers.mode}",
            "Space: back to the start.");

        static void Build(Level level)
        {
            level.Box("Floor", new Vector3(0, -0.5f, 10), new Vector3(24, 1, 36), Level.Ground);
            level.Box("Post", new Vector3(0.1f, 1.25f, 3), new Vector3(0.6f, 2.5f, 0.6f), Level.Red);
            var wall = new Vector3(4, 2.5f, 0.3f);
            foreach ((float middle, float z) in new[] { (-0.2f, 7f), (0.4f, 11) })
            {
                foreach (int side in new[] { -1, 1 })
                    level.Box("Wall", new Vector3(middle + side * 2.55f, 1.25f, z), wall, Level.Stone);
            }

            level.Stairs(new Vector3(0, 0, 14.4f), count: 5, rise: 0.3f);
            level.Box("Terrace", new Vector3(0, 0.75f, 19.4f), new Vector3(8, 1.5f, 6), Level.Green);
            level.Box("Parapet", new Vector3(0, 1.75f, 22.6f), new Vector3(8, 3.5f, 0.4f), Level.Stone);
            Physics.SyncTransforms();
        }
    }
}
