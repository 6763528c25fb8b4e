using System;

namespace UnityEngine
{
    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }

    public interface ISerializationCallbackReceiver
    {
        void OnBeforeSerialize();
        void OnAfterDeserialize();
    }

    public sealed class SerializeField : Attribute { }

    public sealed class PreferBinarySerialization : Attribute { }

    public sealed class HideInInspector : Attribute { }

    public sealed class DisallowMultipleComponent : Attribute { }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }

    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    public sealed class RequireComponent : Attribute
    {
        public Type m_Type0, m_Type1, m_Type2;

        public RequireComponent(Type requiredComponent) => m_Type0 = requiredComponent;

        public RequireComponent(Type requiredComponent, Type requiredComponent2) =>
            (m_Type0, m_Type1) = (requiredComponent, requiredComponent2);
    }
}
