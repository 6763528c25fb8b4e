import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapSpaceStatistics } from "node:v8";
import { Batch, CharacterEvent, CharacterFlags, CharacterInput, CharacterState, ColliderPose, Hit } from "foothold";
import { DT, stage, xyz } from "./stage.js";

const FRAMES = 1000;
const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_used_size ?? NaN;

/** The fewest bytes that a frame allocates, in rounds that give the compiler time to do its work. */
function garbagePerFrame(frame: () => void, rounds: number): number {
  let least = Infinity;
  for (let round = 0; round < rounds && least >= 4; round++) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = young();
    for (let index = 0; index < FRAMES; index++) frame();
    const bytes = young() - before;
    if (profiler.stop().statistics.length === 0) least = Math.min(least, bytes / FRAMES);
  }
  return least;
}

// The smallest object has 12 bytes, and measuring makes about two for each frame.
test("a frame of batches, single calls, events and callbacks makes no garbage", () => {
  const { world, wall, hero } = stage();
  const flags = CharacterFlags.Events;
  const characters = Array.from({ length: 8 }, (_, index) =>
    world.createCharacter({ position: xyz(0, 0, index + 2), flags }),
  );
  const [inputs, states] = [new Batch(CharacterInput, characters.length), new Batch(CharacterState)];
  const [events, hits, poses, walls] = [new Batch(CharacterEvent), new Batch(Hit), new Batch(ColliderPose, 1), [wall]];
  const [state, hit, event, velocity] = [
    new CharacterState(),
    new Hit(),
    new CharacterEvent(),
    inputs.column("velocity"),
  ];
  const [input, down, filter] = [{ velocity: xyz(2.5, 0, 0) }, xyz(0, -1.5, 0), { ignoredCharacter: hero }];
  const seen = { frames: 0, events: 0, callbacks: 0, casts: 0 };
  poses.set(0, { position: xyz(2.5, 1, 0) });
  world.setVelocityCallback(hero, () => seen.callbacks++);

  const frame = () => {
    const speed = seen.frames++ % 120 < 70 ? 3 : -3;
    for (let index = 0; index < characters.length; index++) velocity.values[index * velocity.stride] = speed;
    world.setColliderPoses(walls, poses, DT);
    world.setInputs(characters, inputs);
    world.setInput(hero, input);
    world.tick(DT);
    world.getStates(characters, states);
    for (let index = 0; index < states.length; index++) states.get(index, state);
    world.pollEvents(events);
    for (let index = 0; index < events.length; index++) if (events.get(index, event).character) seen.events++;
    world.getHits(hero, hits);
    if (world.castRay(world.getState(hero, state).position, down, filter, hit)) seen.casts++;
  };
  const bytes = garbagePerFrame(frame, 60);
  assert.ok(bytes < 4, `a frame allocates ${bytes} bytes`);
  assert.ok(seen.events > 100 && seen.callbacks > 100 && seen.casts > 100, JSON.stringify(seen));
  assert.ok(garbagePerFrame(() => world.getState(hero), 3) > 100, "the measure misses a new state");
});
