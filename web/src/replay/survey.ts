/** Plays a whole recording in the background, to check it and to find what happened to one character. */

import { BlockedBy, CharacterState, EventKind, MovementMode, StateFlags } from "foothold";
import { Vector3 } from "three";
import { Player } from "./player";

/** Each with its colour. */
export const MARKS = {
  jump: "#5fd68b",
  landing: "#58a6ff",
  step: "#d9e2ef",
  "change of move": "#c792ff",
  trigger: "#3fe0d8",
  "held back": "#ffb340",
  "stuck or crushed": "#ff5d5d",
  "lost or diverged": "#ff2fa8",
};

export interface Mark {
  kind: keyof typeof MARKS;
  /** Its first and last ticks. */
  from: number;
  to: number;
}

const OF_EVENT = new Map<EventKind, Mark["kind"]>([
  [EventKind.Jumped, "jump"],
  [EventKind.Landed, "landing"],
  [EventKind.Stepped, "step"],
  [EventKind.ModeChanged, "change of move"],
  [EventKind.TriggerEnter, "trigger"],
]);
const isPlain = (mode: MovementMode) => mode <= MovementMode.Fall;

export class Survey {
  /** In order of their first ticks. */
  readonly marks: Mark[] = [];
  /** Where the character was, by tick. */
  readonly trail = new Map<number, Vector3>();
  readonly player: Player;
  /** The last tick that has been looked at. */
  reached: number;
  private readonly latest = new Map<Mark["kind"], Mark>();
  private readonly state = new CharacterState();

  constructor(
    bytes: Uint8Array,
    readonly key: bigint | undefined,
  ) {
    this.player = new Player(bytes);
    this.reached = this.player.first;
  }

  get isDone(): boolean {
    return this.reached >= this.player.last;
  }

  advance(): void {
    try {
      this.player.seek(++this.reached);
    } catch {
      return this.mark("lost or diverged");
    }
    const { world, events, state } = this.player;
    if (Number(state.divergedTick) === this.reached) this.mark("lost or diverged");
    const character = this.key === undefined ? null : world.findCharacter(this.key);
    if (character === null) return;
    for (const event of events) {
      const kind = event.character === character && OF_EVENT.get(event.kind);
      if (kind && !(kind === "change of move" && isPlain(event.mode) && isPlain(event.previousMode))) this.mark(kind);
    }
    const { position, blockedBy, flags } = world.getState(character, this.state);
    if (blockedBy !== BlockedBy.None) this.mark("held back");
    if (flags & (StateFlags.Stuck | StateFlags.Crushed)) this.mark("stuck or crushed");
    this.trail.set(this.reached, new Vector3().copy(position));
  }

  /** Ticks that follow one another make one mark. */
  private mark(kind: Mark["kind"]): void {
    let mark = this.latest.get(kind);
    if (!mark || mark.to < this.reached - 1) {
      this.marks.push((mark = { kind, from: this.reached, to: this.reached }));
      this.latest.set(kind, mark);
    }
    mark.to = this.reached;
  }
}
