import { blank, type Given, type Layout } from "./layout.js";

/** One field of every record in a batch. Record `i` has it at `values[i * stride]`, and a vector's y and z follow. */
export interface Column<Values> {
  /** This is replaced when the batch grows, so keep the column and not the array. */
  readonly values: Values;
  readonly stride: number;
}

type ValuesOf<L extends Layout, K extends keyof L["fields"]> = L["fields"][K][1]["prototype"];

/**
 * Records side by side in one buffer, as the library reads and writes them. Keep one and pass it every frame, and no
 * garbage is made. The buffer is JavaScript's own: it needs no disposal, and stays valid when the library's memory grows.
 */
export class Batch<L extends Layout> implements Iterable<InstanceType<L>> {
  #length = 0;
  #words = new Int32Array(0);
  #view = new DataView(this.#words.buffer);
  readonly #columns = new Map<string, Column<unknown>>();

  /** `new Batch(CharacterInput, 100)` holds 100 inputs that are all zero. */
  constructor(
    readonly layout: L,
    length = 0,
  ) {
    this.length = length;
  }

  /** How many records it holds. Raising it adds new ones. */
  get length(): number {
    return this.#length;
  }

  set length(length: number) {
    const before = this.#length;
    this.#resize(length);
    for (let index = before; index < length; index++) this.#clear(index);
  }

  /** Reads one record into `out`, or into a new object. */
  get(index: number, out = new this.layout() as InstanceType<L>): InstanceType<L> {
    this.layout.read(this.#view, this.#offset(index), out);
    return out;
  }

  /** Replaces one record. Fields that are left out are as in a new one. */
  set(index: number, value: Given<InstanceType<L>>): void {
    this.#clear(index);
    this.layout.write(this.#view, this.#offset(index), value);
  }

  /** One field of every record, as a typed array that can be read and written. */
  column<K extends keyof L["fields"] & string>(field: K): Column<ValuesOf<L, K>> {
    if (!this.#columns.has(field)) this.#columns.set(field, this.#bind(field));
    return this.#columns.get(field) as Column<ValuesOf<L, K>>;
  }

  /** Each record, as a new object. */
  *[Symbol.iterator](): Iterator<InstanceType<L>> {
    for (let index = 0; index < this.#length; index++) yield this.get(index);
  }

  /** @internal Takes `count` records from a byte offset in `memory`, and puts them after its first `kept`. */
  copyFrom(memory: Int32Array, at: number, count: number, kept = 0): void {
    this.#resize(kept + count);
    const stride = this.layout.size / 4;
    copy(memory, at >>> 2, this.#words, kept * stride, count * stride);
  }

  /** @internal */
  copyTo(memory: Int32Array, at: number): void {
    copy(this.#words, 0, memory, at >>> 2, (this.#length * this.layout.size) / 4);
  }

  #offset(index: number): number {
    if (index >>> 0 === index && index < this.#length) return index * this.layout.size;
    throw new RangeError(`there is no record ${index} in a batch of ${this.#length}`);
  }

  #clear(index: number): void {
    const bytes = blank(this.layout);
    copy(bytes, 0, this.#words, this.#offset(index) / 4, bytes.length);
  }

  #resize(length: number): void {
    if (length >>> 0 !== length) throw new RangeError(`a batch cannot hold ${length} records`);
    const needed = (length * this.layout.size) / 4;
    if (needed > this.#words.length) this.#grow(needed);
    this.#length = length;
  }

  #grow(needed: number): void {
    const words = new Int32Array(Math.max(needed, 2 * this.#words.length));
    words.set(this.#words);
    this.#words = words;
    this.#view = new DataView(words.buffer);
    for (const [field, column] of this.#columns) Object.assign(column, this.#bind(field));
  }

  #bind(field: string): Column<unknown> {
    if (!(field in this.layout.fields)) throw new RangeError(`its records have no field ${field}`);
    const [offset, Values] = this.layout.fields[field];
    const { buffer } = this.#words;
    const values = new Values(buffer, Math.min(offset, buffer.byteLength));
    return { values, stride: this.layout.size / Values.BYTES_PER_ELEMENT };
  }
}

/** `set` would need a `subarray`, which is garbage. */
function copy(from: Int32Array, start: number, to: Int32Array, at: number, count: number): void {
  for (let index = 0; index < count; index++) to[at + index] = from[start + index];
}
