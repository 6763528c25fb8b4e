/** The library's values in plain words. */

import { BlockedBy, MovementMode, type CharacterState, type Position } from "foothold";

const AUTOMATIC_KEYS = 1n << 62n;

const HELD_BACK: Record<BlockedBy, string> = {
  [BlockedBy.None]: "nothing",
  [BlockedBy.Wall]: "a wall",
  [BlockedBy.Slope]: "too steep a slope",
  [BlockedBy.StepHeight]: "too high a step",
  [BlockedBy.NoTread]: "a step with no tread",
  [BlockedBy.NoHeadroom]: "too little headroom",
  [BlockedBy.LedgeGuard]: "the ledge guard",
  [BlockedBy.Character]: "another character",
};

/** "WallRun" becomes "wall run". */
export function words(name = "unknown"): string {
  return name.replace(/\B[A-Z]/g, " $&").toLowerCase();
}

/** The names of the flags that are set, from an enum of them. */
export function flagWords(flags: number, names: Record<number, string>): string {
  const bits = Array.from({ length: 31 }, (_, bit) => 1 << bit).filter((bit) => flags & bit);
  return bits.map((bit) => words(names[bit])).join(", ");
}

export function triple({ x, y, z }: Position): string {
  return [x, y, z].map((value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1")).join(", ");
}

export function stateReadings({ mode, velocity, position, blockedBy }: CharacterState): Record<string, string> {
  return {
    Mode: words(MovementMode[mode]),
    Speed: `${Math.hypot(velocity.x, velocity.y, velocity.z).toFixed(1)} m/s`,
    Position: triple(position),
    "Held back by": HELD_BACK[blockedBy],
  };
}

/** Automatic keys count up from a high bit, and are shown by their count. */
export function keyText(key: bigint): string {
  return key >> 32n === AUTOMATIC_KEYS >> 32n ? `auto ${key - AUTOMATIC_KEYS}` : String(key);
}
