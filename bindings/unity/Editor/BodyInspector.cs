using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    [CustomEditor(typeof(FootholdBody), true), CanEditMultipleObjects]
    sealed class BodyInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            foreach (Object body in targets)
            {
                if (body is FootholdController controller && Doorways.Note(controller) is string note)
                {
                    EditorGUILayout.HelpBox(note, MessageType.Info);
                    if (GUILayout.Button(Doorways.Remedy))
                        Doorways.Thin(controller);
                }

                if (!(Hitboxes.Warning((Component)body) is string warning))
                    continue;
                EditorGUILayout.HelpBox(warning, MessageType.Warning);
                if (GUILayout.Button("Add kinematic Rigidbodies"))
                    Hitboxes.Separate((Component)body);
            }
        }
    }
}
