/** Tells what dropped files are, and reads the one that matters. */

import type { Object3D } from "three";
import { readGltf } from "./gltf";
import { readObj } from "./obj";
import { trianglesOf } from "./triangles";

export interface Model {
  kind: "model";
  /** In the file's own units and axes. */
  triangles: Float32Array;
  /** With its own materials, if it has any. */
  scene?: Object3D;
  notes: string[];
}

export interface Saved {
  kind: "level" | "recording";
  bytes: Uint8Array;
}

type Format = "level" | "recording" | "gltf" | "obj";

const BY_MAGIC = new Map<string, Format>([
  ["FHLV", "level"],
  ["FHRC", "recording"],
  ["glTF", "gltf"],
]);
const BY_EXTENSION = new Map<string, Format>([
  ["gltf", "gltf"],
  ["glb", "gltf"],
  ["obj", "obj"],
]);

async function formatOf(file: File): Promise<Format | undefined> {
  const extension = file.name.toLowerCase().split(".").at(-1) ?? "";
  return BY_MAGIC.get(await file.slice(0, 4).text()) ?? BY_EXTENSION.get(extension);
}

/** The one among them that is not a side file. */
export async function mainFile(files: File[]): Promise<{ file: File; format: Format }> {
  const all = await Promise.all(files.map(async (file) => ({ file, format: await formatOf(file) })));
  const known = all.flatMap(({ file, format }) => (format ? [{ file, format }] : []));
  if (known.length === 1) return known[0];
  if (known.length > 1) throw new Error("drop one level or recording at a time.");
  if (files.every((file) => file.size === 0)) throw new Error("it is empty.");
  throw new Error("it is not a glTF or OBJ file, nor a level or a recording that Foothold saved.");
}

export async function read(file: File, format: Format, others: File[]): Promise<Model | Saved> {
  if (file.size === 0) throw new Error("it is empty.");
  if (format === "level" || format === "recording") {
    return { kind: format, bytes: new Uint8Array(await file.arrayBuffer()) };
  }
  const { scene, notes } =
    format === "gltf" ? await readGltf(file, others) : { scene: readObj(await file.text()), notes: [] };
  const triangles = trianglesOf(scene);
  if (triangles.length === 0) throw new Error("it has no triangles to walk on.");
  if (!triangles.every(Number.isFinite)) throw new Error("a face has a corner that is missing or is not a number.");
  return { kind: "model", triangles, scene: format === "gltf" ? scene : undefined, notes };
}
