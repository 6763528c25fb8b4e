import assert from "node:assert/strict";
import { test } from "node:test";
import { Status, type VelocityCallback } from "foothold";
import { assertNear, failure, play, stage, xyz } from "./stage.js";

function walkingAtWall(callback: VelocityCallback | null) {
  const made = stage();
  made.world.setVelocityCallback(made.hero, callback);
  made.world.setInput(made.hero, { velocity: xyz(3, 0, 3) });
  return made;
}

test("a callback makes a wall sticky in its own world alone, until it is removed", () => {
  const [still, met] = [xyz(0, 0, 0), new Set()];
  const sticky = walkingAtWall((projection, hits) => {
    const hit = hits.get(hits.length - 1);
    if (hit.normal.x > -0.5) return;
    met.add(hit.collider).add(projection.character);
    projection.velocity = still;
  });
  const plain = walkingAtWall(() => undefined);
  const along = ({ world, hero }: typeof plain) => (play(world, 120), world.getState(hero).position.z);
  assert.ok(along(sticky) < 2.5 && along(plain) > 5);
  assert.deepEqual(met, new Set([sticky.wall, sticky.hero]));
  assertNear(still, xyz(0, 0, 0), 0);
  sticky.world.setVelocityCallback(sticky.hero, null);
  assert.ok(along(sticky) > 5);
});

test("what a callback throws comes out of the tick, and the world goes on", () => {
  const mistake = new TypeError("mine");
  const { world, hero } = walkingAtWall(() => {
    throw mistake;
  });
  assert.throws(() => play(world, 120), mistake);
  world.setVelocityCallback(hero, null);
  play(world, 120);
  assert.ok(world.getState(hero).position.z > 5);
});

test("the library cannot be called from a callback", () => {
  const { world, hero } = walkingAtWall(() => world.dispose());
  assert.throws(() => play(world, 120), failure(Status.Busy, /inside one of its callbacks/));
  assert.ok(world.getState(hero).position.x < 2);
});
