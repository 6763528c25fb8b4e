/** A game on the screen: the controls drive it at a fixed rate, and it is drawn between its ticks. */

import { Group, Vector3, type Object3D } from "three";
import { Intent, TICK, type Game } from "../game/game";
import { ENEMY } from "../game/horde";
import type { Controls } from "../ui/controls";
import { setText, showReadings } from "../ui/dom";
import { stateReadings } from "../ui/words";
import { ChaseCamera } from "../view/chase-camera";
import { Colliders } from "../view/colliders";
import { Crowd } from "../view/crowd";
import { Figure } from "../view/figure";
import { waterTime } from "../view/materials";
import { release, type Stage } from "../view/stage";

/** After this many seconds with nothing happening, it stops ticking and drawing until a control is touched. */
const IDLE_SECONDS = 15;
const UP = new Vector3(0, 1, 0);

export class Walk {
  /** Plays in the player's place, until it ends or a control is touched. */
  pilot?: Iterator<Intent, void>;
  readonly chase = new ChaseCamera();
  private readonly colliders = new Colliders();
  private readonly figure = new Figure();
  private readonly crowd = new Crowd();
  private readonly scene = new Group().add(this.figure, this.crowd);
  private owed = 0;
  private idle = 0;

  /** `looks` is drawn in place of the colliders. */
  constructor(
    readonly game: Game,
    private readonly looks?: Object3D,
  ) {
    this.scene.add(looks ?? this.colliders);
    this.syncColliders();
  }

  dispose(): void {
    release(this.scene);
    this.game.world.dispose();
  }

  frame(stage: Stage, controls: Controls, seconds: number, mustDraw: boolean, readings?: Record<string, string>): void {
    const { game } = this;
    if (controls.isUsed) this.pilot = undefined;
    const isMoving =
      game.horde.members.length > 0 ||
      new Vector3().copy(game.state.position).distanceTo(game.state.previousPosition) > 1e-4;
    const isBusy = this.chase.steer(controls) || controls.isUsed || mustDraw || isMoving || this.pilot;
    this.idle = isBusy ? 0 : this.idle + seconds;
    if (this.idle > IDLE_SECONDS) return;

    for (this.owed += seconds; this.owed >= TICK; this.owed -= TICK) {
      game.tick(this.pilotsIntent() ?? this.playersIntent(controls));
      if (this.owed < 3 * TICK) this.syncColliders();
    }
    this.draw(stage, seconds);

    const { members } = game.horde;
    const cost = {
      Characters: String(members.length + 1),
      "Time for a tick": `${game.tickMilliseconds.toFixed(2)} ms`,
    };
    showReadings({ ...stateReadings(game.state), ...cost, ...readings });
    setText("#horde", members.length > 0 ? "Dismiss the horde" : "Release a horde");
  }

  private syncColliders(): void {
    if (!this.looks) this.colliders.sync(this.game.world);
  }

  private pilotsIntent(): Intent | void {
    // It is put back only if it goes on, so one that throws is not asked again.
    const { pilot } = this;
    this.pilot = undefined;
    const intent = pilot?.next().value;
    if (intent) this.pilot = pilot;
    return intent;
  }

  private playersIntent(controls: Controls): Intent {
    if (controls.wasPressed("restart")) this.game.restart();
    if (controls.wasPressed("fly")) this.game.toggleFlying();
    const intent = new Intent();
    intent.way.set(controls.move.x, 0, -controls.move.y).applyAxisAngle(UP, this.chase.yaw);
    for (const button of ["jump", "crouch", "sprint"] as const) intent[button] = controls.isDown(button);
    intent.dash = controls.wasPressed("dash");
    controls.forgetPresses();
    return intent;
  }

  private draw(stage: Stage, seconds: number): void {
    const { world, hero, state, horde, settings, ticks } = this.game;
    const share = this.owed / TICK;
    const moves = world.getMovesState(hero);
    waterTime.value = (ticks + share) * TICK;
    this.colliders.place(share);
    this.figure.show(state, moves, settings.character, share, seconds);
    this.crowd.show(world, horde.members, () => ENEMY, share);
    const eyes = this.figure.position.clone().addScaledVector(UP, 0.8 * moves.height);
    this.chase.follow(stage.camera, world, eyes, UP, seconds);
    this.figure.visible = stage.camera.position.distanceTo(eyes) > 0.5;
    stage.draw(this.scene, this.chase.focus);
  }
}
