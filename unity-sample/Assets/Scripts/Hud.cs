using UnityEngine;
using UnityEngine.SceneManagement;

namespace FootholdSample
{
    /// <summary>What the scenes share: the panel of readings, and the key that changes scene.</summary>
    public static class Hud
    {
        public static void Show(params string[] lines)
        {
            float height = 16 * (lines.Length + 1);
            GUI.Box(new Rect(10, 10, 330, height + 16), "");
            GUI.Label(new Rect(20, 16, 320, height + 10), string.Join(
                "\n", lines) + "\nRight mouse button: look. Tab: next scene.");
        }

        public static string Switch(bool isOn) => isOn ? "on" : "off";

        public static void ChangeSceneOnRequest(string next)
        {
            if (Controls.NextScene)
                SceneManager.LoadScene(next);
        }
    }
}
