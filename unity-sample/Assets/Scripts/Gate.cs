using Foothold;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A long beast with a rider on its back, and a gate that it fits through only lengthwise.</summary>
    public sealed class Gate : MonoBehaviour
    {
        const float Speed = 4;
        const float TurnSpeed = 120;
        const float GateWidth = 2;
        const float BackHeight = 1.4f;

        FootholdCharacter mount;
        FootholdCharacter rider;
        OrbitCamera orbit;

        void Start()
        {
            var level = new Level();
            level.Box("Ground", new Vector3(0, -0.5f, 0), new Vector3(80, 1, 80), Level.Green);
            var wall = new Vector3(20, 4, 1);
            for (int side = -1; side <= 1; side += 2)
                level.Box($"Wall {side}", new Vector3(side * (GateWidth + wall.x) / 2, 2, 8), wall, Level.Stone);
            level.Box("Lintel", new Vector3(0, 4.25f, 8), new Vector3(GateWidth + 2, 0.5f, 1), Level.Wood);

            mount = BuildMount(level);
            rider = level.Figure("Rider", new Vector3(0, BackHeight + 0.05f, -0.5f), Level.Red)
                .AddComponent<FootholdCharacter>();
            orbit = OrbitCamera.Round(rider.transform, distance: 9);
            Physics.SyncTransforms();
        }

        void Update()
        {
            Vector3 stick = Vector3.ClampMagnitude(new Vector3(Controls.Move.x, 0, Controls.Move.y), 1);
            mount.wishVelocity = Quaternion.Euler(0, orbit.Yaw, 0) * stick * Speed;
            mount.turnSpeed = Controls.Run ? 0 : TurnSpeed;
            mount.jump = Controls.Jump;
            if (mount.transform.position.y < -20)
                mount.Teleport(Vector3.zero);
            if (rider.isGrounded && rider.groundCollider != mount.proxy)
                rider.Teleport(mount.transform.position + Vector3.up * (BackHeight + 0.05f));
            Hud.ChangeSceneOnRequest("Horde");
        }

        void OnGUI() => Hud.Show(
            $"Held back by: {mount.blockedBy}",
            "WASD: ride. Space: jump. Shift: sidestep.");

        // The boxes that are drawn are the shape too.
        static FootholdCharacter BuildMount(Level level)
        {
            var beast = new GameObject("Mount");
            Collider Part(string name, float y, float z, Vector3 size, Color color)
            {
                GameObject part = level.Box(name, new Vector3(0, y, z), size, color);
                part.transform.SetParent(beast.transform, false);
                return part.GetComponent<Collider>();
            }

            var legs = new Vector3(1, 0.6f, 0.4f);
            var character = beast.AddComponent<FootholdCharacter>();
            character.carryRiders = true;
            character.SetShape(
                Part("Body", BackHeight - 0.4f, 0, new Vector3(1.2f, 0.8f, 4), Level.Wood),
                Part("Head", BackHeight + 0.2f, 2.2f, new Vector3(0.6f, 0.6f, 1), Level.Yellow),
                Part("Forelegs", 0.3f, 1.4f, legs, Level.Wood),
                Part("Hind legs", 0.3f, -1.4f, legs, Level.Wood));
            return character;
        }
    }
}
