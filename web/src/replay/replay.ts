/** An open recording: where it is, whether it plays, and who is chosen. */

import { MathUtils } from "three";
import { reason, showMessage } from "../ui/notices";
import { release } from "../view/stage";
import { Player } from "./player";
import { ReplayScene } from "./scene";
import { Survey } from "./survey";

/** The most time in a frame for playing, and again for the survey. */
export const MILLISECONDS = 12;

/** The most ticks that are skipped at the start. */
const EMPTY_TICKS = 600;

export class Replay {
  readonly player: Player;
  readonly scene: ReplayScene;
  survey: Survey;
  isPlaying = false;
  /** What is drawn is not the present tick. */
  isStale = true;
  /** The second of the recording that playing has got to. */
  private clock = 0;

  constructor(
    readonly title: string,
    bytes: Uint8Array,
  ) {
    this.player = new Player(bytes);
    this.scene = new ReplayScene(this.player.world);
    this.skipEmptyStart();
    this.survey = new Survey(bytes, this.player.characters().at(0)?.key);
  }

  dispose(): void {
    release(this.scene);
    for (const { world } of [this.player, this.survey.player]) world.dispose();
  }

  choose(key: bigint): void {
    this.survey.player.world.dispose();
    this.survey = new Survey(this.player.bytes, key);
    this.isStale = true;
  }

  /** Pauses there. If that tick is lost, it says why and stays where it is. */
  seek(tick: number): void {
    const { player } = this;
    this.isPlaying = false;
    this.isStale = true;
    const wanted = MathUtils.clamp(tick, player.first, player.last);
    try {
      if (wanted !== player.tick) player.seek(wanted);
    } catch (error) {
      showMessage(`Cannot go to tick ${wanted}: ${reason(error)}`);
    }
  }

  seekMark(direction: 1 | -1): void {
    const ahead = this.survey.marks.filter(({ from }) => direction * (from - this.player.tick) > 0);
    const mark = ahead.at(direction > 0 ? 0 : -1);
    if (mark) this.seek(mark.from);
  }

  togglePlaying(): void {
    const starts = !this.isPlaying;
    this.seek(starts && this.player.tick === this.player.last ? this.player.first : this.player.tick);
    this.isPlaying = starts;
    this.clock = this.player.state.seconds;
  }

  /** An engine's recording often begins before its scene has been mirrored, with nothing to see. */
  private skipEmptyStart(): void {
    const { player } = this;
    const end = Math.min(player.last, player.first + EMPTY_TICKS);
    for (let tick = player.first + 1; tick <= end && player.characters().length === 0; tick++) this.seek(tick);
  }

  play(seconds: number): void {
    const { player } = this;
    this.clock += seconds;
    for (const end = performance.now() + MILLISECONDS; this.isPlaying && player.state.seconds < this.clock;) {
      const next = player.tick + 1;
      this.seek(next);
      this.isPlaying = player.tick === next && next < player.last;
      if (performance.now() > end) this.clock = player.state.seconds;
    }
  }
}
