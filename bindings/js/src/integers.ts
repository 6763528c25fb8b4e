// Integers on their way in and out. JavaScript would wrap a wrong one silently, and makes garbage of a wide one.
import { invalid } from "./error.js";

const MOST_REMEMBERED = 1 << 16;
const remembered = new Map<number, bigint>();
const wide = new BigUint64Array(1);
const halves = new Int32Array(wide.buffer);

/** Infinity is the largest. */
export function uint32(value: number, name: string): number {
  if (value >>> 0 === value) return value | 0;
  if (value === Infinity) return -1;
  throw invalid(`${name} is ${value}; it must be a whole number from 0 to 2^32 - 1`);
}

/** A negative bigint stands for its two's complement, so that `~2n` is every layer but one. */
export function uint64(value: bigint | number, name: string): bigint {
  return typeof value === "bigint" ? value : BigInt(safe(value, name));
}

function safe(value: number, name: string): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw invalid(`${name} is ${value}; it must be a bigint, or a whole number from 0 to 2^53 - 1`);
}

export function writeUint64(view: DataView, at: number, value: bigint | number | null, name: string): void {
  if (typeof value === "bigint") {
    view.setBigUint64(at, value, true);
  } else {
    view.setUint32(at, safe(value ?? 0, name), true);
    view.setUint32(at + 4, (value ?? 0) / 2 ** 32, true);
  }
}

/** Every new bigint is an allocation, so those that were read lately are used again. */
export function readUint64(view: DataView, at: number): bigint {
  const low = view.getInt32(at, true);
  const high = view.getInt32(at + 4, true);
  if (low === 0 && high === 0) return 0n;
  const key = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >> 2;
  const known = remembered.get(key);
  if (known !== undefined) {
    wide[0] = known;
    if (halves[0] === low && halves[1] === high) return known;
  }
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const value = view.getBigUint64(at, true);
  remembered.set(key, value);
  return value;
}
