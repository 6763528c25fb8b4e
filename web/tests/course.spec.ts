/** The course under node, with no browser. */

import { expect, test } from "@playwright/test";
import { init, MovementMode, ReplayFlags, World } from "foothold";
import { Vector3 } from "three";
import { Course } from "../src/game/course";
import { Game, HERO_KEY, Intent } from "../src/game/game";
import { defaultSettings } from "../src/game/settings";
import { tour } from "../src/game/tour";
import { Survey } from "../src/replay/survey";

let game: Game;
let course: Course;

test.beforeEach(async () => {
  await init();
  const world = new World();
  course = new Course(world);
  game = new Game(world, course, defaultSettings());
});
test.afterEach(() => game.world.dispose());

test("the course can be finished, and that takes every move", () => {
  const modes = new Set<string>();
  for (const intent of tour(game, course)) {
    game.tick(intent);
    modes.add(MovementMode[game.state.mode]);
  }
  expect([...modes].sort()).toEqual([
    "Fall",
    "Hang",
    "Ladder",
    "Mantle",
    "Swim",
    "Vault",
    "Walk",
    "WallRun",
    "WallSlide",
  ]);
  expect(course.hint).toContain("the whole course");
  game.restart();
  expect(game.state.position.z).toBe(-79);
});

test("a horde closes in on the hero, and its recording replays", () => {
  expect([...game.horde.release()].at(-1)).toBe(1);
  const near = () => game.world.overlapSphere(game.state.position, 4.5).length;
  expect(game.horde.members).toHaveLength(200);
  expect(near()).toBeLessThan(10);
  while (game.ticks < 600) game.tick(new Intent());
  expect(near()).toBeGreaterThan(100);

  const survey = new Survey(game.world.saveRecording(), HERO_KEY);
  while (!survey.isDone) survey.advance();
  expect(survey.player.state.flags & ReplayFlags.Diverged).toBe(0);
  expect(survey.player.characters()).toHaveLength(201);
  expect(survey.trail.get(600)).toEqual(new Vector3().copy(game.state.position));
});
