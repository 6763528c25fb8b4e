/** The marks behind the slider, and what the check of the recording has found. */

import { ReplayFlags, VERSION } from "foothold";
import { find, setText, showSwatches } from "../ui/dom";
import { MARKS, type Survey } from "./survey";

export function showTimeline(survey: Survey): void {
  const { marks, reached, player } = survey;
  const canvas = find<HTMLCanvasElement>("#marks");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  const pen = Object.assign(canvas, { width, height }).getContext("2d")!;
  const x = (tick: number) => (width * (tick - player.first)) / Math.max(1, player.last - player.first);
  pen.fillStyle = "#243149";
  pen.fillRect(0, 0, x(reached), height);
  for (const { kind, from, to } of marks) {
    // States that last have the lower lane, and moments the upper one.
    const [top, share] = kind.includes(" or ") ? [0, 1] : kind === "held back" ? [0.68, 0.22] : [0.1, 0.5];
    pen.fillStyle = MARKS[kind];
    pen.fillRect(x(from), top * height, Math.max(2 * devicePixelRatio, x(to) - x(from)), share * height);
  }
  const counts = Object.entries(MARKS).map(([kind, colour]) => ({
    kind,
    colour,
    count: marks.filter((mark) => mark.kind === kind).length,
  }));
  showSwatches(
    "#legend",
    counts.filter(({ count }) => count > 0).map(({ kind, colour, count }) => [`${kind} × ${count}`, colour]),
  );
  setText("#verdict", verdict(survey));
  find("#verdict").classList.toggle("bad", (player.state.flags & (ReplayFlags.Damaged | ReplayFlags.Diverged)) !== 0);
}

function verdict({ isDone, reached, player: { state, first, last } }: Survey): string {
  const dotted = (version: number) => [1e6, 1e3, 1].map((unit) => Math.floor(version / unit) % 1000).join(".");
  const parts = [
    state.flags & ReplayFlags.Damaged ? "Damaged" : "",
    state.version === VERSION ? "" : `Recorded by ${dotted(state.version)}, played by ${dotted(VERSION)}`,
    state.flags & ReplayFlags.Diverged
      ? `Diverges at tick ${state.divergedTick}`
      : isDone
        ? `${state.hashes} ${state.hashes === 1n ? "hash matches" : "hashes match"}`
        : `Checking: ${Math.floor((100 * (reached - first)) / (last - first))}%`,
  ];
  return parts.filter(Boolean).join(" · ");
}
