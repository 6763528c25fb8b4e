#if ENABLE_INPUT_SYSTEM
namespace UnityEngine.InputSystem
{
    using UnityEngine.InputSystem.Controls;

    public class InputControl<TValue> where TValue : struct
    {
        public TValue ReadValue() => default;
    }

    public class Keyboard
    {
        public static Keyboard current { get; } = new Keyboard();

        public KeyControl wKey => Key("W");
        public KeyControl aKey => Key("A");
        public KeyControl sKey => Key("S");
        public KeyControl dKey => Key("D");
        public KeyControl cKey => Key("C");
        public KeyControl eKey => Key("E");
        public KeyControl qKey => Key("Q");
        public KeyControl rKey => Key("R");
        public KeyControl tabKey => Key("Tab");
        public KeyControl spaceKey => Key("Space");
        public KeyControl leftShiftKey => Key("LeftShift");
        public KeyControl digit1Key => Key("Alpha1");
        public KeyControl digit2Key => Key("Alpha2");
        public KeyControl digit3Key => Key("Alpha3");

        static KeyControl Key(string name) => new KeyControl { Name = name };
    }

    public class Pointer
    {
        public DeltaControl delta => null;
    }

    public class Mouse : Pointer
    {
        public static Mouse current => null;

        public ButtonControl rightButton => null;
    }

    public class Gamepad
    {
        public static Gamepad current => null;

        public StickControl leftStick => null;
        public StickControl rightStick => null;
        public ButtonControl buttonSouth => null;
        public ButtonControl buttonEast => null;
        public ButtonControl buttonWest => null;
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl
    {
        internal string Name;

        public bool isPressed => Keys.Held.Contains(Name);
        public bool wasPressedThisFrame => isPressed;
    }

    public class KeyControl : ButtonControl
    {
    }

    public class StickControl : InputControl<Vector2>
    {
    }

    public class DeltaControl : InputControl<Vector2>
    {
    }
}
#endif
