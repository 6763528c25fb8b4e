/** Wavefront OBJ, less what three.js's loader would misread. */

import type { Object3D } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

export function readObj(text: string): Object3D {
  const comma = /^[ \t]*v[ \t][^#\r\n]*,.*/m.exec(text);
  if (comma) throw new Error(`"${comma[0].trim()}" has a comma. Export it with decimal points.`);
  // One loose edge or point would make the loader take a whole object for lines or points.
  return new OBJLoader().parse(text.replace(/#.*|^[ \t]*[lp][ \t].*/gm, "").replace(/\r\n?/g, "\n"));
}
