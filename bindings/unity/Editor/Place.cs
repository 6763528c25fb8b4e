using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>Where a component is, in a form that outlasts closing its scene or reimporting its prefab.</summary>
    sealed class Place
    {
        /// <summary>Of its scene or prefab.</summary>
        public readonly string Path;

        /// <summary>How many prefabs its object is inherited through.</summary>
        public readonly int Depth;

        readonly Stack<int> siblingIndices = new Stack<int>();
        readonly Type type;
        readonly int root, amongItsType;
        readonly string name;

        public Place(Component component)
        {
            (Path, name) = (ProjectAssets.PathOf(component), Names.Path(component.transform));
            type = component.GetType();
            amongItsType = Array.IndexOf(component.gameObject.GetComponents(type), component);
            Transform step = component.transform;
            for (; step.parent != null; step = step.parent)
                siblingIndices.Push(step.GetSiblingIndex());
            root = Array.IndexOf(ProjectAssets.Roots(Path), step.gameObject);
            GameObject source = component.gameObject;
            while ((source = PrefabUtility.GetCorrespondingObjectFromSource(source)) != null)
                Depth++;
        }

        public GameObject ObjectIn(GameObject[] roots) =>
            siblingIndices.Aggregate(roots[root].transform, (parent, index) => parent.GetChild(index)).gameObject;

        public Component ComponentIn(GameObject[] roots) => ObjectIn(roots).GetComponents(type)[amongItsType];

        public override string ToString() => Path == "" ? $"'{name}'" : $"'{name}' in {Path}";
    }
}
