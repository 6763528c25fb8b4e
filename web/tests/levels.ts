/** One small room, as each kind of file. Its floor is at y = 2, and its walls are 6 m from its middle. */

import { ColliderFlags, init, World, type Vec3 } from "foothold";
import { BoxGeometry, Matrix4, Vector3 } from "three";

const BOXES = [
  { at: [0, 1.5, 0], size: [13, 1, 13] },
  ...[-6.25, 6.25].flatMap((side) => [
    { at: [side, 3.5, 0], size: [0.5, 3, 13] },
    { at: [0, 3.5, side], size: [13, 3, 0.5] },
  ]),
];

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
export const RED_PNG = Buffer.from(PIXEL, "base64");

function corners(matrix = new Matrix4()): number[] {
  return BOXES.flatMap(({ at: [x, y, z], size }) => [
    ...new BoxGeometry(...size).translate(x, y, z).applyMatrix4(matrix).toNonIndexed().attributes.position.array,
  ]);
}

export function obj(matrix?: Matrix4): string {
  const all = corners(matrix);
  const lines = Array.from({ length: all.length / 3 }, (_, at) => `v ${all.slice(3 * at, 3 * at + 3).join(" ")}`);
  const faces = Array.from({ length: all.length / 9 }, (_, at) => `f ${3 * at + 1} ${3 * at + 2} ${3 * at + 3}`);
  return ["mtllib room.mtl", "o room", ...lines, ...faces, "l 1 2 # a loose edge", ""].join("\n");
}

/** The glTF's mesh is at half size and 2 m down, and its node puts that right. */
export const BIN = Buffer.from(
  new Float32Array(corners(new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0, -1, 0))).buffer,
);

export function gltf(buffer?: string, image?: string, more = {}): string {
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [2, 2, 2], translation: [0, 2, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: image ? { baseColorTexture: { index: 0 } } : {} }],
    ...(image && { textures: [{ source: 0 }], images: [{ uri: image }] }),
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: BIN.length / 12,
        type: "VEC3",
        min: [-3.25, -0.5, -3.25],
        max: [3.25, 1.5, 3.25],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: BIN.length }],
    buffers: [{ uri: buffer, byteLength: BIN.length }],
    ...more,
  });
}

export function glb(): Buffer {
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const json = gltf().padEnd(4 * Math.ceil(gltf().length / 4));
  const header = ["glTF", words(2, 28 + json.length + BIN.length)];
  const parts = [...header, words(json.length), "JSON", json, words(BIN.length), "BIN\0", BIN];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export async function roomWorld(gravity?: Vec3): Promise<World> {
  await init();
  const world = new World({ gravity });
  for (const { at, size } of BOXES)
    world.createBox({ position: new Vector3(...at) }, new Vector3(...size).divideScalar(2));
  world.createSphere({ position: { x: 3, y: 2, z: 3 }, flags: ColliderFlags.Trigger }, 1);
  return world;
}
