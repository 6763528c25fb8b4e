/** A model's scale and up axis, and whether they look right for a person to walk on it. */

import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { eachTriangle } from "./triangles";

export const UP_AXES = {
  "+Y": new Vector3(0, 1, 0),
  "+Z": new Vector3(0, 0, 1),
  "+X": new Vector3(1, 0, 0),
  "-Y": new Vector3(0, -1, 0),
  "-Z": new Vector3(0, 0, -1),
  "-X": new Vector3(-1, 0, 0),
};

export interface Fit {
  /** Metres in one of the file's units. */
  scale: number;
  up: keyof typeof UP_AXES;
}

export interface Doubt {
  text: string;
  /** The label of a button that makes the change. */
  remedy: string;
  change: Partial<Fit>;
}

/** Metres across, between which a level's size raises no doubt. */
const [SMALLEST, LARGEST] = [4, 500];

export function matrixOf({ scale, up }: Fit): Matrix4 {
  const turn = new Quaternion().setFromUnitVectors(UP_AXES[up], UP_AXES["+Y"]);
  return new Matrix4().compose(new Vector3(), turn, new Vector3().setScalar(scale));
}

export function metres(length: number): string {
  return length.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** `triangles` are in the file's own units and axes. */
export function doubts(triangles: Float32Array, fit: Fit): Doubt[] {
  const size = new Box3().setFromArray(triangles).getSize(new Vector3());
  return [upDoubt(triangles, size, fit), scaleDoubt(Math.max(...size) * fit.scale, fit)].filter((doubt) => !!doubt);
}

/** A level has more floor than wall along any one axis, and is wider than it is high. */
function upDoubt(triangles: Float32Array, size: Vector3, fit: Fit): Doubt | undefined {
  const flat = { Y: 0, Z: 0, X: 0 };
  eachTriangle(triangles, (_, { x, y, z }, area) => {
    if (Math.abs(y) > 0.8) flat.Y += area;
    if (Math.abs(z) > 0.8) flat.Z += area;
    if (Math.abs(x) > 0.8) flat.X += area;
  });
  const extent = { X: size.x, Y: size.y, Z: size.z };
  const present = fit.up[1] as keyof typeof flat;
  const better = (["Y", "Z"] as const).find((it) => flat[it] > 1.3 * flat[present] && extent[it] < extent[present]);
  if (!better) return;
  const text = `It seems to lie on its side: its floors face along ${better}.`;
  return { text, remedy: `Make +${better} up`, change: { up: `+${better}` } };
}

function scaleDoubt(across: number, { scale }: Fit): Doubt | undefined {
  if (across > LARGEST && scale === 1) {
    const [unit, scale] = across > 40 * LARGEST ? ["millimetres", 0.001] : ["centimetres", 0.01];
    return { text: `It is ${metres(across)} m across. Is it in ${unit}?`, remedy: `Use ${unit}`, change: { scale } };
  }
  if (across < SMALLEST && across > 0) {
    const factor = 10 ** Math.ceil(Math.log10((2 * SMALLEST) / across));
    const text = `It is only ${metres(across)} m across, which is small for a person.`;
    return { text, remedy: `Make it ${metres(factor)} times as large`, change: { scale: scale * factor } };
  }
}
