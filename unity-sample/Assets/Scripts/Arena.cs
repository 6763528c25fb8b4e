using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>Crawl and launch round a room, while a bot hunts you over the surface graph.</summary>
    public sealed class Arena : MonoBehaviour
    {
        const float Speed = 4, ThinkSeconds = 0.5f, CatchDistance = 0.75f;
        static readonly Vector3 BotStart = new Vector3(0, 0.01f, 15);

        readonly System.Random dice = new System.Random(1);
        Transform eye;
        float yaw, pitch = -8, thinkIn;
        bool wasJumping;

        public Drone Player { get; private set; }
        public Drone Bot { get; private set; }
        public FootholdSurfaceGraph Graph { get; private set; }
        public int TimesCaught { get; private set; }
        public int BotsShot { get; private set; }

        void Start()
        {
            var level = new Level();
            level.Box("Floor", new Vector3(0, -0.5f, 0), new Vector3(18, 1, 38), Level.Ground);
            level.Box("Ceiling", new Vector3(0, 9.5f, 0), new Vector3(18, 1, 38), Level.Stone);
            foreach (int side in new[] { -1, 1 })
            {
                level.Box("Wall", new Vector3(8.5f * side, 4.5f, 0), new Vector3(1, 9, 38), Level.Stone);
                level.Box("Wall", new Vector3(0, 4.5f, 18.5f * side), new Vector3(16, 9, 1), Level.Violet);
            }

            level.Cylinder("Pillar", new Vector3(-4, 4.5f, -4), 2, 9, Level.Wood);
            level.Box("Cube", new Vector3(3.5f, 4.5f, -2), new Vector3(3, 3, 3), Level.Yellow);
            level.Box("Plate", new Vector3(-4.5f, 4, 8), new Vector3(7, 0.05f, 4), Level.Green);
            level.Slope(new Vector3(4.5f, 2.6f, 10), 25, Level.Green);
            var lamp = new GameObject("Lamp").AddComponent<Light>();
            lamp.type = LightType.Directional;
            lamp.transform.rotation = Quaternion.Euler(-35, 140, 0);
            Physics.SyncTransforms();

            Player = Drone.Create(level, 0, new Vector3(0, 0.01f, -15));
            Player.Crawler.carriedInput = true;
            Bot = Drone.Create(level, 1, BotStart);
            Bot.WasHit += OnBotHit;
            Graph = new GameObject("Graph").AddComponent<FootholdSurfaceGraph>();
            Graph.transform.position = Vector3.up * 4.5f;
            (Graph.size, Graph.spacing, Graph.crawlLayers) = (new Vector3(16, 9, 36), 1.25f, Drone.LevelMask);
            eye = new GameObject("Camera").AddComponent<Camera>().transform;
        }

        void Update()
        {
            yaw += Controls.Look.x;
            pitch = Mathf.Clamp(pitch - Controls.Look.y, -85, 35);
            // The input is carried across edges, so it is given in the crawler's own axes.
            Vector2 move = Controls.Move;
            Player.Body.wishVelocity = Quaternion.Euler(0, yaw, 0) * new Vector3(move.x, 0, move.y).normalized * Speed;
            eye.rotation = Player.Model.rotation * Quaternion.Euler(pitch, yaw, 0);
            eye.position = Player.Model.position + Player.Model.up * 0.25f;

            if (Controls.Jump && !wasJumping)
                Player.Crawler.Launch(eye.forward);
            wasJumping = Controls.Jump;
            if (Controls.Crouch)
                Player.Crawler.LetGo();
            Graph.debugDraw ^= Controls.ToggleRays;
            if (Controls.PlaceField)
                Player.PlaceField(eye.forward, Graph);
            if (Controls.Snipe)
                Player.Snipe(eye.forward);
            Hunt();
            Hud.ChangeSceneOnRequest("Train");
        }

        void OnGUI() => Hud.Show(
            $"Energy: {(int)Player.Energy}. The bot is {(Player.IsKnownTo(Bot) ? "hunting you" : "searching")}.",
            $"Caught: {TimesCaught}. Bots shot: {BotsShot}. Graph: {Graph.status.Progress * 100:F0}%",
            "WASD: crawl. Space: launch. C: let go.",
            "1: graph gizmos. 2: force field. 3: sniper.");

        // The bot goes where it knows the player to be, and otherwise searches the room.
        void Hunt()
        {
            if ((Bot.Centre - Player.Centre).magnitude < CatchDistance)
            {
                TimesCaught++;
                SendBotHome();
            }

            thinkIn -= Time.deltaTime;
            if (thinkIn > 0 || Graph.status.Points == 0)
                return;
            thinkIn = ThinkSeconds;
            if (Player.IsKnownTo(Bot))
            {
                Bot.Crawler.FollowPath(Graph, Player.Centre);
            }
            else if (Bot.Crawler.state.FollowStatus != FollowStatus.Moving)
            {
                GraphPoint[] points = Graph.GetPoints();
                Bot.Crawler.FollowPath(Graph, points[dice.Next(points.Length)].Position.ToVector3());
            }
        }

        void OnBotHit()
        {
            BotsShot++;
            SendBotHome();
            Bot.PlaceField(Player.Centre - Bot.Centre, Graph);
        }

        void SendBotHome()
        {
            Bot.Crawler.StopFollowing();
            Bot.Body.Teleport(BotStart);
        }
    }
}
