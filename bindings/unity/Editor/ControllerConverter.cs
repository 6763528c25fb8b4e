using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>The menu items that replace CharacterControllers with FootholdControllers.</summary>
    static class ControllerConverter
    {
        [MenuItem("Tools/Foothold/Preview Conversion")]
        static void PreviewAll() => Preview(null);

        [MenuItem("Tools/Foothold/Convert CharacterControllers")]
        static void ConvertAll() => Convert(null);

        [MenuItem("Tools/Foothold/Convert Selected CharacterControllers")]
        static void ConvertSelected() => Convert(Selection.objects);

        static Survey Preview(Object[] selection)
        {
            if (Application.isPlaying || PrefabStageUtility.GetCurrentPrefabStage() != null)
            {
                Debug.LogError("Foothold: leave play mode and prefab mode before converting.");
                return null;
            }

            var survey = new Survey(selection);
            survey.Conversions.ForEach(conversion => conversion.LogPreview());
            survey.Warnings.ForEach(warning => Debug.LogWarning($"Foothold: {warning}"));
            Debug.Log($"Foothold: CharacterControllers found: {survey.Conversions.Count}.");
            return survey;
        }

        static void Convert(Object[] selection)
        {
            if (!(Preview(selection) is Survey survey))
                return;
            List<Conversion> chosen = Ask(survey, StockUses.List());
            try
            {
                Conversion.Apply(chosen);
            }
            catch (IOException error)
            {
                Debug.LogError($"Foothold stopped part of the way: {error.Message}. Restore the files in the preview.");
                return;
            }

            Debug.Log($"Foothold: controllers converted: {chosen.Count} of {survey.Conversions.Count}.");
            // Their prefabs are saved, so a scene that is not would lose its overrides.
            if (chosen.Count > 0)
                EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo();
        }

        static List<Conversion> Ask(Survey survey, int classesLeft)
        {
            List<Conversion> possible = survey.Conversions.FindAll(conversion => conversion.Obstacles.Count == 0);
            List<Conversion> safe = possible.FindAll(conversion => conversion.Doubts.Count == 0);
            var none = new List<Conversion>();
            if (possible.Count == 0)
                return none;

            string question =
                $"Ready to convert: {safe.Count}\n" +
                $"Near scripts that use CharacterController: {possible.Count - safe.Count}\n" +
                $"Cannot be converted: {survey.Conversions.Count - possible.Count}\n" +
                $"Classes anywhere that still use CharacterController, and will not find these: {classesLeft}\n" +
                $"Other warnings: {survey.Warnings.Count + possible.Sum(it => it.Warnings.Distinct().Count())}\n\n" +
                "The console lists each change and warning. Cancel to read it. " +
                "Prefabs and closed scenes are saved at once, with no undo.";
            string convert = $"Convert {safe.Count}";
            if (safe.Count == possible.Count)
                return EditorUtility.DisplayDialog("Foothold", question, convert, "Cancel") ? safe : none;
            string force = $"Convert {possible.Count}, despite the scripts";
            return new[] { safe, none, possible }[
                EditorUtility.DisplayDialogComplex("Foothold", question, convert, "Cancel", force)];
        }
    }
}
