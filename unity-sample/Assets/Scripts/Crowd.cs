using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>Characters that circle over steps, round pillars and against each other, in one batch tick.</summary>
    public sealed class Crowd : MonoBehaviour
    {
        const float InnerRadius = 7;
        const float OuterRadius = 44;

        // Degrees: spreads points evenly over a disc.
        const float GoldenAngle = 137.5078f;

        [Min(1), Tooltip("How many characters there are.")]
        public int count = 2000;

        FootholdCharacter[] characters;

        void Start()
        {
            var level = new Level();
            level.Box("Floor", Vector3.down / 2, new Vector3(100, 1, 100), Level.Ground);
            level.Box("Step", Vector3.up * 0.1f, new Vector3(100, 0.2f, 6), Level.Blue);
            level.Box("Step", Vector3.up * 0.2f, new Vector3(100, 0.4f, 3), Level.Blue);
            for (int pillar = 0; pillar < 12; pillar++)
                level.Cylinder("Pillar", Quaternion.Euler(0, pillar * GoldenAngle, 0) * new Vector3(10 + 3 * pillar, 2, 0), 1.5f, 4, Level.Stone);
            Physics.SyncTransforms();

            Color[] colors = { Level.Red, Level.Yellow, Level.Green, Level.Violet };
            characters = new FootholdCharacter[count];
            for (int i = 0; i < count; i++)
            {
                Vector3 feet = Quaternion.Euler(0, i * GoldenAngle, 0) * new Vector3(Lane(i), 0.5f, 0);
                characters[i] = level.Figure("Walker", feet, colors[i * colors.Length / count]).AddComponent<FootholdCharacter>();
            }

            OrbitCamera.Round(transform, distance: 60);
        }

        void Update()
        {
            if (Controls.ToggleSteps)
            {
                foreach (FootholdCharacter character in characters)
                    character.stepMode = character.stepMode == StepMode.Off ? StepMode.Cast : StepMode.Off;
            }

            Hud.ChangeSceneOnRequest("Playground");
        }

        void FixedUpdate()
        {
            bool jump = Controls.Jump;
            for (int i = 0; i < characters.Length; i++)
            {
                Vector3 outward = characters[i].state.Position.ToVector3();
                outward.y = 0;
                float toLane = Mathf.Clamp(Lane(i) - outward.magnitude, -1.5f, 1.5f);
                characters[i].wishVelocity = Vector3.Cross(Vector3.up, outward.normalized) * 3 + outward.normalized * toLane;
                characters[i].jump = jump;
            }
        }

        void OnGUI() => Hud.Show(
            $"Characters: {characters.Length}",
            $"Frame: {Time.deltaTime * 1000:F1} ms",
            $"2: steps: {Hud.Switch(characters[0].stepMode != StepMode.Off)}",
            "Space: jump.");

        float Lane(int index) =>
            Mathf.Sqrt(InnerRadius * InnerRadius + (OuterRadius * OuterRadius - InnerRadius * InnerRadius) * index / characters.Length);
    }
}
