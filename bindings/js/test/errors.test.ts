import assert from "node:assert/strict";
import { test } from "node:test";
import { Status, World, init, type Character } from "foothold";
import { call, wasm } from "#module";
import { DT, failure, stage, xyz } from "./stage.js";

test("a bad value is an exception that names it, and changes nothing", () => {
  const { world, hero } = stage();
  const before = world.hash();
  const mistakes: [() => unknown, RegExp][] = [
    [() => world.tick(NaN), /dt is NaN/],
    [() => world.createCharacter({ radius: -1 }), /radius is -1/],
    [() => world.createCharacter({ raduis: 1 } as object), /raduis is none of .*radius/],
    [() => world.createCharacter({ key: 1.5 }), /key is 1.5/],
    [() => world.setMoves(hero, { airJumps: -1 }), /airJumps is -1/],
    [() => world.setInput(hero, { velocity: [1, 0, 0] as never }), /NaN/],
    [() => world.createHull({}, [0, 0, 0, 1]), /4 numbers/],
    [() => world.loadLevel("level" as never), /Uint8Array/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, failure(Status.InvalidArgument, message));
  assert.throws(() => world.loadLevel(new Uint8Array(99)), failure(Status.BadData, /./));
  assert.throws(() => world.getState(undefined as unknown as Character), TypeError);
  assert.equal(world.hash(), before);
});

test("a stale handle and a world that was disposed of are refused", () => {
  const { world, hero } = stage();
  world.destroyCharacter(hero);
  assert.throws(() => world.getState(hero), failure(Status.InvalidHandle, /character/));
  world.dispose();
  world.dispose();
  assert.throws(() => world.tick(DT), failure(Status.InvalidHandle, /World has been disposed of/));
});

test("a trap stops the library with a clear error, and init starts it anew", async () => {
  const { world } = stage();
  const stopped = failure(Status.Panic, /has stopped \(RuntimeError.*await init\(\)/);
  const { handle } = world as unknown as { handle: bigint };
  // The library is made to write far outside its memory.
  assert.throws(() => call(wasm.fh_world_hash, handle, 0x7fff_0000), stopped);
  assert.throws(() => world.tick(DT), stopped);
  assert.throws(() => new World(), stopped);
  await init();
  const fresh = stage();
  assert.throws(() => world.tick(DT), failure(Status.Panic, /lost/));
  world.dispose();
  let calls = 0;
  fresh.world.setVelocityCallback(fresh.hero, () => calls++);
  assert.ok(fresh.world.move(fresh.hero, xyz(3, 0, 0), DT).position.x < 2 && calls > 0);
});
