using UnityEngine;
#if ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;
#endif

namespace FootholdSample
{
    /// <summary>The keyboard, mouse and gamepad, through whichever input system the project has on.</summary>
    public static class Controls
    {
#if ENABLE_INPUT_SYSTEM
        static Keyboard Keys => Keyboard.current;
        static Gamepad Pad => Gamepad.current;

        public static Vector2 Move =>
            new Vector2(Axis(Keys?.aKey, Keys?.dKey), Axis(Keys?.sKey, Keys?.wKey))
            + (Pad?.leftStick.ReadValue() ?? Vector2.zero);

        /// <summary>Degrees to turn in this frame.</summary>
        public static Vector2 Look =>
            (Held(Mouse.current?.rightButton) ? Mouse.current.delta.ReadValue() * 0.15f : Vector2.zero)
            + (Pad?.rightStick.ReadValue() ?? Vector2.zero) * (150 * Time.deltaTime);

        public static bool Jump => Held(Keys?.spaceKey) || Held(Pad?.buttonSouth);
        public static bool Crouch => Held(Keys?.cKey) || Held(Pad?.buttonEast);
        public static bool Run => Held(Keys?.leftShiftKey) || Held(Pad?.buttonWest);
        public static bool ToggleRays => Pressed(Keys?.digit1Key);
        public static bool ToggleSteps => Pressed(Keys?.digit2Key);
        public static bool ToggleSliding => Pressed(Keys?.digit3Key);
        public static bool PlaceField => Pressed(Keys?.digit2Key);
        public static bool Snipe => Pressed(Keys?.digit3Key);
        public static bool Dash => Pressed(Keys?.qKey);
        public static bool Roll => Pressed(Keys?.rKey);
        public static bool Use => Pressed(Keys?.eKey);
        public static bool NextScene => Pressed(Keys?.tabKey);

        static bool Held(ButtonControl button) => button != null && button.isPressed;

        static bool Pressed(ButtonControl button) => button != null && button.wasPressedThisFrame;

        static float Axis(ButtonControl negative, ButtonControl positive) =>
            (Held(positive) ? 1 : 0) - (Held(negative) ? 1 : 0);
#else
        public static Vector2 Move => new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));

        /// <summary>Degrees to turn in this frame.</summary>
        public static Vector2 Look =>
            Input.GetMouseButton(1)
                ? new Vector2(Input.GetAxisRaw("Mouse X"), Input.GetAxisRaw("Mouse Y")) * 3 : Vector2.zero;

        public static bool Jump => Input.GetKey(KeyCode.Space) || Input.GetKey(KeyCode.JoystickButton0);
        public static bool Crouch => Input.GetKey(KeyCode.C) || Input.GetKey(KeyCode.JoystickButton1);
        public static bool Run => Input.GetKey(KeyCode.LeftShift) || Input.GetKey(KeyCode.JoystickButton2);
        public static bool ToggleRays => Input.GetKeyDown(KeyCode.Alpha1);
        public static bool ToggleSteps => Input.GetKeyDown(KeyCode.Alpha2);
        public static bool ToggleSliding => Input.GetKeyDown(KeyCode.Alpha3);
        public static bool PlaceField => Input.GetKeyDown(KeyCode.Alpha2);
        public static bool Snipe => Input.GetKeyDown(KeyCode.Alpha3);
        public static bool Dash => Input.GetKeyDown(KeyCode.Q);
        public static bool Roll => Input.GetKeyDown(KeyCode.R);
        public static bool Use => Input.GetKeyDown(KeyCode.E);
        public static bool NextScene => Input.GetKeyDown(KeyCode.Tab);
#endif
    }
}
