// node exchange.js play|record FILE: checks a recording from another platform, or makes one for it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { ReplayFlags, World } from "foothold";
import { record } from "./recorded.js";

const [action, file] = process.argv.slice(2);
if (action === "record") {
  writeFileSync(file, record().bytes);
} else {
  const world = new World();
  world.openReplay(readFileSync(file));
  const state = world.getReplayState();
  while (state.tick < state.lastTick) {
    world.seekReplay(state.tick + 1n);
    assert.equal(world.getReplayState(state).flags & ~ReplayFlags.Labelled, 0, `tick ${state.tick}`);
  }
  console.log(`${state.hashes} hashes, the last ${world.hash().toString(16).padStart(16, "0")}`);
}
