using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>
    /// Child colliders that would join the proxy's rigidbody. Unity sends no trigger message without that, and names a
    /// rigidbody's object in place of its colliders'.
    /// </summary>
    static class Hitboxes
    {
        /// <summary>Null if the character or stock controller has none.</summary>
        public static string Warning(Component character)
        {
            string[] names = Under(character).Select(hitbox => $"'{hitbox.name}'").ToArray();
            return names.Length == 0 ? null
                : $"In play mode, RaycastHit.transform and Collision.gameObject give '{character.name}' in place of " +
                $"{string.Join(", ", names)}. Read their collider instead, or give each a kinematic Rigidbody.";
        }

        public static void Separate(Component character)
        {
            foreach (GameObject hitbox in Under(character))
            {
                Rigidbody body = Undo.AddComponent<Rigidbody>(hitbox);
                Undo.RecordObject(body, "Add Rigidbody");
                (body.isKinematic, body.useGravity) = (true, false);
            }
        }

        // One under another's rigidbody, or under a rigidbody that the character had anyway, is as it always was.
        static List<GameObject> Under(Component character) =>
            character.gameObject.GetComponentsInChildren<Collider>(true)
                .Where(collider => collider.gameObject != character.gameObject
                    && collider.GetComponentInParent<Rigidbody>(true) == null
                    && !(character is FootholdCharacter shaped && shaped.shape.Contains(collider)))
                .Select(collider => collider.gameObject).Distinct().ToList();
    }
}
