/** The course as data: a yard, and then a pier along -Z that calls for each move in turn. */

import { ColliderFlags, type ColliderDesc, type Given } from "foothold";
import type { Paint } from "../view/materials";

type Triple = [x: number, y: number, z: number];

export interface Piece {
  /** Its centre. */
  at: Triple;
  size: Triple;
  paint: Paint;
  /** A box by default. A ramp rises towards -Z, and a ramp down towards +Z. */
  form?: "cylinder" | "ramp" | "ramp down";
  role?: "ship" | "turntable" | "crate" | "pad";
  desc?: Given<ColliderDesc>;
}

const GROUND = { colour: "#a79f92", top: "#d6cdbd" };
const LAWN = { colour: "#c9b083", top: "#86c06c" };
const STONE = { colour: "#8a9bb8", top: "#eef0f4" };
const BLUE = { colour: "#5b97ec" };
const RED = { colour: "#f0695c" };
const YELLOW = { colour: "#f5bd3c" };
const SAND = { colour: "#e3cd98" };
const WOOD = { colour: "#b57a50", top: "#d9ab72" };
const WHITE = { colour: "#f4f1ea" };
const LADDER = { paint: { colour: "#ffcb3d", pattern: "rungs" }, desc: { flags: ColliderFlags.Ladder } } as const;

/** Hordes keep off this layer, so that no path leads along the bottom of the sea. */
export const SEA_LAYER = 2n;
/** Where the ship's pieces are measured from. */
export const SHIP_HOME: Triple = [0, 0, -97];

const box = (at: Triple, size: Triple, paint: Paint, more?: Partial<Piece>): Piece => ({ at, size, paint, ...more });
const pier = (from: number, to: number, paint: Paint, desc?: Piece["desc"]) =>
  box([0, -2.5, (from + to) / 2], [12, 5, from - to], paint, { desc });
const aboard = ([x, y, z]: Triple, size: Triple, paint: Paint, more?: Partial<Piece>) =>
  box([x, y, z + SHIP_HOME[2]], size, paint, { role: "ship", ...more });
const count = (length: number) => Array.from({ length }, (_, index) => index);

export const PIECES: Piece[] = [
  box([0, -5.5, -40], [1600, 1, 1600], { colour: "#7fc4c0" }, { desc: { layers: SEA_LAYER } }),
  box(
    [0, -5.6, -40],
    [1600, 10, 1600],
    { colour: "#1f8fcb", pattern: "water" },
    { desc: { flags: ColliderFlags.Water, layers: SEA_LAYER } },
  ),

  box([0, -2.5, 17], [30, 5, 34], GROUND),
  ...count(5).map((step) => box([0, 0.1 * (step + 1), 19.75 - 0.5 * step], [4, 0.2 * (step + 1), 0.5], STONE)),
  box([0, 0.6, 15.25], [4, 1.2, 4.5], STONE),
  box([0, 0.6, 10.5], [4, 1.2, 5], STONE, { form: "ramp down" }),
  box([-7.5, 1.25, 15.5], [3, 2.5, 5], LAWN, { form: "ramp" }),
  box([-10.5, 1.25, 13.9], [3, 2.5, 1.8], RED, { form: "ramp" }),
  box([-9, 1.25, 10.5], [6, 2.5, 5], STONE),
  ...[0.6, 1.2, 1.8].map((height, at) =>
    box([-12.5 + 2.6 * at, height / 2, 4], [1.6, height, 1.6], BLUE, { form: "cylinder" }),
  ),
  box([9, 0.12, 11], [7, 0.24, 7], YELLOW, { form: "cylinder", role: "turntable" }),
  box([9, 0.54, 11], [6.6, 0.6, 0.3], RED, { role: "turntable" }),
  ...[3, 2, 1].flatMap((across, row) =>
    count(across).map((at) =>
      box(
        [4.6 + 0.85 * (at + row / 2), 0.4 + 0.8 * row, 19],
        [0.8, 0.8, 0.8],
        { colour: "#d89a55" },
        { role: "crate" },
      ),
    ),
  ),

  pier(0, -13, GROUND),
  box([0, 0.5, -4.15], [6, 1, 0.3], RED),
  box([0, 1.475, -9.5], [4, 0.25, 3], BLUE),
  ...[-1.85, 1.85].flatMap((x) => [-8.15, -10.85].map((z) => box([x, 0.675, z], [0.3, 1.35, 0.3], STONE))),
  pier(-13, -16, { colour: "#7a563a" }, { speedScale: 0.4 }),
  pier(-16, -22, { colour: "#b5ecff" }, { grip: 0.1 }),
  pier(-22, -84, GROUND),
  box([0, 0.8, -26], [6, 1.6, 4], STONE),
  box([0, 2.25, -32], [6, 4.5, 8], STONE),
  box([2.2, 4.5, -39.5], [0.4, 9, 11], BLUE),
  box([0, 2, -48.5], [6, 4, 7], STONE),
  box([-1.5, 2, -44.96], [0.8, 4, 0.08], LADDER.paint, LADDER),
  box([0, 2, -64], [6, 4, 4], STONE),
  box([0, 2, -61.96], [0.8, 4, 0.08], LADDER.paint, LADDER),
  box([0, 5.55, -68.2], [6, 6.9, 0.4], BLUE),
  ...[-2.8, 2.8].map((x) => box([x, 1.05, -68.2], [0.4, 2.1, 0.4], BLUE)),
  box(
    [0, 0.03, -73],
    [2, 0.06, 2],
    { colour: "#35e08a" },
    { form: "cylinder", role: "pad", desc: { flags: ColliderFlags.Trigger } },
  ),
  box([0, 1.8, -77.2], [8, 3.6, 0.4], RED, { desc: { flags: ColliderFlags.NeverGrab } }),

  aboard([0, -0.45, 0], [14, 4.1, 5], WOOD),
  aboard([7, -0.46, 0], [4.98, 4.1, 4.98], WOOD, { form: "cylinder" }),
  aboard([-5, 2.4, 0], [3, 1.6, 3.6], WHITE),
  aboard([3, 3.8, -0.6], [1.2, 4.4, 1.2], WOOD),
  aboard([3, 6.1, -1], [2.4, 0.2, 2], WHITE),
  aboard([0, -0.45, 2.54], [3, 4.1, 0.08], LADDER.paint, LADDER),
  aboard([3, 3.9, 0.04], [0.8, 4.6, 0.08], LADDER.paint, LADDER),
  box([0, -2.6, -122], [26, 4.8, 26], SAND, { form: "cylinder" }),
  box([0, -0.2, -124], [15, 0.5, 15], LAWN, { form: "cylinder" }),
];

/** From each z on: a hint, and the height at which a restart puts the hero there, if it does. */
export const STATIONS: { z: number; hint: string; restartHeight?: number }[] = [
  { z: 27, hint: "Try the stairs, slopes and crates. The course is straight ahead", restartHeight: 0 },
  { z: 1, hint: "Jump at the hurdle to vault it", restartHeight: 0 },
  { z: -5, hint: "Crouch to get under" },
  { z: -12, hint: "Mud slows you, and ice has little grip" },
  { z: -21, hint: "Jump at the ledge to mantle", restartHeight: 0 },
  { z: -25, hint: "Jump to hang, and again to climb up" },
  { z: -29, hint: "Sprint, and jump along the blue wall", restartHeight: 4.5 },
  { z: -46, hint: "Jump, jump again in the air, and dash", restartHeight: 4 },
  { z: -63, hint: "Jump at the wall, and hold against it to slide", restartHeight: 4 },
  { z: -69, hint: "Step on the green pad", restartHeight: 0 },
  { z: -79, hint: "Swim to the ship, and climb its net", restartHeight: 0 },
  { z: -95, hint: "The ship carries you, on its ladders too" },
  { z: -110, hint: "That is the whole course. Now try your own level" },
];

/** The pieces' keys are unlike any that a game is likely to use, so a recording of the course is painted as it is. */
export const FIRST_KEY = 770_077_000n;

export function coursePaint(key: bigint): Paint | undefined {
  return PIECES[Number(key - FIRST_KEY)]?.paint;
}
