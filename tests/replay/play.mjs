// node play.mjs MODULE.wasm RECORDING: as play.c, with the library as WebAssembly and no wrapper.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// Offsets in FhReplayState, its size, and FH_REPLAY_LABELLED.
const [FIRST_TICK, LAST_TICK, HASHES, FLAGS, SIZE, LABELLED] = [0, 8, 64, 72, 80, 16];
const wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])), {}).exports;
const file = readFileSync(process.argv[3]);
// Pages that the module's allocator does not know of: one for arguments, and the recording.
const out = wasm.memory.grow(2 + (file.length >> 16)) * 65536;
const [record, bytes] = [out + 8, out + 65536];
const whole = (at) => new DataView(wasm.memory.buffer).getBigUint64(at, true);
const call = (name, ...args) => assert.equal(wasm[name](...args), 0, name);
new Uint8Array(wasm.memory.buffer).set(file, bytes);

call("fh_world_desc_init", record, 512);
call("fh_world_create", record, out);
const world = whole(out);
call("fh_world_open_replay", world, bytes, file.length, 0);
call("fh_world_get_replay_state", world, record, SIZE);
for (let tick = whole(record + FIRST_TICK); tick <= whole(record + LAST_TICK); tick++) {
  call("fh_world_seek_replay", world, tick);
  call("fh_world_get_replay_state", world, record, SIZE);
  assert.equal(new DataView(wasm.memory.buffer).getUint32(record + FLAGS, true) & ~LABELLED, 0, `tick ${tick}`);
}
call("fh_world_hash", world, out);
console.log(`${whole(record + HASHES)} hashes, the last ${whole(out).toString(16).padStart(16, "0")}`);
