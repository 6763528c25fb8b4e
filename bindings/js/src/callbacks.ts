// The way from the module back to a JavaScript velocity callback.
import { Batch } from "./batch.js";
import type { Character } from "./constants.g.js";
import { callBack, heap, wasm } from "./module.js";
import { Hit, Projection } from "./records.g.js";

/**
 * Called after each new hit of a move. It may change `velocity` and `grounded` in `projection`. `hits` are those so
 * far, with the latest last. Both are used again by the next call. It must not call the library. If it throws, the tick
 * or move is finished without callbacks, and then throws that exception.
 */
export type VelocityCallback = (projection: Projection, hits: Batch<typeof Hit>) => void;

/** Each world's callbacks, by the number that the library hands back. */
export const callbacksByWorld = new Map<number, Map<Character | null, VelocityCallback>>();

// A table takes only WebAssembly's own functions, so this module turns ours into one:
// (module (import "e" "f" (func (param i32 i32 i32 i32 i32))) (export "f" (func 0)))
const ADAPTER = [
  [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  [1, 9, 1, 0x60, 5, 0x7f, 0x7f, 0x7f, 0x7f, 0x7f, 0],
  [2, 7, 1, 1, 0x65, 1, 0x66, 0, 0],
  [7, 5, 1, 1, 0x66, 0, 0],
];

const pointers = new WeakMap<object, number>();

/** The C function pointer that leads to every callback. */
export function callbackPointer(): number {
  let pointer = pointers.get(wasm);
  if (pointer === undefined) {
    const adapter = new WebAssembly.Module(new Uint8Array(ADAPTER.flat()));
    const { f } = new WebAssembly.Instance(adapter, { e: { f: dispatcher() } }).exports;
    pointer = wasm.__indirect_function_table.grow(1, f);
    pointers.set(wasm, pointer);
  }
  return pointer;
}

function dispatcher() {
  const [projection, hits] = [new Projection(), new Batch(Hit)];
  const project = (world: number, projectionAt: number, hitsAt: number, count: number) => {
    Projection.read(heap.view, projectionAt >>> 0, projection);
    hits.copyFrom(heap.i32, hitsAt, count);
    const { velocity } = projection;
    try {
      callbacksByWorld.get(world)?.get(projection.character)?.(projection, hits);
      Projection.write(heap.view, projectionAt >>> 0, projection);
    } finally {
      // The callback may have put a vector of its own there, which the next read would overwrite.
      projection.velocity = velocity;
    }
  };
  return (world: number, projectionAt: number, hitsAt: number, count: number) => {
    callBack(project, world, projectionAt, hitsAt, count);
  };
}
