/** Replay: a recording, its timeline, and one character's insides. */

import { ReplayFlags } from "foothold";
import { Vector2 } from "three";
import { MILLISECONDS, Replay } from "../replay/replay";
import { showTimeline } from "../replay/timeline";
import type { Controls } from "../ui/controls";
import { find, onClick, setText } from "../ui/dom";
import { reason, showMessage } from "../ui/notices";
import { keyText } from "../ui/words";
import { waterTime } from "../view/materials";
import type { Stage } from "../view/stage";
import type { Screen } from "./screen";

/** The trail covers this many ticks each way. */
const TRAIL_TICKS = 90;

export class ReplayScreen implements Screen {
  private replay?: Replay;
  private readonly slider = find<HTMLInputElement>("#tick");
  private readonly characters = find<HTMLSelectElement>("#character");
  private listed = "";
  /** A drag of the slider makes only one seek in a frame. */
  private wanted?: number;

  constructor(stage: Stage) {
    this.slider.addEventListener("input", () => (this.wanted = this.slider.valueAsNumber));
    this.characters.addEventListener("change", () => this.replay?.choose(BigInt(this.characters.value)));
    onClick("#playing", () => this.replay?.togglePlaying());
    onClick("#tick-back", () => this.replay?.seek(this.replay.player.tick - 1));
    onClick("#tick-on", () => this.replay?.seek(this.replay.player.tick + 1));
    onClick("#mark-back", () => this.replay?.seekMark(-1));
    onClick("#mark-on", () => this.replay?.seekMark(1));
    stage.canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
      if (document.body.dataset.screen !== "replay") return;
      const point = new Vector2((2 * offsetX) / innerWidth - 1, 1 - (2 * offsetY) / innerHeight);
      const key = this.replay?.scene.pick(stage.camera, point);
      if (key !== undefined) this.replay?.choose(key);
    });
  }

  get name(): string {
    return this.replay ? "replay" : "no-replay";
  }

  /** If this throws, the recording that was open stays. */
  open(title: string, bytes: Uint8Array): void {
    const replay = new Replay(title, bytes);
    this.replay?.dispose();
    this.replay = replay;
    const { player } = replay;
    Object.assign(this.slider, { min: player.first, max: player.last });
    if (!(player.state.flags & ReplayFlags.Damaged)) return;
    try {
      player.seek(player.last + 1);
    } catch (error) {
      showMessage(`${title} is damaged, and only what is whole of it plays: ${reason(error)}`);
    }
  }

  frame(stage: Stage, controls: Controls, seconds: number, mustDraw: boolean): void {
    const { replay } = this;
    if (!replay) return mustDraw ? stage.draw() : undefined;
    if (controls.wasPressed("jump")) replay.togglePlaying();
    if (controls.wasPressed("left")) replay.seek(replay.player.tick - 1);
    if (controls.wasPressed("right")) replay.seek(replay.player.tick + 1);
    controls.forgetPresses();
    if (this.wanted !== undefined) replay.seek(this.wanted);
    this.wanted = undefined;
    replay.play(seconds * Number(find<HTMLSelectElement>("#speed").value));

    const { survey } = replay;
    if (!survey.isDone || mustDraw) {
      replay.isStale ||= Math.abs(survey.reached - replay.player.tick) <= TRAIL_TICKS;
      for (const end = performance.now() + MILLISECONDS; !survey.isDone && performance.now() < end;) survey.advance();
      replay.isStale ||= survey.isDone;
      showTimeline(survey);
    }
    const hasChanged = replay.isStale || mustDraw;
    if (hasChanged) this.show(replay);
    if (replay.scene.chase.steer(controls) || hasChanged || replay.isPlaying) {
      replay.scene.draw(stage, replay.isPlaying ? seconds : Infinity);
    }
  }

  private show(replay: Replay): void {
    const { player, scene } = replay;
    const everyone = player.characters();
    if (replay.survey.key === undefined && everyone.length > 0) replay.choose(everyone[0].key);
    const { key, trail } = replay.survey;
    const chosen = key === undefined ? null : player.world.findCharacter(key);
    const near = Array.from({ length: 2 * TRAIL_TICKS }, (_, at) => trail.get(player.tick - TRAIL_TICKS + at));
    scene.sync(everyone, chosen);
    scene.inspector.show(
      player.world,
      chosen,
      near.filter((point) => !!point),
    );
    waterTime.value = player.state.seconds;
    replay.isStale = false;

    const keys = [...new Set([...everyone.map((each) => each.key), ...(key === undefined ? [] : [key])])];
    if (keys.join() !== this.listed)
      this.characters.replaceChildren(...keys.map((each) => new Option(keyText(each), String(each))));
    this.listed = keys.join();
    if (this.characters.value !== String(key)) this.characters.value = String(key);
    this.slider.valueAsNumber = player.tick;
    const label = player.state.flags & ReplayFlags.Labelled ? ` · the game's ${player.state.label}` : "";
    setText("#time", `Tick ${player.tick} of ${player.last} · ${player.state.seconds.toFixed(2)} s${label}`);
    setText("#playing", replay.isPlaying ? "Pause" : "Play");
    setText("#title", replay.title);
  }
}
