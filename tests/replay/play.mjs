// node play.mjs MODULE.wasm TAPE: as play.c, with the library as WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const STEP = 48;
const wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])), {}).exports;
const file = readFileSync(process.argv[3]);
// Pages that the module's allocator does not know of: one for arguments, one for a character, and the tape.
const out = wasm.memory.grow(3 + (file.length >> 16)) * 65536;
const [record, bytes, tape] = [out + 8, out + 65536, out + 2 * 65536];
const memory = () => new DataView(wasm.memory.buffer);
new Uint8Array(wasm.memory.buffer).set(file, tape);

function call(name, ...args) {
  assert.equal(wasm[name](...args), 0, name);
}

function get(name, ...args) {
  call(name, ...args, out);
  return memory().getBigUint64(out, true);
}

call("fh_world_desc_init", record, 512);
const [world, snapshot] = [get("fh_world_create", record), get("fh_snapshot_create")];
let [checkpoints, hash] = [0, 0n];

function play(at, kind, key) {
  const [vector, dt] = [at + 16, memory().getFloat32(at + 44, true)];
  const character = get("fh_world_find_character", world, key);
  const copy = (to, from, size) => new Uint8Array(wasm.memory.buffer).copyWithin(to, from, from + size);
  const calls = {
    1: () => call("fh_world_load_level", world, at + STEP, Number(key)),
    2: () => call("fh_world_load_characters", world, at + STEP, Number(key)),
    3: () => {
      copy(record, vector, 12);
      copy(record + 12, at + 4, 4);
      call("fh_character_set_input", world, character, record, 16);
    },
    4: () => call("fh_character_move", world, character, vector, dt, 0, 0),
    5: () => {
      for (const axis of [0, 1, 2]) {
        memory().setFloat64(record + 8 * axis, memory().getFloat32(vector + 4 * axis, true), true);
      }
      copy(record + 24, at + 28, 16);
      memory().setBigUint64(record + 40, 0n);
      call("fh_collider_set_pose", world, get("fh_world_find_collider", world, key), record, 48, dt);
    },
    6: () => call("fh_world_tick", world, dt),
    7: () => call("fh_character_tick", world, character, dt),
    8: () => call("fh_character_add_impulse", world, character, vector),
    9: () => {
      call("fh_character_save", world, character, bytes, 65536, out);
      call("fh_character_load", world, character, bytes, memory().getUint32(out, true));
    },
    10: () => call("fh_world_save", world, snapshot),
    11: () => call("fh_world_restore", world, snapshot),
    12: () => {
      hash = get("fh_world_hash", world);
      assert.equal(hash, key, `checkpoint ${++checkpoints}`);
    },
  };
  calls[kind]();
}

for (let at = tape; at < tape + file.length; ) {
  const [kind, key] = [memory().getUint32(at, true), memory().getBigUint64(at + 8, true)];
  play(at, kind, key);
  at += STEP + (kind <= 2 ? Number(key) : 0);
}
console.log(`${checkpoints} checkpoints, the last ${hash.toString(16).padStart(16, "0")}`);
