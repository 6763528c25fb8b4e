import assert from "node:assert/strict";
import { test } from "node:test";
import { ReplayFlags, Status, World } from "foothold";
import { record } from "./recorded.js";
import { assertNear, failure } from "./stage.js";

const { bytes, hashes, end } = record();

test("a recording replays what a callback answered, forwards and backwards", () => {
  const world = new World();
  world.openReplay(bytes);
  for (let tick = 1; tick <= 120; tick++) world.seekReplay(tick);
  const { flags, label, lastTick } = world.getReplayState();
  assert.deepEqual([flags, label, lastTick, world.hash()], [ReplayFlags.Labelled, 1120n, 120n, hashes[1]]);
  const hero = world.findCharacter(4);
  assert.ok(hero && end.z < 4);
  assertNear(world.getState(hero).position, end, 0);
  world.seekReplay(60n);
  assert.equal(world.hash(), hashes[0]);
});

test("a cut recording plays as far as it goes, and other bytes are refused", () => {
  const world = new World();
  assert.throws(() => world.openReplay(new World().saveLevel()), failure(Status.BadData, /recording/));
  world.openReplay(bytes.subarray(0, -100));
  assert.ok(world.getReplayState().flags & ReplayFlags.Damaged);
  world.seekReplay(60);
  assert.equal(world.hash(), hashes[0]);
});
