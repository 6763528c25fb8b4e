import assert from "node:assert/strict";
import { test } from "node:test";
import { Batch, CharacterFlags, CharacterInput, CharacterState, ColliderPose, Hit, Status, World } from "foothold";
import { wasm } from "#module";
import { assertNear, failure, play, stage, xyz } from "./stage.js";

function crowd(world: World, count: number, flags = CharacterFlags.None) {
  return Array.from({ length: count }, (_, index) => world.createCharacter({ position: xyz(0, 0.2, index), flags }));
}

test("columns, records and plain arrays give the same result", () => {
  const hashes = ["columns", "records", "array"].map((way) => {
    const world = new World();
    world.createPlane();
    const [characters, inputs] = [crowd(world, 3), new Batch(CharacterInput, 3)];
    const plain = characters.map((_, index) => ({ velocity: xyz(index + 1, 0, 0) }));
    const { values, stride } = inputs.column("velocity");
    for (const [index, input] of plain.entries()) {
      if (way === "columns") values[index * stride] = input.velocity.x;
      if (way === "records") inputs.set(index, input);
    }
    world.setInputs(BigUint64Array.from(characters), way === "array" ? plain : inputs);
    play(world, 60);
    const states = world.getStates(characters);
    const position = states.column("position");
    assert.deepEqual(
      [...states],
      characters.map((character) => world.getState(character)),
    );
    assert.equal(position.values[2 * position.stride], states.get(2).position.x);
    assertNear(states.get(2).velocity, xyz(3, 0, 0));
    return world.hash();
  });
  assert.equal(new Set(hashes).size, 1);
});

test("a batch keeps its records and its columns as it grows, and a new pose has no rotation", () => {
  const poses = new Batch(ColliderPose);
  const rotation = poses.column("rotation");
  poses.length = 1;
  poses.set(0, { position: xyz(1, 2, 3) });
  poses.length = 100;
  assert.equal(rotation.values[99 * rotation.stride + 3], 1);
  assertNear(poses.get(0).position, xyz(1, 2, 3), 0);
  assert.throws(() => poses.get(100), RangeError);
  assert.throws(() => (poses.length = -1), RangeError);
});

test("a batch of the wrong length or kind is refused", () => {
  const { world, hero } = stage();
  const short = failure(Status.InvalidArgument, /0 records for 1 handles/);
  assert.throws(() => world.setInputs([hero], new Batch(CharacterInput)), short);
  // @ts-expect-error The types refuse it too.
  assert.throws(() => world.getStates([hero], new Batch(Hit)), failure(Status.InvalidArgument, /CharacterState/));
});

test("every event is polled, however many, and those that a full queue lost are counted", () => {
  const counts = [4096, 100].map((eventCapacity) => {
    const world = new World({ eventCapacity });
    world.createPlane();
    crowd(world, 600, CharacterFlags.Events);
    play(world, 30);
    const polled = world.pollEvents().length;
    assert.equal(world.pollEvents().length, 0);
    return [polled, world.takeDroppedEvents()];
  });
  assert.ok(counts[0][0] >= 600);
  assert.deepEqual(counts, [
    [counts[0][0], 0],
    [100, counts[0][0] - 100],
  ]);
});

test("nothing goes stale when the memory grows for arguments, for the library or for a list", () => {
  const { world, hero } = stage();
  const states = world.getStates([hero], new Batch(CharacterState));
  const { values } = states.column("position");
  const growing = <T>(action: () => T) => {
    const [before, result] = [wasm.memory.buffer, action()];
    assert.notEqual(wasm.memory.buffer, before, "the memory did not grow");
    return result;
  };
  const heights = new Float32Array(400 * 400).fill(-5);
  const field = growing(() => world.createHeightfield({ userData: 3 }, { columns: 400, rows: 400 }, heights));
  assert.equal(world.getColliderDesc(field).userData, 3n);
  const triangles = growing(() => world.getColliderTriangles(field));
  assert.deepEqual([triangles.length, triangles.get(triangles.length - 1).a.y], [2 * 399 * 399, -5]);
  assert.equal(new Set(growing(() => crowd(world, 50_000))).size, 50_000);
  world.teleport(hero, xyz(-1, 0, 0));
  world.getStates([hero], states);
  assert.equal(values[0], -1);
});
