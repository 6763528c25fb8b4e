/** A world with a hero in it, which records itself. It knows nothing of the page, so it runs under node too. */

import {
  Batch,
  CharacterEvent,
  CharacterState,
  InputFlags,
  MotionKind,
  MovementMode,
  World,
  type Character,
  type Position,
} from "foothold";
import { Vector3 } from "three";
import { Horde } from "./horde";
import type { Settings } from "./settings";

export const TICK = 1 / 60;
export const HERO_KEY = 1n;
const RECORDED_SECONDS = 120;
const DASH = { metres: 4, seconds: 0.16 };

/** What a player asks for in one tick. */
export class Intent {
  /** Level, along the world's axes, at a length of at most 1. */
  readonly way = new Vector3();
  jump = false;
  crouch = false;
  sprint = false;
  dash = false;
}

export interface Level {
  /** Where the hero starts, and starts again. */
  start: Position;
  /** A hero that falls below this height starts again. */
  bottom: number;
  /** The layers that a horde walks on, if not all. */
  walkable?: bigint;
  /** Moves platforms and answers the last tick's events. */
  beforeTick?(game: Game): void;
}

export class Game {
  readonly hero: Character;
  readonly state = new CharacterState();
  readonly events = new Batch(CharacterEvent);
  readonly horde: Horde;
  ticks = 0;
  /** A running average of what the library takes for a tick. */
  tickMilliseconds = 0;
  flying = false;
  private canDash = true;

  /** `world` holds the level's colliders, and now belongs to the game. */
  constructor(
    readonly world: World,
    readonly level: Level,
    readonly settings: Settings,
  ) {
    this.hero = world.createCharacter({ key: HERO_KEY, position: level.start });
    this.horde = new Horde(world, this.hero, settings, level.walkable);
    this.applySettings();
    this.restart();
    world.startRecording({ seconds: RECORDED_SECONDS });
  }

  applySettings(): void {
    const { gravity, character, moves } = this.settings;
    this.world.setGravity({ x: 0, y: -gravity, z: 0 });
    this.world.setCharacterDesc(this.hero, { ...character, height: Math.max(character.height, 2 * character.radius) });
    this.world.setMoves(this.hero, moves);
    this.horde.applySettings();
  }

  restart(): void {
    this.world.teleport(this.hero, this.level.start);
    this.world.setFacing(this.hero, { x: 0, y: 0, z: -1 });
    this.world.getState(this.hero, this.state);
  }

  toggleFlying(): void {
    this.flying = !this.flying;
    this.world.forceMode(this.hero, this.flying ? MovementMode.Fly : MovementMode.None);
  }

  tick({ way, jump, crouch, sprint, dash }: Intent): void {
    const { world, hero, state } = this;
    this.level.beforeTick?.(this);
    const velocity = way
      .clone()
      .setY(this.flying ? Number(jump) - Number(crouch) : 0)
      .multiplyScalar(this.settings.speed);
    const flags = (jump ? InputFlags.Jump : 0) | (crouch ? InputFlags.Crouch : 0) | (sprint ? InputFlags.Sprint : 0);
    world.setInput(hero, { velocity, flags });

    this.canDash ||= state.mode !== MovementMode.Fall;
    if (dash && this.canDash) {
      const vector = new Vector3().copy(way.lengthSq() > 0 ? way : state.facing).setLength(DASH.metres);
      world.addMotion(hero, { kind: MotionKind.Dash, tag: 1, vector, duration: DASH.seconds });
      this.canDash = false;
    }

    const began = performance.now();
    world.tick(TICK);
    // In the first ticks the browser is still compiling the library.
    if (++this.ticks > 10) this.tickMilliseconds += (performance.now() - began - this.tickMilliseconds) / 30;
    world.pollEvents(this.events);
    if (world.getState(hero, state).position.y < this.level.bottom && !this.flying) this.restart();
  }
}
