/** A recording to look at, for a visitor who has none. */

import { World } from "foothold";
import { Course } from "./course";
import { Game } from "./game";
import { defaultSettings } from "./settings";
import { tour } from "./tour";

export function recordTour(): Uint8Array {
  const world = new World();
  try {
    const course = new Course(world);
    const game = new Game(world, course, defaultSettings());
    for (const intent of tour(game, course)) game.tick(intent);
    return world.saveRecording();
  } finally {
    world.dispose();
  }
}
