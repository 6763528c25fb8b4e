// Copying arguments into the module's memory, and results out of it. Each `put` returns an address.
import { Batch } from "./batch.js";
import { invalid } from "./error.js";
import { readUint64 } from "./integers.js";
import { blank, type Given, type Layout, type Xyz } from "./layout.js";
import { call, heap, reserve } from "./module.js";
import { Position } from "./records.g.js";

/** Points as objects, or as the x, y and z of each in turn, like the array of a three.js attribute. */
export type Points = ArrayLike<number> | readonly Xyz[];
/** Bytes, such as those of a file. */
export type Bytes = ArrayBuffer | Uint8Array | readonly number[];

function write<T extends object>(layout: Layout<T>, at: number, value: Given<T>): void {
  const words = blank(layout);
  heap.i32.set(words, at >>> 2);
  layout.write(heap.view, at, value);
}

export function put<T extends object>(layout: Layout<T>, value: Given<T>): number {
  const at = reserve(layout.size);
  write(layout, at, value);
  return at;
}

/** Puts the description that an object has now, with some settings changed. */
export function amend<T>(
  layout: Layout<T>,
  changes: Given<T>,
  get: (world: bigint, object: bigint, at: number, size: number) => number,
  world: bigint,
  object: bigint,
): number {
  const at = reserve(layout.size);
  call(get, world, object, at, layout.size);
  layout.write(heap.view, at, changes);
  return at;
}

function checkLayout(layout: Layout, batch: Batch<Layout>): void {
  if (batch.layout !== layout) throw invalid(`a batch of ${layout.name} is needed`);
}

export function putRecords(layout: Layout, records: Batch<Layout> | readonly object[], count: number): number {
  if (records.length !== count) throw invalid(`there are ${records.length} records for ${count} handles`);
  const at = reserve(count * layout.size);
  if (records instanceof Batch) {
    checkLayout(layout, records);
    records.copyTo(heap.i32, at);
  } else {
    for (let index = 0; index < count; index++) write(layout, at + index * layout.size, records[index]);
  }
  return at;
}

export function putNumbers(kind: "u32" | "f32" | "f64", values: ArrayLike<number>): number {
  const size = heap[kind].BYTES_PER_ELEMENT;
  const at = reserve(values.length * size);
  heap[kind].set(values, at / size);
  return at;
}

export function putHandles(handles: ArrayLike<bigint>): number {
  const at = reserve(handles.length * 8);
  heap.u64.set(handles, at / 8);
  return at;
}

function isFlat(points: Points): points is ArrayLike<number> {
  return typeof points[0] === "number";
}

export function countPoints(points: Points): number {
  if (!isFlat(points)) return points.length;
  if (points.length % 3 !== 0) throw invalid(`${points.length} numbers are not three for each point`);
  return points.length / 3;
}

export function putPoints(layout: Layout<Xyz>, points: Points): number {
  if (isFlat(points)) return putNumbers(layout === Position ? "f64" : "f32", points);
  return putRecords(layout, points, points.length);
}

export function countBytes(bytes: Bytes): number {
  const count = Array.isArray(bytes) ? bytes.length : (bytes as ArrayBuffer).byteLength;
  if (Number.isInteger(count)) return count;
  throw invalid("bytes must be a Uint8Array or an ArrayBuffer");
}

export function putBytes(bytes: Bytes): number {
  const at = reserve(countBytes(bytes));
  heap.u8.set("length" in bytes ? bytes : new Uint8Array(bytes), at);
  return at;
}

export function take<T>(layout: Layout<T>, at: number, out: T): T {
  layout.read(heap.view, at, out);
  return out;
}

export function takeUint32(at: number): number {
  return heap.view.getUint32(at, true);
}

export function takeUint64(at: number): bigint {
  return readUint64(heap.view, at);
}

/** Puts them after the first `kept` records of `out`. */
export function takeRecords<L extends Layout>(layout: L, at: number, count: number, out: Batch<L>, kept = 0): Batch<L> {
  checkLayout(layout, out);
  out.copyFrom(heap.i32, at, count, kept);
  return out;
}

/** `save` is called twice: to measure, and to write. It leaves the size at `sizeAt`. */
export function takeBytes(sizeAt: number, save: (at: number, capacity: number) => void): Uint8Array<ArrayBuffer> {
  save(0, 0);
  const size = takeUint32(sizeAt);
  const at = reserve(size);
  save(at, size);
  return heap.u8.slice(at, at + size);
}
