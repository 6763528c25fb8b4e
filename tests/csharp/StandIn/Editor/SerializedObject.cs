using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType { Generic = -1, ObjectReference = 5, ManagedReference = 24 }

    public class SerializedObject : IDisposable
    {
        /// <summary>Each field, followed by its elements if it is an array of references.</summary>
        internal readonly List<(string path, Type type, object value, Action<object> set)> Entries = new();

        internal Action Pending;

        public SerializedObject(Object obj)
        {
            foreach (FieldInfo field in Cloner.SerializedFields(obj))
            {
                Entries.Add((field.Name, field.FieldType, field.GetValue(obj), value => field.SetValue(obj, value)));
                var list = field.GetValue(obj) as Object[];
                foreach (int i in Enumerable.Range(0, list?.Length ?? 0))
                    Entries.Add(($"{field.Name}.Array.data[{i}]", field.FieldType.GetElementType(), list[i],
                        value => list[i] = (Object)value));
            }
        }

        public SerializedProperty GetIterator() => new SerializedProperty(this, -1);
        public SerializedProperty FindProperty(string propertyPath) =>
            new SerializedProperty(this, Entries.FindIndex(entry => entry.path == propertyPath));

        public bool ApplyModifiedProperties()
        {
            Pending?.Invoke();
            return Pending != null;
        }

        public void Dispose() => Pending = null;
    }

    public class SerializedProperty
    {
        readonly SerializedObject owner;
        int index;

        internal SerializedProperty(SerializedObject owner, int index) => (this.owner, this.index) = (owner, index);

        public string propertyPath => owner.Entries[index].path;
        public string type => $"PPtr<${owner.Entries[index].type.Name}>";
        public long managedReferenceId => throw new InvalidOperationException("It is not a managed reference.");

        public SerializedPropertyType propertyType =>
            typeof(Object).IsAssignableFrom(owner.Entries[index].type)
                ? SerializedPropertyType.ObjectReference : SerializedPropertyType.Generic;

        public Object objectReferenceValue
        {
            get => (Object)owner.Entries[index].value;
            set => owner.Pending += () => owner.Entries[index].set(value);
        }

        public bool Next(bool enterChildren)
        {
            string children = enterChildren ? null : $"{propertyPath}.";
            do
                index++;
            while (index < owner.Entries.Count && children != null && propertyPath.StartsWith(children));
            return index < owner.Entries.Count;
        }
    }
}
