using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags { None = 0, NotEditable = 8 }

    public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }

#if UNITY_6000_4_OR_NEWER
    [Obsolete]
#endif
    public enum FindObjectsSortMode { None }

    public class MissingReferenceException : Exception
    {
    }

    public class Object
    {
        static int made;
        readonly int id = ++made;
        string ownName = "";

        public string name
        {
            get => this is Component component ? component.gameObject.name : ownName;
            set => ownName = value;
        }

        public HideFlags hideFlags { get; set; }

        internal bool IsDestroyed { get; set; }

        /// <summary>What it is inherited from in a prefab, or null.</summary>
        internal Object Source;

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object a, Object b) =>
            a is null ? b is null || b.IsDestroyed : b is null ? a.IsDestroyed : a.id == b.id;

        public static bool operator !=(Object a, Object b) => !(a == b);
        public static implicit operator bool(Object o) => o != null;

        public static void Destroy(Object o) => Engine.Doomed.Enqueue(o);

        public static void DestroyImmediate(Object o)
        {
            if (o == null)
                return;
            o.Dismantle();
            o.IsDestroyed = true;
        }

        public static T Instantiate<T>(T original) where T : Object =>
            (T)(Object)Cloner.Clone((GameObject)(Object)original, SceneManager.Main);

#if UNITY_6000_4_OR_NEWER
        public static T[] FindObjectsByType<T>() where T : Object =>
#else
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object =>
#endif
            Engine.Objects.Where(o => o.activeInHierarchy).SelectMany(o => o.Components).OfType<T>().ToArray();

        public override bool Equals(object other) => (other is null || other is Object) && this == other as Object;
        public override int GetHashCode() => id;

        internal virtual void Dismantle()
        {
        }

        internal T Live<T>(T value) => IsDestroyed ? throw new MissingReferenceException() : value;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal Scene Home = SceneManager.Main;
        bool active = true;

        public GameObject(string name)
        {
            this.name = name;
            Engine.Objects.Add(this);
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public Scene scene => transform.parent is null ? Home : transform.parent.gameObject.scene;
        public bool activeInHierarchy =>
            active && (transform?.parent is null ? Home.isLoaded : transform.parent.gameObject.activeInHierarchy);

        public T AddComponent<T>() where T : Component
        {
            RequireComponent needs = typeof(T).GetCustomAttribute<RequireComponent>();
            foreach (Type required in new[] { needs?.m_Type0, needs?.m_Type1 })
            {
                if (required != null && GetComponents(required).Length == 0)
                    Add(required);
            }

            return (T)Add(typeof(T));
        }

        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;
        public Component[] GetComponents(Type type) => Components.Where(type.IsInstanceOfType).ToArray();

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component candidate in Components)
            {
                if (candidate is T found)
                {
                    component = found;
                    return true;
                }
            }

            component = default;
            return false;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Family().Where(o => includeInactive || o.activeInHierarchy)
                .SelectMany(o => o.Components).OfType<T>().ToArray();

        public T[] GetComponentsInParent<T>(bool includeInactive) => Components.OfType<T>()
            .Concat(transform.parent?.gameObject.GetComponentsInParent<T>(includeInactive) ?? new T[0]).ToArray();

        public void SetActive(bool value)
        {
            active = value;
            // Scripts that wake together do so in their execution order.
            foreach (Component component in GetComponentsInChildren<Component>(true).OrderBy(Engine.OrderOf))
                component.Reconsider();
        }

        internal IEnumerable<GameObject> Family() =>
            transform.Children.SelectMany(child => child.gameObject.Family()).Prepend(this);

        internal Component Add(Type type)
        {
            var component = (Component)Activator.CreateInstance(type, nonPublic: true);
            component.Owner = this;
            Components.Add(component);
            component.Reconsider();
            return component;
        }

        internal override void Dismantle()
        {
            SetActive(false);
            foreach (Transform child in transform.Children.ToArray())
                DestroyImmediate(child.gameObject);
            transform.parent?.Children.Remove(transform);
            while (Components.Count > 0)
                DestroyImmediate(Components[Components.Count - 1]);
            Engine.Objects.Remove(this);
        }
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Live(Owner);
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public T GetComponentInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive).FirstOrDefault();

        public T GetComponentInParent<T>(bool includeInactive) =>
            TryGetComponent(out T found) || transform.parent is null
                ? found
                : transform.parent.GetComponentInParent<T>(includeInactive);

        public void SendMessage(string methodName, object value, SendMessageOptions options)
        {
            for (int i = 0; i < Owner.Components.Count; i++)
                (Owner.Components[i] as MonoBehaviour)?.Call(methodName, value);
        }

        /// <summary>It, or its GameObject, has been switched on or off.</summary>
        internal virtual void Reconsider()
        {
        }

        internal override void Dismantle() => Owner.Components.Remove(this);
    }

    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get => Live(isEnabled);
            set
            {
                isEnabled = value;
                Reconsider();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        static readonly Dictionary<(Type, string), MethodInfo> Methods = new Dictionary<(Type, string), MethodInfo>();

        internal bool IsAwake, IsRunning, HasStarted;

        internal void Call(string message, object argument = null)
        {
            if (!Methods.TryGetValue((GetType(), message), out MethodInfo method))
            {
                const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
                for (Type type = GetType(); type != null && method == null; type = type.BaseType)
                    method = type.GetMethod(message, any);
                Methods[(GetType(), message)] = method;
            }

            try
            {
                method?.Invoke(this, argument == null ? null : new[] { argument });
            }
            catch (TargetInvocationException error)
            {
                Debug.LogException(error.InnerException);
            }
        }

        internal override void Reconsider()
        {
            bool active = Application.isPlaying && Owner.activeInHierarchy;
            if (active && !IsAwake)
            {
                IsAwake = true;
                Engine.Scripts.Add(this);
                Call("Awake");
            }

            if (IsRunning != (active && enabled))
                Call((IsRunning = !IsRunning) ? "OnEnable" : "OnDisable");
        }

        internal override void Dismantle()
        {
            if (IsRunning)
                Call("OnDisable");
            if (IsAwake)
                Call("OnDestroy");
            IsRunning = false;
            Engine.Scripts.Remove(this);
            base.Dismantle();
        }
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 up => rotation * Vector3.up;
        public Vector3 forward => rotation * Vector3.forward;

        public Vector3 position
        {
            get => parent is null ? localPosition : parent.TransformPoint(localPosition);
            set => localPosition = parent is null ? value : parent.localToWorldMatrix.Inverse.MultiplyPoint3x4(value);
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation = (parent is null ? value : Quaternion.Inverse(parent.rotation) * value).Unit;
        }

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                Matrix4x4 local = Matrix4x4.TRS(localPosition, localRotation, localScale);
                return parent is null ? local : parent.localToWorldMatrix * local;
            }
        }

        public Vector3 lossyScale => new Vector3(Stretch(Vector3.right), Stretch(Vector3.up), Stretch(Vector3.forward));

        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 TransformVector(Vector3 vector) => localToWorldMatrix.MultiplyVector(vector);
        public Transform GetChild(int index) => Children[index];
        public bool IsChildOf(Transform parent) => this == parent || (this.parent?.IsChildOf(parent) ?? false);
        public int GetSiblingIndex() => parent.Children.IndexOf(this);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            (Vector3, Quaternion) pose = (position, rotation);
            this.parent?.Children.Remove(this);
            this.parent = parent;
            parent?.Children.Add(this);
            if (worldPositionStays)
                (position, rotation) = pose;
        }

        float Stretch(Vector3 axis) => Vector3.Dot(TransformVector(axis), rotation * axis);
    }
}
