// node run.mjs FOLDER: calls the library, and plays the golden scene, as cargo built them for WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const OK = 0;
const ERROR_INVALID_ARGUMENT = 1;
const ERROR_INVALID_HANDLE = 2;

// No imports: the library asks nothing of its host.
const load = (file) =>
  new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(process.argv[2], file))), {}).exports;
const wasm = load("foothold.wasm");
// A page that the module's allocator does not know of.
const scratch = wasm.memory.grow(1) * 65536;
const memory = () => new DataView(wasm.memory.buffer);

function lastError() {
  const bytes = new Uint8Array(wasm.memory.buffer, wasm.fh_last_error());
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

function call(name, ...args) {
  assert.equal(wasm[name](...args), OK, lastError());
}

// Creates an object from its default description. The size is larger than any struct's, which is allowed.
function create(kind, creator, ...world) {
  call(`fh_${kind}_desc_init`, scratch, 512);
  call(creator, ...world, scratch, scratch + 512);
  return memory().getBigUint64(scratch + 512, true);
}

const tests = {
  "the golden scene ends in the same hash as on other platforms"() {
    const hash = BigInt.asUintN(64, load("examples/golden.wasm").golden_hash());
    const expected = readFileSync(new URL("../golden/hash.txt", import.meta.url), "utf8").trim();
    assert.equal(hash.toString(16).padStart(16, "0"), expected);
  },

  "a character walks on a plane"() {
    const world = create("world", "fh_world_create");
    create("collider", "fh_collider_create_plane", world);
    const character = create("character", "fh_character_create", world);
    new Float32Array(wasm.memory.buffer, scratch, 128).fill(0).set([3, 0, 0]);
    call("fh_character_set_input", world, character, scratch, 512);
    for (let tick = 0; tick < 120; tick++) call("fh_world_tick", world, 1 / 60);
    call("fh_character_get_state", world, character, scratch, 512);
    const [x, y] = new Float64Array(wasm.memory.buffer, scratch, 2);
    // Getting up to 3 m/s at 40 m/s^2 loses v^2 / 2a.
    assert.ok(Math.abs(x - (6 - 9 / 80)) < 0.05 && Math.abs(y - 0.01) < 0.003, `it is at ${x}, ${y}`);
    call("fh_world_destroy", world);
  },

  "bad input gets a status and a message"() {
    const world = create("world", "fh_world_create");
    assert.equal(wasm.fh_world_tick(world, NaN), ERROR_INVALID_ARGUMENT);
    assert.match(lastError(), /dt is NaN/);
    assert.notEqual(wasm.fh_world_set_threads(world, 4), OK);
    call("fh_world_tick", world, 0.1);
    call("fh_world_destroy", world);
    assert.equal(wasm.fh_world_tick(world, 0.1), ERROR_INVALID_HANDLE);
  },
};

let failed = 0;
for (const [name, test] of Object.entries(tests)) {
  try {
    test();
    console.log(`${name} ... ok`);
  } catch (error) {
    console.log(`${name} ... FAILED\n${error.stack}`);
    failed++;
  }
}
console.log(`${Object.keys(tests).length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
