using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>
    /// What one CharacterController's replacement needs: its settings, and the fields that point to it.
    /// </summary>
    sealed class Conversion
    {
        readonly Place owner;
        readonly Action<FootholdController> copySettings;
        readonly List<(Place script, string path)> fields = new List<(Place, string)>();
        readonly List<string> obstacles = new List<string>();

        Conversion(CharacterController old)
        {
            owner = new Place(old);
            var capsule = (old.center, old.radius, old.height, old.skinWidth);
            var motion = (old.slopeLimit, old.stepOffset, old.minMoveDistance, old.enabled);
            var layers = (old.includeLayers, old.excludeLayers, old.layerOverridePriority);
            copySettings = controller =>
            {
                (controller.center, controller.radius, controller.height, controller.skinWidth) = capsule;
                (controller.slopeLimit, controller.stepOffset, controller.minMoveDistance, controller.enabled) = motion;
                (controller.includeLayers, controller.excludeLayers, controller.layerOverridePriority) = layers;
            };

            foreach (MonoBehaviour script in old.GetComponents<MonoBehaviour>().Where(script => script != null))
            {
                IEnumerable<Type> required = script.GetType().GetCustomAttributes(typeof(RequireComponent), true)
                    .Cast<RequireComponent>()
                    .SelectMany(require => new[] { require.m_Type0, require.m_Type1, require.m_Type2 });
                foreach (Type type in required.Intersect(new[] { typeof(CharacterController), typeof(Collider) }))
                    obstacles.Add($"{script.GetType().Name} requires a {type.Name}");
            }
        }

        public static List<Conversion> Plan(IReadOnlyList<GameObject> roots)
        {
            List<CharacterController> controllers = ProjectAssets.Components<CharacterController>(roots);
            Dictionary<Component, Conversion> plan = controllers.ToDictionary(
                old => (Component)old, old => new Conversion(old));
            if (plan.Count > 0)
            {
                foreach (MonoBehaviour script in ProjectAssets.Components<MonoBehaviour>(roots))
                    NoteFields(script, plan);
            }

            return controllers.ConvertAll(old => plan[old]);
        }

        /// <summary>Logs what would break if the old component went. Returns whether there is anything.</summary>
        public bool ReportObstacles()
        {
            foreach (string obstacle in obstacles)
                Debug.LogError($"Foothold cannot convert '{Names.Path(owner.gameObject.transform)}': {obstacle}.",
                    owner.gameObject);
            return obstacles.Count > 0;
        }

        /// <param name="locate">Finds the GameObject to change: a prefab is edited in a copy.</param>
        public void Apply(Func<Place, GameObject> locate)
        {
            // An instance of a converted prefab already has the new component, and only needs its overrides again.
            GameObject target = locate(owner);
            if (!target.TryGetComponent(out FootholdController controller))
                controller = Undo.AddComponent<FootholdController>(target);
            Undo.RecordObject(controller, "Convert CharacterController");
            copySettings(controller);
            PrefabUtility.RecordPrefabInstancePropertyModifications(controller);

            foreach ((Place script, string path) in fields)
            {
                using var serialized = new SerializedObject(script.ComponentOn(locate(script)));
                serialized.FindProperty(path).objectReferenceValue = controller;
                serialized.ApplyModifiedProperties();
            }

            if (target.TryGetComponent(out CharacterController old))
                Undo.DestroyObjectImmediate(old);
        }

        static void NoteFields(MonoBehaviour script, Dictionary<Component, Conversion> plan)
        {
            using var serialized = new SerializedObject(script);
            SerializedProperty field = serialized.GetIterator();
            while (field.NextVisible(true))
            {
                if (field.propertyType != SerializedPropertyType.ObjectReference)
                    continue;
                string name = $"{script.GetType().Name}.{field.propertyPath} on '{Names.Path(script.transform)}'";
                var target = field.objectReferenceValue as Component;
                // Unity empties a field whose type was renamed. It likely held the controller on or above its object.
                if (target == null && IsOfType(field, nameof(FootholdController)))
                {
                    target = script.GetComponentInParent<CharacterController>(true);
                    Debug.LogWarning(
                        target == null
                            ? $"Foothold: {name} is empty. If it held a CharacterController, assign it again."
                            : $"Foothold: {name} is empty, and gets the one on '{Names.Path(target.transform)}'.",
                        script);
                }

                if (target == null || !plan.TryGetValue(target, out Conversion conversion))
                    continue;
                if (IsOfType(field, nameof(CharacterController)) || IsOfType(field, nameof(Collider)))
                    conversion.obstacles.Add($"{name} points to it and cannot hold a FootholdController");
                else
                    conversion.fields.Add((new Place(script), field.propertyPath));
            }
        }

        static bool IsOfType(SerializedProperty field, string type) => field.type.Replace("$", "") == $"PPtr<{type}>";

        /// <summary>Where a component is, in a form that outlasts the reimport of its prefab.</summary>
        public sealed class Place
        {
            public readonly GameObject gameObject;
            readonly Stack<int> siblingIndices = new Stack<int>();
            readonly Type type;
            readonly int amongItsType;

            public Place(Component component)
            {
                gameObject = component.gameObject;
                type = component.GetType();
                amongItsType = Array.IndexOf(gameObject.GetComponents(type), component);
                for (Transform step = component.transform; step.parent != null; step = step.parent)
                    siblingIndices.Push(step.GetSiblingIndex());
            }

            public GameObject Within(GameObject root) =>
                siblingIndices.Aggregate(root.transform, (parent, index) => parent.GetChild(index)).gameObject;

            public Component ComponentOn(GameObject located) => located.GetComponents(type)[amongItsType];
        }
    }
}
