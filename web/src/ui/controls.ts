/** The keyboard, the mouse and gamepads, as one set of sticks and buttons. */

import { Vector2 } from "three";

/** Keys by their place on the keyboard, and buttons of the standard gamepad. */
const BINDINGS = {
  forward: { keys: ["KeyW", "ArrowUp"], pad: [12] },
  back: { keys: ["KeyS", "ArrowDown"], pad: [13] },
  left: { keys: ["KeyA", "ArrowLeft"], pad: [14] },
  right: { keys: ["KeyD", "ArrowRight"], pad: [15] },
  jump: { keys: ["Space"], pad: [0] },
  crouch: { keys: ["KeyC"], pad: [1] },
  dash: { keys: ["KeyE"], pad: [2] },
  fly: { keys: ["KeyF"], pad: [3] },
  sprint: { keys: ["ShiftLeft", "ShiftRight"], pad: [7, 10] },
  restart: { keys: ["KeyR"], pad: [8] },
};
export type Action = keyof typeof BINDINGS;
const ACTIONS = Object.keys(BINDINGS) as Action[];

const DEAD_ZONE = 0.18;
const RADIANS_PER_PIXEL = 0.004;
const STICK_RADIANS_PER_SECOND = 2.8;

export class Controls {
  /** To the right and forwards, at a length of at most 1. */
  readonly move = new Vector2();
  /** Radians to the right and down, since the last poll. */
  readonly look = new Vector2();
  /** Pixels of the wheel, likewise. */
  zoom = 0;
  /** The picture is flipped, so left and right change places. */
  mirrored = false;
  private readonly keys = new Set<string>();
  private readonly pointer = { look: new Vector2(), zoom: 0 };
  private held = new Set<Action>();
  /** Kept until a tick has seen them, so that a tap between two ticks is not lost. */
  private readonly presses = new Set<Action>();

  constructor(canvas: HTMLCanvasElement) {
    // The settings panel stops keys from bubbling.
    addEventListener("keydown", (event) => this.press(event), { capture: true });
    addEventListener("keyup", (event) => this.keys.delete(event.code), { capture: true });
    addEventListener("blur", () => this.keys.clear());
    // A button that kept the focus after a click would take the next jump for another.
    addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      if (detail > 0 && focused instanceof HTMLElement && focused.matches("button, [type=checkbox]")) focused.blur();
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 0 && document.pointerLockElement !== canvas) return;
      this.pointer.look.x += event.movementX * RADIANS_PER_PIXEL;
      this.pointer.look.y += event.movementY * RADIANS_PER_PIXEL;
    });
    canvas.addEventListener("wheel", (event) => (this.pointer.zoom += event.deltaY), { passive: true });
  }

  /** Reads the devices, once in each frame. */
  poll(seconds: number): void {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const onPad = (action: Action) => pads.some((pad) => BINDINGS[action].pad.some((at) => pad.buttons[at]?.pressed));
    for (const action of ACTIONS) if (onPad(action) && !this.held.has(action)) this.presses.add(action);
    this.held = new Set(ACTIONS.filter((it) => onPad(it) || BINDINGS[it].keys.some((key) => this.keys.has(key))));

    const axis = (more: Action, less: Action) => Number(this.held.has(more)) - Number(this.held.has(less));
    this.move.set(axis("right", "left"), axis("forward", "back"));
    this.look.copy(this.pointer.look);
    this.zoom = this.pointer.zoom;
    this.pointer.look.set(0, 0);
    this.pointer.zoom = 0;
    for (const { axes } of pads) {
      this.move.add(stick(axes[0], -axes[1]));
      this.look.addScaledVector(stick(axes[2], axes[3]), STICK_RADIANS_PER_SECOND * seconds);
    }
    this.move.clampLength(0, 1);
    if (this.mirrored) for (const vector of [this.move, this.look]) vector.x *= -1;
  }

  get isUsed(): boolean {
    return this.held.size + this.presses.size + this.move.lengthSq() > 0;
  }

  isDown(action: Action): boolean {
    return this.held.has(action) || this.presses.has(action);
  }

  wasPressed(action: Action): boolean {
    return this.presses.has(action);
  }

  forgetPresses(): void {
    this.presses.clear();
  }

  private press(event: KeyboardEvent): void {
    const action = ACTIONS.find((action) => BINDINGS[action].keys.includes(event.code));
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isForWidget(event)) return;
    event.preventDefault();
    this.keys.add(event.code);
    if (!event.repeat) this.presses.add(action);
  }
}

function stick(x: number, y: number): Vector2 {
  const way = new Vector2(x || 0, y || 0);
  return way.setLength(Math.max(0, way.length() - DEAD_ZONE) / (1 - DEAD_ZONE));
}

/** Whether the element with the focus has its own use for the key. */
function isForWidget({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return code.startsWith("Arrow");
  if (target.matches("button, [type=checkbox]")) return code === "Space";
  return target.matches("input, select");
}
