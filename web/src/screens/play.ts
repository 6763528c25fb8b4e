/** Play: the built-in course. */

import { World } from "foothold";
import { Course } from "../game/course";
import { Game } from "../game/game";
import type { Settings } from "../game/settings";
import { tour, TourStuck } from "../game/tour";
import type { Controls } from "../ui/controls";
import { setText } from "../ui/dom";
import { showMessage } from "../ui/notices";
import type { Stage } from "../view/stage";
import type { Screen } from "./screen";
import { Walk } from "./walk";

function start(settings: Settings): { course: Course; walk: Walk } {
  const world = new World();
  const course = new Course(world);
  return { course, walk: new Walk(new Game(world, course, settings)) };
}

export class PlayScreen implements Screen {
  readonly name = "play";
  private present;

  constructor(private readonly settings: Settings) {
    this.present = start(settings);
  }

  get game(): Game {
    return this.present.walk.game;
  }

  toggleTour(): void {
    if (this.present.walk.pilot) return (this.present.walk.pilot = undefined);
    this.present.walk.dispose();
    const { walk, course } = (this.present = start(this.settings));
    walk.pilot = tour(walk.game, course);
    // From the left, the walls do not hide the hero.
    walk.chase.yaw = -0.6;
  }

  frame(stage: Stage, controls: Controls, seconds: number, mustDraw: boolean): void {
    const { walk, course } = this.present;
    try {
      walk.frame(stage, controls, seconds, mustDraw);
    } catch (error) {
      if (!(error instanceof TourStuck)) throw error;
      showMessage(`${error.message}. It is timed for the default settings, with no horde.`);
    }
    setText("#hint", course.hint);
    setText("#tour", walk.pilot ? "Take over" : "Watch a run");
  }
}
