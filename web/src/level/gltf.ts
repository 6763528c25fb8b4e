/** glTF, whose side files can come only from among those that were dropped with it. */

import { LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const UNSUPPORTED = new Map([
  ["KHR_draco_mesh_compression", "Draco compression"],
  ["KHR_texture_basisu", "KTX2 textures"],
]);

/** The name that a relative URI ends in. Exporters differ in whether they escape it, and in their slashes. */
function fileName(uri: string): string {
  const name = uri.split(/[/\\]/).at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** A texture that cannot be had is only noted, since the level can be walked without it. */
export async function readGltf(file: File, others: File[]): Promise<{ scene: Object3D; notes: string[] }> {
  const lent: string[] = [];
  const notes = new Set<string>();
  const plain = (name: string) => name.normalize().toLowerCase();
  const refuse = (why: string) => {
    notes.add(`A texture is left out: ${why}`);
    return new Error(why);
  };
  // Every address that the loader would fetch goes through this.
  const manager = new LoadingManager().setURLModifier((uri) => {
    if (/^(data|blob):/i.test(uri)) return uri;
    if (/^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(uri)) throw refuse(`it refers to ${uri}, and this page fetches nothing.`);
    const side = others.find((other) => plain(other.name) === plain(fileName(uri)));
    if (!side) throw refuse(`it needs ${fileName(uri)}. Drop them together.`);
    lent.push(URL.createObjectURL(side));
    return lent[lent.length - 1];
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register(({ json }) => {
    for (const name of (json as { extensionsRequired?: string[] }).extensionsRequired ?? []) {
      if (UNSUPPORTED.has(name)) throw new Error(`it uses ${UNSUPPORTED.get(name)}. Export it without that.`);
    }
    return { name: "supported" };
  });
  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
    if (!scene) throw new Error("it has no scene.");
    return { scene, notes: [...notes].slice(0, 3) };
  } catch (error) {
    const isDamage = [SyntaxError, RangeError, TypeError].some((kind) => error instanceof kind);
    throw isDamage ? new Error(`it is damaged or cut short, or is not glTF 2.0 (${(error as Error).message}).`) : error;
  } finally {
    lent.forEach((url) => URL.revokeObjectURL(url));
  }
}
