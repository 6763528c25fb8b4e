using Foothold;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A train that shuttles along Z: an ordinary kinematic rigidbody, with the playground's player.</summary>
    public sealed class Train : MonoBehaviour
    {
        const float Speed = 30;
        const float Acceleration = 6;
        const float DeckHeight = 1.2f;

        // Metres from the middle of the line at which it brakes, to go back.
        const float Turn = 400;

        Rigidbody body;
        Collider lastCar;
        FootholdCharacter player;
        float velocity = Speed;
        float heading = 1;

        void Start()
        {
            var level = new Level();
            BuildLine(level);
            BuildTrain(level);
            Physics.SyncTransforms();

            player = level.Figure("Player", Vector3.zero, Level.Red).AddComponent<FootholdCharacter>();
            player.gameObject.AddComponent<Player>().orbit = OrbitCamera.Round(player.transform, distance: 8);
            Board();
        }

        void FixedUpdate()
        {
            if (body.position.z * heading > Turn)
                heading = -heading;
            float most = Acceleration * Time.deltaTime;
            velocity += Mathf.Clamp(heading * Speed - velocity, -most, most);
            body.MovePosition(body.position + Vector3.forward * (velocity * Time.deltaTime));
        }

        void Update()
        {
            if (player.isGrounded && player.transform.position.y < DeckHeight / 2)
                Board();
            Hud.ChangeSceneOnRequest("Gate");
        }

        void OnGUI() => Hud.Show(
            $"Train: {Mathf.Abs(velocity):F1} m/s",
            $"Floor: {(player.groundCollider != null ? player.groundCollider.name : "none")}",
            "WASD: move. Space: jump. Shift: run.");

        void Board() => player.TeleportInto(lastCar.transform.position + Vector3.up, lastCar);

        static void BuildLine(Level level)
        {
            level.Box("Ground", new Vector3(0, -0.5f, 0), new Vector3(80, 1, 1200), Level.Green);
            level.Box("Track", new Vector3(0, 0.05f, 0), new Vector3(2.4f, 0.1f, 1200), Level.Ground);
            for (int z = -540; z <= 540; z += 20)
            {
                for (int x = -5; x <= 5; x += 10)
                    level.Box($"Post {x} {z}", new Vector3(x, 2.5f, z), new Vector3(0.4f, 5, 0.4f), Level.Stone);
            }
        }

        void BuildTrain(Level level)
        {
            var cars = new GameObject("Cars");
            cars.transform.position = new Vector3(0, DeckHeight, -300);
            Collider Part(string name, float x, float y, float z, Vector3 size, Color color)
            {
                GameObject part = level.Box(name, new Vector3(x, y, z), size, color);
                part.transform.SetParent(cars.transform, false);
                return part.GetComponent<Collider>();
            }

            for (int car = 3; car >= 1; car--)
                lastCar = Part($"Car {car}", 0, -0.5f, 16 * (car - 1), new Vector3(4, 1, 14), Level.Yellow);
            Part("Crate 1", -1, 0.4f, 17, new Vector3(1.6f, 0.8f, 1.6f), Level.Wood);
            Part("Crate 2", 1, 0.4f, 20, new Vector3(1.6f, 0.8f, 1.6f), Level.Wood);
            Part("Tender", 0, 0.5f, 30, new Vector3(3.6f, 1, 4), Level.Blue);
            Part("Engine", 0, 1, 35.5f, new Vector3(3.6f, 2, 7), Level.Red);
            body = cars.AddComponent<Rigidbody>();
            body.isKinematic = true;
            body.interpolation = RigidbodyInterpolation.Interpolate;
        }
    }
}
