/** Surfaces with no textures: their patterns come from each vertex's place along its collider's own axes, in metres. */

import * as THREE from "three";

export interface Paint {
  colour: string;
  /** Of the faces that look up, if they differ. */
  top?: string;
  pattern?: "grid" | "rungs" | "water" | "glass";
}

/** The water's clock, in seconds. */
export const waterTime = { value: 0 };

const GRID = `
  vec2 blur = fwidth(across);
  vec2 line = 1.0 - smoothstep(vec2(0.008), 0.008 + 1.5 * blur, abs(fract(across + 0.5) - 0.5));
  float near = 1.0 - smoothstep(0.03, 0.3, max(blur.x, blur.y));
  float check = mod(floor(across.x) + floor(across.y), 2.0) - 0.5;
  diffuseColor.rgb = mix(diffuseColor.rgb, top, smoothstep(0.6, 0.75, facing.y));
  diffuseColor.rgb *= 1.0 - near * (0.16 * max(line.x, line.y) + 0.07 * check);`;

const PATTERNS = {
  grid: GRID,
  glass: "",
  rungs:
    "diffuseColor.rgb *= mix(1.0, 0.22, step(0.3, fract(local.y / 0.3)) * step(0.1, fract(across.x / 0.72 + 0.55)));",
  water: `
    vec2 at = across * 0.9 + 0.7 * sin(across.yx * 0.63 + time * 0.8) + 1.3 * sin(across.yx * 0.17 - time * 0.3);
    float wave = sin(at.x + time * 0.6) * sin(at.y * 1.3 - time * 0.5);
    float near = 1.0 - smoothstep(0.1, 0.9, length(fwidth(across)));
    diffuseColor.rgb += near * (0.025 * wave + 0.07 * smoothstep(0.7, 0.85, wave));
    diffuseColor.a = mix(1.0, diffuseColor.a, near);`,
};

const made = new Map<string, THREE.Material>();

export function material({ colour, top = colour, pattern = "grid" }: Paint): THREE.Material {
  const name = [colour, top, pattern].join();
  const known = made.get(name);
  if (known) return known;
  const opacity = { grid: 1, rungs: 1, water: 0.78, glass: 0.45 }[pattern];
  const surface = new THREE.MeshLambertMaterial({
    color: colour,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    userData: { shared: true },
  });
  surface.customProgramCacheKey = () => pattern;
  surface.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { top: { value: new THREE.Color(top) }, time: waterTime });
    shader.vertexShader = `varying vec3 local, front;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nlocal = position; front = normal;",
    );
    shader.fragmentShader =
      `varying vec3 local, front; uniform vec3 top; uniform float time;\n${shader.fragmentShader}`.replace(
        "#include <color_fragment>",
        `$&
      vec3 facing = gl_FrontFacing ? front : -front, size = abs(facing);
      vec2 across = size.y > 0.6 ? local.xz : size.x > size.z + 0.01 ? local.zy : local.xy;
      ${PATTERNS[pattern]}`,
      );
  };
  made.set(name, surface);
  return surface;
}
