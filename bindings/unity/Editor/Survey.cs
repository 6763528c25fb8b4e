using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foothold.Editor
{
    /// <summary>
    /// Plans the conversions, and changes nothing. All is noted first, since converting a prefab changes its instances.
    /// </summary>
    sealed class Survey
    {
        const string Ours = "PPtr<" + nameof(FootholdController) + ">";

        static readonly string[] TypesThatHoldOurs = new[]
        {
            nameof(Object), nameof(Component), nameof(Behaviour), nameof(MonoBehaviour), nameof(FootholdBody),
            nameof(FootholdController),
        }.Select(type => $"PPtr<{type}>").ToArray();

        readonly Dictionary<Object, Conversion> byOriginal = new Dictionary<Object, Conversion>();
        readonly CompiledUses code = new CompiledUses();
        readonly Object[] selection;

        /// <param name="selection">GameObjects, prefabs, scenes and folders; or null for the whole project.</param>
        public Survey(Object[] selection)
        {
            this.selection = selection;
            foreach (string path in ProjectAssets.Paths("t:Prefab"))
                ProjectAssets.Read(path, Note);
            List<string> open = ProjectAssets.OpenScenes().Select(scene => scene.path).ToList();
            foreach (string path in open)
                ProjectAssets.Read(path, Note);

            var holders = new HashSet<string>(byOriginal.Values.SelectMany(conversion => conversion.Paths));
            bool Depends(string path) => holders.Overlaps(AssetDatabase.GetDependencies(path));
            foreach (string path in ProjectAssets.Paths("t:Scene").Except(open).Where(p => IsSelected(p) || Depends(p)))
                ProjectAssets.Read(path, Note);
            foreach (string path in ProjectAssets.Paths("t:ScriptableObject").Where(Depends))
            {
                foreach (ScriptableObject asset in AssetDatabase.LoadAllAssetsAtPath(path).OfType<ScriptableObject>())
                    NoteFields(asset);
            }

            Conversions = byOriginal.Values.Where(conversion => conversion.IsSelected).ToList();
            foreach (Conversion conversion in Conversions)
                conversion.Obstacles.AddRange(conversion.Paths.Select(ProjectAssets.WhyFixed).OfType<string>());
            NoteClips();
        }

        public List<Conversion> Conversions { get; }

        /// <summary>What may break, and cannot be tied to one controller.</summary>
        public List<string> Warnings { get; } = new List<string>();

        static T SourceOf<T>(T item) where T : Object => PrefabUtility.GetCorrespondingObjectFromSource(item);

        bool IsSelected(string path) => selection == null || selection.Any(
            item => !(item is GameObject) && EditorUtility.IsPersistent(item)
                && $"{path}/".StartsWith($"{AssetDatabase.GetAssetPath(item)}/", StringComparison.Ordinal));

        Conversion For(CharacterController controller)
        {
            while (SourceOf(controller) != null)
                controller = SourceOf(controller);
            if (!byOriginal.TryGetValue(controller, out Conversion conversion))
                byOriginal.Add(controller, conversion = new Conversion(controller));
            return conversion;
        }

        void Note(GameObject[] roots)
        {
            List<CharacterController> controllers = ProjectAssets.Components<CharacterController>(roots);
            foreach (CharacterController old in controllers)
            {
                Conversion conversion = For(old);
                conversion.IsSelected |= IsSelected(ProjectAssets.PathOf(old))
                    || selection.OfType<GameObject>().Any(chosen => old.transform.IsChildOf(chosen.transform));
                conversion.Replace(old);
                NoteNeighbours(old, conversion);
            }

            foreach (Component component in ProjectAssets.Components<Component>(roots))
            {
                if (component is Transform transform)
                    NoteRemoval(transform);
                // Unity's own components have thousands of fields, and point only within their scene or prefab.
                else if (component is MonoBehaviour || (controllers.Count > 0 && !(component is CharacterController)))
                    NoteFields(component);
            }
        }

        void NoteRemoval(Transform instance)
        {
            GameObject source = SourceOf(instance.gameObject);
            if (source != null && source.TryGetComponent(out CharacterController inherited)
                && !(instance.TryGetComponent(out CharacterController own) && SourceOf(own) == inherited)
                && !(instance.TryGetComponent(out FootholdController ours) && SourceOf(ours) != null))
                For(inherited).KeepRemoved(instance);
        }

        void NoteNeighbours(CharacterController old, Conversion conversion)
        {
            var place = new Place(old);
            MonoBehaviour[] beside = old.GetComponents<MonoBehaviour>().Where(script => script != null).ToArray();
            foreach (Type script in beside.Select(script => script.GetType()))
            {
                IEnumerable<Type> required = script.GetCustomAttributes(typeof(RequireComponent), true)
                    .Cast<RequireComponent>()
                    .SelectMany(require => new[] { require.m_Type0, require.m_Type1, require.m_Type2 });
                foreach (Type type in required.Intersect(new[] { typeof(CharacterController), typeof(Collider) }))
                    conversion.Obstacles.Add($"{script.Name} requires a {type.Name}, on {place}");
            }

            if (old.TryGetComponent(out FootholdBody body)
                && (body is FootholdCharacter || (SourceOf(old) != null && SourceOf(body) == null)))
                conversion.Obstacles.Add($"{place} already has a {body.GetType().Name} of its own");

            IEnumerable<Type> family = old.gameObject.GetComponentsInChildren<MonoBehaviour>(true)
                .Concat(old.gameObject.GetComponentsInParent<MonoBehaviour>(true))
                .Where(script => script != null).Select(script => script.GetType());
            foreach (Type script in family.Where(code.ScriptUses))
                conversion.Doubts.Add($"{script.Name}, in {script.Assembly.GetName().Name}, uses CharacterController");

            if (old.TryGetComponent(out Animator animator) && animator.applyRootMotion
                && !beside.Any(script => CompiledUses.Handles(script.GetType(), "OnAnimatorMove")))
                conversion.Warnings.Add("Root motion goes through walls, unless OnAnimatorMove passes it to Move");
            if (Hitboxes.Warning(old) is string warning)
                conversion.Warnings.Add(warning);
            if (Doorways.Note(old) is string note)
                conversion.Warnings.Add($"{note} If the level needs that, press '{Doorways.Remedy}' in the inspector.");
        }

        void NoteFields(Object holder)
        {
            using var serialized = new SerializedObject(holder);
            SerializedProperty field = serialized.GetIterator();
            var entered = new HashSet<long>();
            var empty = new List<string>();
            // Next, unlike NextVisible, reaches hidden fields. Those with SerializeReference can form cycles.
            for (bool enter = true; field.Next(enter);)
            {
                enter = field.propertyType == SerializedPropertyType.Generic
                    || (field.propertyType == SerializedPropertyType.ManagedReference
                        && entered.Add(field.managedReferenceId));
                if (field.propertyType != SerializedPropertyType.ObjectReference)
                    continue;
                string type = field.type.Replace("$", "");
                if (field.objectReferenceValue is CharacterController target && target != null)
                    NoteReference(holder, field.propertyPath, type, target);
                else if (field.objectReferenceValue == null && type == Ours)
                    empty.Add(field.propertyPath);
            }

            NoteEmpty(holder, empty);
        }

        // Unity empties a field whose type was renamed. A script's only one likely held the controller on or above its
        // object. Among several, or in a list, there is no telling its own from an enemy's target.
        void NoteEmpty(Object holder, List<string> fields)
        {
            CharacterController own =
                fields.Count > 0 && holder is Component it ? it.GetComponentInParent<CharacterController>(true) : null;
            bool IsInAList(string field) => field.Contains(".Array.");
            foreach (string field in fields)
            {
                string name = NameOf(holder, field);
                if (own == null || IsInAList(field) || fields.Count(other => !IsInAList(other)) > 1)
                {
                    Warnings.Add($"{name} is empty. If it held a CharacterController, assign it again.");
                    continue;
                }

                For(own).Warnings.Add($"{name}, which was empty, holds the one on {new Place(own)}");
                NoteReference(holder, field, Ours, own);
            }
        }

        void NoteReference(Object holder, string field, string type, CharacterController target)
        {
            string name = NameOf(holder, field);
            if ((holder is MonoBehaviour || holder is ScriptableObject) && TypesThatHoldOurs.Contains(type))
                For(target).Repoint(holder, field, target, name);
            else
                For(target).Obstacles.Add($"{name} points to it and cannot hold a FootholdController");
        }

        static string NameOf(Object holder, string field) => $"{holder.GetType().Name}.{field} " +
            (holder is Component component ? $"on {new Place(component)}" : $"in {ProjectAssets.PathOf(holder)}");

        void NoteClips() => Warnings.AddRange(
            from path in ProjectAssets.Paths("t:AnimationClip")
            where path.EndsWith(".anim", StringComparison.Ordinal)
            where AnimationUtility.GetCurveBindings(AssetDatabase.LoadAssetAtPath<AnimationClip>(path))
                .Any(binding => binding.type == typeof(CharacterController))
            select $"{path} animates a CharacterController. Those curves do nothing to a FootholdController.");
    }
}
