// The cost of a character's frame, with the way in and out of WebAssembly. The controllers take turns, so that they
// share whatever else loads the machine.
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { CONTROLLERS } from "./controllers.js";
import { LEVELS } from "./levels.js";

const [COUNT, TURNS, WARM_UP_TURNS, FRAMES_PER_TURN, SPEED] = [500, 15, 3, 20, 4];

function cpuMicroseconds(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

console.log("| Level | Controller | µs for a character | Against the first | Metres walked | Grounded |");
console.log("| --- | --- | --- | --- | --- | --- |");
for (const level of LEVELS) {
  const starts = Array.from({ length: COUNT }, (_, i) => ({ x: (i % 15) * 8 - 56, y: level.top, z: i / 4.5 - 56 }));
  const entrants = Object.entries(CONTROLLERS).map(([name, make]) => {
    return { name, frame: make(level, starts), results: new Float64Array(3 * COUNT), cost: 0, metres: 0, grounded: 0 };
  });
  for (let turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
    const heading = (i: number) => 2.4 * i + 0.3 * turn;
    const wishes = new Float32Array(
      starts.flatMap((_, i) => [SPEED * Math.cos(heading(i)), SPEED * Math.sin(heading(i))]),
    );
    for (const entrant of entrants) {
      const [{ frame, results }, before] = [entrant, entrant.results.slice()];
      const cost = cpuMicroseconds(() => {
        for (let index = 0; index < FRAMES_PER_TURN; index++) frame(wishes, results);
      });
      if (turn < 0) continue;
      entrant.cost += cost / (COUNT * TURNS * FRAMES_PER_TURN);
      for (let at = 0; at < results.length; at += 3) {
        entrant.metres += Math.hypot(results[at] - before[at], results[at + 1] - before[at + 1]) / COUNT;
        entrant.grounded += (100 * results[at + 2]) / (COUNT * TURNS);
      }
    }
  }
  for (const { name, cost, metres, grounded } of entrants) {
    const cells = [cost.toFixed(1), (cost / entrants[0].cost).toFixed(1), metres.toFixed(1), `${grounded.toFixed(0)}%`];
    console.log(`| ${level.name} | ${name} | ${cells.join(" | ")} |`);
  }
}

const module = readFileSync(new URL(import.meta.resolve("foothold/foothold.wasm")));
const [plain, gzip, brotli] = [module, gzipSync(module), brotliCompressSync(module)].map((bytes) =>
  (bytes.length / 1e6).toFixed(2),
);
console.log(`\nfoothold.wasm is ${plain} MB, ${gzip} MB with gzip and ${brotli} MB with Brotli.`);
