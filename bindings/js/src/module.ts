// The running WebAssembly module: its memory, the room for a call's arguments, and how a call can fail.
import { Status, VERSION } from "./constants.g.js";
import { FootholdError } from "./error.js";
import type { Calls } from "./exports.g.js";

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  fh_last_error: () => number;
  fh_version: () => number;
}

const PAGE = 65536;
/** No struct of the C API will ever be larger. */
const LARGEST_RECORD = 1024;

function viewsOf(buffer: ArrayBuffer) {
  return {
    view: new DataView(buffer),
    u8: new Uint8Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    u64: new BigUint64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

export let wasm = {} as Exports;
/** Growing the memory empties these, so never keep one across `reserve` or `call`. */
export let heap = viewsOf(new ArrayBuffer(0));
/** Room for one record, apart from the arguments of the call that is being prepared. */
export let spare = 0;

// Arguments go in pages that the module's allocator does not know of. Every call uses them afresh.
let [start, next, end] = [0, 0, 0];
/** Why no call can be made now. */
let refusal: (() => FootholdError) | null = () =>
  new FootholdError(Status.InvalidHandle, "Foothold is not loaded: call `await init()` first");
let running = false;
let thrownByCallback: { error: unknown } | null = null;

export function isRunning(): boolean {
  return running;
}

export function adopt(instance: WebAssembly.Instance): void {
  const exports = instance.exports as Partial<Exports>;
  if (exports.fh_version?.() !== VERSION || !exports.__indirect_function_table) {
    throw new FootholdError(Status.BadData, "this module is not the foothold.wasm of this version of the package");
  }
  wasm = exports as Exports;
  spare = grow(4 * PAGE);
  [start, next, end] = [spare + LARGEST_RECORD, spare + LARGEST_RECORD, spare + 4 * PAGE];
  [refusal, running, thrownByCallback] = [null, true, null];
}

function grow(bytes: number): number {
  try {
    return wasm.memory.grow(bytes / PAGE) * PAGE;
  } catch (cause) {
    throw new FootholdError(Status.Limit, `there is no memory for ${bytes} bytes of arguments`, { cause });
  } finally {
    heap = viewsOf(wasm.memory.buffer);
  }
}

function renewViews(): void {
  if (heap.u8.length === 0) heap = viewsOf(wasm.memory.buffer);
}

export function checkReady(): void {
  if (refusal) throw refusal();
}

/** Starts to prepare a call, and forgets what the last one reserved. */
export function begin(): void {
  checkReady();
  next = start;
}

/** Returns the address of bytes that stay valid until the next `begin`. */
export function reserve(bytes: number): number {
  if (next + bytes > end) {
    const size = Math.ceil(Math.max(bytes + next - start, 1.5 * (end - start)) / PAGE) * PAGE;
    start = next = grow(size);
    end = start + size;
  }
  const at = next;
  next += Math.ceil(bytes / 8) * 8;
  return at;
}

/** How many records can be reserved without growing the memory. */
export function room(layout: { size: number }): number {
  return Math.floor((end - next) / layout.size);
}

/** Calls an export, and throws if it fails. */
export function call<A extends unknown[]>(exported: (...values: A) => Status, ...values: A): void {
  let status;
  try {
    status = exported(...values);
  } catch (error) {
    // An argument of the wrong type is refused before the module is entered.
    throw error instanceof TypeError || error instanceof SyntaxError ? error : stop(error);
  }
  renewViews();
  if (thrownByCallback) {
    const { error } = thrownByCallback;
    thrownByCallback = null;
    throw error;
  }
  if (status !== Status.Ok) throw new FootholdError(status, lastError());
}

function lastError(): string {
  const at = wasm.fh_last_error() >>> 0;
  return new TextDecoder().decode(heap.u8.subarray(at, heap.u8.indexOf(0, at)));
}

/** A trap leaves the module's locks held and its data half changed, so nothing may run in it again. */
function stop(cause: unknown): FootholdError {
  const message =
    `Foothold's WebAssembly module has stopped (${String(cause)}): it ran out of memory or stack, or met a bug. ` +
    "Its worlds are lost. Call `await init()` and make them again";
  running = false;
  refusal = () => new FootholdError(Status.Panic, message, { cause });
  return refusal();
}

const busy = () => new FootholdError(Status.Busy, "the library cannot be called from inside one of its callbacks");

/** Runs the host's code for the module. An exception waits for the module's call to end, since it cannot unwind. */
export function callBack<A extends unknown[]>(callback: (...values: A) => void, ...values: A): void {
  if (thrownByCallback) return;
  renewViews();
  refusal = busy;
  try {
    callback(...values);
  } catch (error) {
    thrownByCallback = { error };
  }
  refusal = null;
}
