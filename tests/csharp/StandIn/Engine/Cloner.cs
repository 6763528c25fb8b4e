using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    /// <summary>Copies what Unity would serialize, and points references within the hierarchy at the copies.</summary>
    static class Cloner
    {
        public static GameObject Clone(GameObject original, Scene scene) =>
            (GameObject)Clone(new[] { original }, scene)[original];

        /// <summary>Returns each object's and component's copy.</summary>
        public static Dictionary<Object, Object> Clone(GameObject[] roots, Scene scene)
        {
            var copies = new Dictionary<Object, Object>();
            foreach (GameObject source in roots.SelectMany(root => root.Family()))
            {
                var copy = new GameObject(source.name) { layer = source.layer, Home = default };
                copies[source] = copy;
                copy.transform.SetParent(
                    roots.Contains(source) ? null : (Transform)copies[source.transform.parent], false);
                foreach (Component component in source.Components)
                    copies[component] = component is Transform ? copy.transform : copy.Add(component.GetType());
            }

            foreach ((Object source, Object copy) in copies)
            {
                copy.Source = source.Source;
                (source as ISerializationCallbackReceiver)?.OnBeforeSerialize();
                foreach (FieldInfo field in source is Component ? SerializedFields(source) : new FieldInfo[0])
                    field.SetValue(copy, Remap(field.GetValue(source), copies));
                (copy as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            }

            foreach (GameObject root in roots.Select(root => (GameObject)copies[root]))
            {
                root.Home = scene;
                root.SetActive(true);
            }

            return copies;
        }

        public static object Remap(object value, Dictionary<Object, Object> copies)
        {
            if (!(value is Object[] list))
                return value is Object named ? copies.GetValueOrDefault(named, named) : value;
            list = (Object[])list.Clone();
            for (int i = 0; i < list.Length; i++)
                list[i] = (Object)Remap(list[i], copies);
            return list;
        }

        public static IEnumerable<FieldInfo> SerializedFields(Object item)
        {
            const BindingFlags own =
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            for (Type type = item.GetType(); type != typeof(Component) && type != typeof(Object); type = type.BaseType)
            {
                bool isBuiltIn = type.Assembly == typeof(Object).Assembly;
                foreach (FieldInfo field in type.GetFields(own))
                {
                    bool isSetting = field.Name.EndsWith("BackingField") && field.Name != "<parent>k__BackingField";
                    bool isMarked = field.IsPublic || field.IsDefined(typeof(SerializeField));
                    if (isBuiltIn ? isSetting || field.Name == "isEnabled" : isMarked)
                        yield return field;
                }
            }
        }
    }
}
