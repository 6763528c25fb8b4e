// What both controllers walk on.
import type { Xyz } from "foothold";

export interface Box {
  centre: Xyz;
  half: Xyz;
}

export interface Level {
  name: string;
  boxes: Box[];
  mesh?: { vertices: Float32Array; indices: Uint32Array };
  /** Where characters are dropped from. */
  top: number;
}

const SIDE = 160;
const box = (x: number, y: number, z: number, wide: number, high: number, deep: number): Box => ({
  centre: { x, y, z },
  half: { x: wide / 2, y: high / 2, z: deep / 2 },
});

/** Blocks of 8 m, each with a house or a stepped platform. Characters start on the streets between them. */
function town(): Level {
  const boxes = [box(0, -0.5, 0, SIDE, 1, SIDE)];
  for (let x = -60; x <= 60; x += 8) {
    for (let z = -60; z <= 60; z += 8) {
      if ((x + z) % 16 === 0) boxes.push(box(x, 2, z, 5, 4, 5));
      else for (let step = 0; step < 4; step++) boxes.push(box(x, 0.1 + 0.2 * step, z, 5 - step, 0.2, 5 - step));
    }
  }
  return { name: "town of boxes", boxes, top: 0.1 };
}

/** Hills, with two triangles to the square metre. */
function terrain(): Level {
  const [vertices, indices]: number[][] = [[], []];
  for (let row = 0; row <= SIDE; row++) {
    for (let column = 0; column <= SIDE; column++) {
      const [x, z, at] = [column - SIDE / 2, row - SIDE / 2, row * (SIDE + 1) + column];
      vertices.push(x, Math.sin(x / 4) * Math.cos(z / 5) + 0.1 * Math.sin(x + 2 * z), z);
      if (row < SIDE && column < SIDE) indices.push(at, at + SIDE + 1, at + 1, at + 1, at + SIDE + 1, at + SIDE + 2);
    }
  }
  const mesh = { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
  return { name: "terrain of triangles", boxes: [], mesh, top: 1.2 };
}

export const LEVELS = [town(), terrain()];
