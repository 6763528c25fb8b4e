// The same characters in each library. They pass through each other, so Rapier's world need not be stepped.
import RAPIER from "@dimforge/rapier3d-simd-compat";
import { Batch, CharacterInput, CharacterState, StateFlags, World, init, type Xyz } from "foothold";
import type { Level } from "./levels.js";

await Promise.all([init(), RAPIER.init()]);

export const DT = 1 / 60;
const [RADIUS, HEIGHT, STEP, SLOPE, GRAVITY] = [0.3, 1.8, 0.3, 45, -9.81];

/** Moves each character by its wish's x and z, and writes its x, its z and 1 if it is grounded into `results`. */
export type Frame = (wishes: Float32Array, results: Float64Array) => void;

function footholdWorld(level: Level, starts: Xyz[]) {
  const world = new World({ gravity: { x: 0, y: GRAVITY, z: 0 } });
  for (const { centre, half } of level.boxes) world.createBox({ position: centre }, half);
  if (level.mesh) world.createMesh({}, level.mesh.vertices, level.mesh.indices);
  const desc = { radius: RADIUS, height: HEIGHT, stepHeight: STEP, maxSlopeDegrees: SLOPE, layers: 2, mask: 1 };
  return { world, characters: starts.map((position) => world.createCharacter({ ...desc, position })) };
}

function footholdBatches(level: Level, starts: Xyz[]): Frame {
  const { world, characters } = footholdWorld(level, starts);
  const [inputs, states] = [new Batch(CharacterInput, starts.length), new Batch(CharacterState)];
  const [velocity, position, flags] = [inputs.column("velocity"), states.column("position"), states.column("flags")];
  return (wishes, results) => {
    for (let i = 0; i < starts.length; i++) {
      velocity.values[i * velocity.stride] = wishes[2 * i];
      velocity.values[i * velocity.stride + 2] = wishes[2 * i + 1];
    }
    world.setInputs(characters, inputs);
    world.tick(DT);
    world.getStates(characters, states);
    for (let i = 0; i < starts.length; i++) {
      results[3 * i] = position.values[i * position.stride];
      results[3 * i + 1] = position.values[i * position.stride + 2];
      results[3 * i + 2] = flags.values[i * flags.stride] & StateFlags.Grounded ? 1 : 0;
    }
  };
}

/** The host keeps the speed of falling, and `move` takes one character by a displacement. */
function oneByOne(count: number, move: (index: number, by: Xyz, results: Float64Array) => void): Frame {
  const [falling, by] = [new Float32Array(count), { x: 0.5, y: 0.5, z: 0.5 }];
  return (wishes, results) => {
    for (let i = 0; i < count; i++) {
      // Pressed into the floor, Rapier stalls; its snapping keeps it down.
      falling[i] = results[3 * i + 2] ? 0 : falling[i] + GRAVITY * DT;
      by.x = wishes[2 * i] * DT;
      by.y = falling[i] * DT;
      by.z = wishes[2 * i + 1] * DT;
      move(i, by, results);
    }
  };
}

function footholdMoves(level: Level, starts: Xyz[]): Frame {
  const { world, characters } = footholdWorld(level, starts);
  const state = new CharacterState();
  return oneByOne(starts.length, (i, by, results) => {
    world.move(characters[i], by, DT, state);
    results[3 * i] = state.position.x;
    results[3 * i + 1] = state.position.z;
    results[3 * i + 2] = state.flags & StateFlags.Grounded ? 1 : 0;
  });
}

function rapier(level: Level, starts: Xyz[]): Frame {
  const [world, { ColliderDesc }] = [new RAPIER.World({ x: 0, y: GRAVITY, z: 0 }), RAPIER];
  for (const { centre, half } of level.boxes) {
    world.createCollider(ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(centre.x, centre.y, centre.z));
  }
  if (level.mesh) world.createCollider(ColliderDesc.trimesh(level.mesh.vertices, level.mesh.indices));
  world.step();
  const centres = starts.map(({ x, y, z }) => ({ x, y: y + HEIGHT / 2, z }));
  const capsule = ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS);
  const capsules = centres.map(({ x, y, z }) => world.createCollider(capsule.setTranslation(x, y, z)));
  const controller = world.createCharacterController(0.01 * HEIGHT);
  controller.enableAutostep(STEP, 0.2, true);
  controller.enableSnapToGround(0.5);
  controller.setMaxSlopeClimbAngle((SLOPE * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((SLOPE * Math.PI) / 180);
  return oneByOne(starts.length, (i, by, results) => {
    controller.computeColliderMovement(capsules[i], by);
    const moved = controller.computedMovement();
    results[3 * i] = centres[i].x += moved.x;
    centres[i].y += moved.y;
    results[3 * i + 1] = centres[i].z += moved.z;
    results[3 * i + 2] = controller.computedGrounded() ? 1 : 0;
    capsules[i].setTranslation(centres[i]);
  });
}

/** Ratios are to the first. */
export const CONTROLLERS = {
  "Foothold, batches": footholdBatches,
  "Foothold, one move at a time": footholdMoves,
  [`Rapier ${RAPIER.version()}, SIMD`]: rapier,
};
