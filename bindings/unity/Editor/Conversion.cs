using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foothold.Editor
{
    /// <summary>
    /// The replacement of one CharacterController, of the copies that variants and instances inherit from it, and of
    /// the references to any of them. It is made whole or not at all.
    /// </summary>
    sealed class Conversion
    {
        /// <summary>What would certainly break, or could not be saved.</summary>
        public readonly List<string> Obstacles = new List<string>();

        /// <summary>Scripts near it whose code uses the stock controller, and may or may not do without.</summary>
        public readonly List<string> Doubts = new List<string>();

        /// <summary>What will behave differently.</summary>
        public readonly List<string> Warnings = new List<string>();

        readonly Place origin;
        readonly List<Step> steps = new List<Step>();

        public Conversion(CharacterController original) => origin = new Place(original);

        public bool IsSelected { get; set; }

        /// <summary>The scenes, prefabs and assets that it changes.</summary>
        public IEnumerable<string> Paths => steps.Select(step => step.Path).Append(origin.Path).Distinct();

        /// <summary>Makes them all. Whatever is inherited is changed before what inherits it.</summary>
        public static void Apply(IEnumerable<Conversion> conversions)
        {
            // A closed scene is opened once. References in prefabs wait until every prefab has its new controller.
            var batches = conversions.SelectMany(conversion => conversion.steps)
                .OrderBy(step => step.Kind)
                .GroupBy(step => ProjectAssets.IsScene(step.Path)
                    ? (stage: 2, depth: 0, step.Path, step.Asset)
                    : (stage: step.Kind == Change.Repoint ? 1 : 0, depth: step.Depth, step.Path, step.Asset))
                .OrderBy(batch => (batch.Key.stage, batch.Key.depth))
                .ToList();
            foreach (var batch in batches)
            {
                void Run(GameObject[] roots) => batch.ToList().ForEach(step => step.Run(roots));
                if (batch.Key.Asset is null)
                {
                    ProjectAssets.Edit(batch.Key.Path, Run);
                    continue;
                }

                Run(null);
                AssetDatabase.SaveAssetIfDirty(batch.Key.Asset);
            }
        }

        /// <summary>The original, or a copy, which inherits the new component and needs its overrides again.</summary>
        public void Replace(CharacterController old)
        {
            var place = new Place(old);
            var capsule = (old.center, old.radius, old.height, old.skinWidth);
            var motion = (old.slopeLimit, old.stepOffset, old.minMoveDistance, old.enabled);
            var layers = (old.includeLayers, old.excludeLayers, old.layerOverridePriority);
            Add(Change.Replace, place, $"replace the controller on {place}", roots =>
            {
                GameObject target = place.ObjectIn(roots);
                if (!target.TryGetComponent(out FootholdController controller))
                    controller = Undo.AddComponent<FootholdController>(target);
                Undo.RecordObject(controller, "Convert CharacterController");
                (controller.center, controller.radius, controller.height, controller.skinWidth) = capsule;
                (controller.slopeLimit, controller.stepOffset, controller.minMoveDistance, controller.enabled) = motion;
                (controller.includeLayers, controller.excludeLayers, controller.layerOverridePriority) = layers;
                PrefabUtility.RecordPrefabInstancePropertyModifications(controller);
                if (target.TryGetComponent(out CharacterController left))
                    Undo.DestroyObjectImmediate(left);
            });
        }

        /// <summary>An instance that has removed the old component must not gain the new one.</summary>
        public void KeepRemoved(Transform instance)
        {
            var place = new Place(instance);
            Add(Change.KeepRemoved, place, $"keep it removed from {place}", roots =>
            {
                if (place.ObjectIn(roots).TryGetComponent(out FootholdController inherited))
                    Undo.DestroyObjectImmediate(inherited);
            });
        }

        /// <param name="holder">A component, or an asset such as a ScriptableObject.</param>
        public void Repoint(Object holder, string field, CharacterController old, string name)
        {
            Place target = new Place(old), place = holder is Component component ? new Place(component) : null;
            string path = ProjectAssets.PathOf(holder);
            steps.Add(new Step
            {
                Kind = Change.Repoint,
                Path = path,
                Depth = place?.Depth ?? 0,
                Asset = place == null ? holder : null,
                Description = $"point {name} at the one on {target}",
                Run = roots =>
                {
                    using var serialized = new SerializedObject(place == null ? holder : place.ComponentIn(roots));
                    serialized.FindProperty(field).objectReferenceValue = target
                        .ObjectIn(target.Path == path ? roots : ProjectAssets.Roots(target.Path))
                        .GetComponent<FootholdController>();
                    serialized.ApplyModifiedProperties();
                },
            });
        }

        public void LogPreview()
        {
            static string Lines(IEnumerable<string> lines) => string.Concat(lines.Distinct().Select(it => $"\n- {it}"));
            if (Obstacles.Count > 0)
            {
                Debug.LogError($"Foothold cannot convert {origin}:{Lines(Obstacles)}");
                return;
            }

            Debug.Log($"Foothold: converting {origin} would:{Lines(steps.Select(step => step.Description))}");
            if (Doubts.Count > 0)
                Debug.LogWarning($"Foothold: converting {origin} may break these scripts:{Lines(Doubts)}");
            if (Warnings.Count > 0)
                Debug.LogWarning($"Foothold: after converting {origin}:{Lines(Warnings)}");
        }

        void Add(Change kind, Place place, string description, Action<GameObject[]> run) =>
            steps.Add(
                new Step { Kind = kind, Path = place.Path, Depth = place.Depth, Description = description, Run = run });

        enum Change
        {
            KeepRemoved,
            Replace,
            Repoint,
        }

        sealed class Step
        {
            public Change Kind;
            public string Path, Description;
            public int Depth;
            public Object Asset;
            public Action<GameObject[]> Run;
        }
    }
}
