using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A course along Z that takes every move, and ends on a ship under way.</summary>
    public sealed class Course : MonoBehaviour
    {
        const float Width = 6;
        const float WaterLine = -0.4f;
        const float SeaBed = -5;

        static readonly Vector3 Ripple = new Vector3(60, 0.01f, 0.08f);
        static readonly Color Ice = new Color(0.75f, 0.9f, 0.97f), Mud = new Color(0.4f, 0.3f, 0.2f);

        // From where along Z, the height to start again at after a fall, and what to do there.
        static readonly (float z, float y, string hint)[] Stages =
        {
            (-2, 0, "Space at the fence: vault."), (6, 0, "C: crouch. R: roll."), (12, 0, "Ice, and then mud."),
            (22, 0, "Space at the block: mantle."), (26, 1.7f, "Jump to hang, and again to climb."),
            (30, 4.6f, "Shift, and jump along the wall: wall run."), (48, 4, "Space in the air: a second jump."),
            (61, 4, "Q in the air: dash."), (74, 4, "Jump at the wall to slide, and again to kick off."),
            (82, 0, "The pads throw you. Jump the red one."), (96, 0, "Swim. C: dive under the boom."),
            (116, 0.1f, "Swim to the ship, and climb its net."), (128, 0, "E: grapple to the masthead."),
        };

        Level level;
        FootholdCharacter player;
        FootholdMoves moves;
        Collider masthead;
        int stage;

        void Start()
        {
            level = new Level();
            BuildLand();
            BuildWater();
            BuildShip();
            Physics.SyncTransforms();

            var hero = new GameObject("Player");
            hero.AddComponent<ThirdPersonPlayer>().Reset();
            hero.AddComponent<Mannequin>();
            (player, moves) = (hero.GetComponent<FootholdCharacter>(), hero.GetComponent<FootholdMoves>());
        }

        void Update()
        {
            Vector3 feet = player.transform.position;
            if (player.isGrounded && stage + 1 < Stages.Length && feet.z > Stages[stage + 1].z)
                stage++;
            if (feet.y < 2 * SeaBed)
            {
                // There is nowhere fixed to stand in the last stage.
                stage = Mathf.Min(stage, Stages.Length - 2);
                player.Teleport(new Vector3(0, Stages[stage].y + 0.01f, Stages[stage].z));
            }

            if (Controls.Use && stage == Stages.Length - 1)
                player.MoveTo(masthead.transform.position + new Vector3(0, 1, -0.5f), duration: 0.8f, on: masthead);
            if (Controls.ToggleRays)
                player.drawDebugRays = !player.drawDebugRays;
            if (Controls.ToggleSteps)
                moves.airControl = moves.airControl == AirControl.Steer ? AirControl.Quake : AirControl.Steer;
            Hud.ChangeSceneOnRequest("Playground");
        }

        void OnGUI() => Hud.Show(
            Stages[stage].hint,
            $"Mode: {player.mode}",
            $"1: probes, with Gizmos on: {Hud.Switch(player.drawDebugRays)}",
            $"2: air control: {moves.airControl}");

        void BuildLand()
        {
            Block("Start", -4, 13, -1, 0, Level.Ground);
            Block("Fence", 4, 4.3f, 0, 1, Level.Wood);
            Block("Tunnel", 8, 11, 1.35f, 4, Level.Stone);
            Mark(Block("Ice", 13, 17, -1, 0, Ice)).grip = 0.1f;
            Mark(Block("Mud", 17, 20, -1, 0, Mud)).speedScale = 0.4f;
            Block("Yard", 20, 24, -1, 0, Level.Ground);
            Block("Block", 24, 29, -1, 1.7f, Level.Blue);
            Block("Cliff", 29, 36, -1, 4.6f, Level.Stone);
            level.Box("Running wall", new Vector3(1.75f, 5.5f, 41), new Vector3(0.5f, 7, 14), Level.Violet);
            Block("First pier", 46, 52, -1, 4, Level.Ground);
            Block("Second pier", 59, 65, -1, 4, Level.Ground);
            Block("Third pier", 72, 77, -1, 4, Level.Ground);
            Block("Sliding wall", 80, 80.5f, 2.1f, 10, Level.Violet);
            Block("Shore", 77, 97, -1, 0, Level.Ground);
            Throw(Block("Launch pad", 84, 85, 0, 0.1f, Level.Yellow), new Vector3(0, 7, 0), fade: 0);
            Throw(Block("Bumper", 94, 94.5f, 0, 0.1f, Level.Red), new Vector3(0, 2, -12), fade: 0.6f);
        }

        void BuildWater()
        {
            GameObject beach = Block("Beach", 0, 8, 0, 0.4f, Level.Yellow);
            beach.transform.rotation = Quaternion.Euler(20, 0, 0);
            beach.transform.position = new Vector3(0, 0, 97) + beach.transform.rotation * new Vector3(0, -0.2f, 4);
            Mark(Block("Boom", 108, 108.4f, -1.4f, 2.5f, Level.Wood)).neverGrab = true;
            Block("Quay", 114, 119, SeaBed, 0.1f, Level.Stone);
            level.Box("Sea bed", new Vector3(0, SeaBed - 0.5f, 122), new Vector3(60, 1, 50), Level.Blue);
            Flood("Channel", 97, 116).velocity = Vector3.forward * 0.5f;
            Flood("Sea", 116, 147);
        }

        void BuildShip()
        {
            Transform ship = new GameObject("Ship").transform;
            ship.position = new Vector3(-3, 2, 132);
            GameObject Part(string name, Vector3 centre, Vector3 size, Color color)
            {
                GameObject part = level.Box(name, centre, size, color);
                part.transform.SetParent(ship, false);
                return part;
            }

            Part("Hull", new Vector3(0, -2.2f, 0), new Vector3(28, 4.4f, 12), Level.Wood);
            Mark(Part("Net", new Vector3(0, -2.2f, -6.05f), new Vector3(22, 4.4f, 0.1f), Level.Green)).ladder = true;
            Part("Rail", new Vector3(0, 0.5f, -3), new Vector3(22, 1, 0.3f), Level.Stone);
            Part("Deckhouse", new Vector3(0, 0.85f, 2), new Vector3(22, 1.7f, 4), Level.Red);
            Part("Mast", new Vector3(0, 3, 5), new Vector3(0.4f, 6, 0.4f), Level.Wood);
            masthead = Part("Masthead", new Vector3(0, 6.1f, 5), new Vector3(3, 0.2f, 1.6f), Level.Yellow)
                .GetComponent<Collider>();
            ship.gameObject.AddComponent<Mover>().travel = Vector3.right * 6;
        }

        GameObject Block(string name, float near, float far, float bottom, float top, Color color, float width = Width) =>
            level.Box(
                name, new Vector3(0, bottom + top, near + far) / 2, new Vector3(width, top - bottom, far - near), color);

        FootholdSurface Flood(string name, float near, float far)
        {
            GameObject volume = Block(name, near, far, SeaBed, WaterLine, Level.Blue, width: 60);
            // Ripples stand for it, since an opaque surface would hide a diver.
            Destroy(volume.GetComponent<Renderer>());
            for (float z = near + 0.5f; z < far; z += 0.5f)
                Primitives.Show(PrimitiveType.Cube, transform, new Vector3(0, WaterLine, z), Ripple, Ice);
            volume.GetComponent<Collider>().isTrigger = true;
            FootholdSurface surface = Mark(volume);
            surface.water = true;
            return surface;
        }

        static FootholdSurface Mark(GameObject solid) => solid.AddComponent<FootholdSurface>();

        static void Throw(GameObject plate, Vector3 velocity, float fade)
        {
            plate.GetComponent<Collider>().isTrigger = true;
            Pad pad = plate.AddComponent<Pad>();
            (pad.velocity, pad.fade) = (velocity, fade);
        }
    }
}
