// What every generated record class has.
import { invalid } from "./error.js";
import { call, checkReady, heap, spare } from "./module.js";

/** A vector or a position of any class, such as three.js's `Vector3`. */
export interface Xyz {
  x: number;
  y: number;
  z: number;
}

/** A rotation of any class, such as three.js's `Quaternion`. */
export interface Xyzw extends Xyz {
  w: number;
}

/** A record as a caller gives it: any of its fields, with a number allowed for a 64-bit integer. */
export type Given<T> = { readonly [K in keyof T]?: (bigint extends T[K] ? bigint | number : T[K]) | undefined };

type Numbers = Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor | BigUint64ArrayConstructor;

/** A record's class, such as `Hit`. */
export interface Layout<T = object> {
  new (): T;
  readonly size: number;
  readonly fields: Readonly<Record<string, readonly [number, Numbers]>>;
  read(view: DataView, at: number, out: T): void;
  write(view: DataView, at: number, value: Given<T>): void;
}

/** A description that leaves every setting at its default. */
export const NOTHING = Object.freeze({});

const blanks = new Map<Layout, Int32Array>();

/** The bytes of a new record. */
export function blank(layout: Layout): Int32Array {
  let bytes = blanks.get(layout);
  if (!bytes) {
    bytes = new Int32Array(layout.size / 4);
    layout.write(new DataView(bytes.buffer), 0, new layout());
    blanks.set(layout, bytes);
  }
  return bytes;
}

export function readDefaults<T>(init: (at: number, size: number) => number, layout: Layout<T>, out: T): void {
  checkReady();
  call(init, spare, layout.size);
  layout.read(heap.view, spare, out);
}

/** A misspelt setting would otherwise be left at its default without a word. */
export function checkKeys(layout: Layout, value: object): void {
  for (const key in value) {
    if (!(key in layout.fields)) throw invalid(`${key} is none of ${Object.keys(layout.fields).join(", ")}`);
  }
}
