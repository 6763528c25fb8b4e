using System;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>
    /// The stock controller squeezes its skin through a gap and adds it to a step. Foothold does neither, so with a
    /// thick skin it is stopped in a level that was built for that one.
    /// </summary>
    static class Doorways
    {
        public const string Remedy = "Thin the skin";

        // Metres.
        const float ThinSkin = 0.005f;

        /// <summary>Null if its skin is thin.</summary>
        public static string Note(CharacterController it) =>
            Note(it.transform, it.radius, it.height, it.skinWidth, it.stepOffset);

        public static string Note(FootholdController it) =>
            Note(it.transform, it.radius, it.height, it.skinWidth, it.stepOffset);

        /// <summary>The capsule is lowered by as much, so the transform stands as high as before.</summary>
        public static void Thin(FootholdController controller)
        {
            float taken = controller.skinWidth - ThinSkin, scale = controller.transform.lossyScale.y;
            Undo.RecordObject(controller, Remedy);
            (controller.skinWidth, controller.stepOffset) = (ThinSkin, controller.stepOffset + taken);
            controller.center += Vector3.down * (scale == 0 ? 0 : taken / scale);
            PrefabUtility.RecordPrefabInstancePropertyModifications(controller);
        }

        static string Note(Transform transform, float radius, float height, float skin, float step)
        {
            if (skin <= ThinSkin)
                return null;
            Vector3 scale = transform.lossyScale;
            float wide = 2 * radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            float tall = Mathf.Max(height * Mathf.Abs(scale.y), wide), skins = Mathf.Min(2 * skin, wide);
            static string M(float metres) => FormattableString.Invariant($"{metres:0.###}");
            return $"With its skin it needs a doorway of {M(wide + skins)} by {M(tall + skins)} m, and climbs " +
                $"{M(step)} m. A CharacterController passes any over {M(wide)} by {M(tall)} m, and climbs " +
                $"{M(step + skin)} m.";
        }
    }
}
