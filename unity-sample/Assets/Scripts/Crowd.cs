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
            for (int i = 0; i < 12; i++)
                level.Cylinder("Pillar", OnSpiral(i, 10 + 3 * i, 2), 1.5f, 4, Level.Stone);
            Physics.SyncTransforms();

            Color[] colors = { Level.Red, Level.Yellow, Level.Green, Level.Violet };
            characters = new FootholdCharacter[count];
            for (int i = 0; i < count; i++)
            {
                Color color = colors[i * colors.Length / count];
                GameObject walker = level.Figure("Walker", OnSpiral(i, Lane(i), 0.5f), color);
                characters[i] = walker.AddComponent<FootholdCharacter>();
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

            Hud.ChangeSceneOnRequest("Chase");
        }

        void FixedUpdate()
        {
            bool jump = Controls.Jump;
            for (int i = 0; i < characters.Length; i++)
            {
                Vector3 outward = characters[i].state.Position.ToVector3();
                outward.y = 0;
                float toLane = Mathf.Clamp(Lane(i) - outward.magnitude, -1.5f, 1.5f);
                outward = outward.normalized;
                characters[i].wishVelocity = Vector3.Cross(Vector3.up, outward) * 3 + outward * toLane;
                characters[i].jump = jump;
            }
        }

        void OnGUI() => Hud.Show(
            $"Characters: {characters.Length}",
            $"Frame: {Time.deltaTime * 1000:F1} ms",
            $"2: steps: {Hud.Switch(characters[0].stepMode != StepMode.Off)}",
            "Space: jump.");

        static Vector3 OnSpiral(int index, float radius, float height) =>
            Quaternion.Euler(0, index * GoldenAngle, 0) * new Vector3(radius, height, 0);

        float Lane(int index)
        {
            const float inner = InnerRadius * InnerRadius, outer = OuterRadius * OuterRadius;
            return Mathf.Sqrt(inner + (outer - inner) * index / characters.Length);
        }
    }
}
