/** Makes a world of a file that has been read, and finds places to start in it. */

import { BodyStateFlags, ColliderFlags, World, type Body, type Position, type Quat } from "foothold";
import { Box3, BufferAttribute, Matrix4, Quaternion, Vector3 } from "three";
import { colliderCorners, isPlane } from "../view/colliders";
import { matrixOf, type Fit } from "./fit";
import type { Model, Saved } from "./read";
import { eachTriangle } from "./triangles";

export interface Built {
  world: World;
  bounds: Box3;
  triangleCount: number;
  /** At least one, with the best first. */
  starts: Position[];
}

const SAMPLES = 150;
const UP = new Vector3(0, 1, 0);

const quaternionOf = ({ x, y, z, w }: Quat) => new Quaternion(x, y, z, w);

export function build(source: Model | Saved, fit: Fit): Built {
  const world = new World();
  try {
    const triangles = source.kind === "model" ? addModel(world, source, fit) : addSaved(world, source);
    const bounds = new Box3().setFromArray(triangles);
    return { world, bounds, triangleCount: triangles.length / 9, starts: findStarts(world, triangles, bounds) };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function addModel(world: World, model: Model, fit: Fit): Float32Array {
  const triangles = model.triangles.slice();
  new BufferAttribute(triangles, 3).applyMatrix4(matrixOf(fit));
  world.createMesh(
    {},
    triangles,
    new Uint32Array(triangles.length / 3).map((_, index) => index),
  );
  return triangles;
}

/** The page's hero stands along +Y, so a level with another gravity is turned to suit. */
function turnUpright(world: World): void {
  const gravity = new Vector3().copy(world.getGravity());
  const turn = new Quaternion().setFromUnitVectors(
    gravity.lengthSq() > 0 ? gravity.clone().negate().normalize() : UP,
    UP,
  );
  if (turn.w === 1) return;
  const turned = (vector: Position) => new Vector3().copy(vector).applyQuaternion(turn);
  const pose = (of: { position: Position; rotation: Quat }) => ({
    position: turned(of.position),
    rotation: quaternionOf(of.rotation).premultiply(turn),
  });
  const bodies = new Set<Body>();
  for (const { collider } of world.getColliders()) {
    const [body, desc] = [world.getColliderBody(collider!), world.getColliderDesc(collider!)];
    if (body) bodies.add(body);
    else world.setColliderDesc(collider!, { ...pose(desc), surfaceVelocity: turned(desc.surfaceVelocity) });
  }
  for (const body of bodies)
    world.setBodyState(body, { ...pose(world.getBodyState(body)), flags: BodyStateFlags.Teleport }, 0);
  world.setGravity(turned(gravity));
}

function addSaved(world: World, { bytes }: Saved): Float32Array {
  world.loadLevel(bytes);
  turnUpright(world);
  const solids = [...world.getColliders()].flatMap(({ collider }) => {
    const desc = world.getColliderDesc(collider!);
    if (desc.flags & (ColliderFlags.Disabled | ColliderFlags.Trigger | ColliderFlags.Water)) return [];
    const corners = colliderCorners(world, collider!);
    // Only the middle of an endless plane is of interest.
    const scale = new Vector3().setScalar(isPlane(corners) ? 0.01 : 1);
    new BufferAttribute(corners, 3).applyMatrix4(
      new Matrix4().compose(new Vector3().copy(desc.position), quaternionOf(desc.rotation), scale),
    );
    return [corners];
  });
  if (solids.length === 0) throw new Error("it has nothing to walk on.");
  const triangles = new Float32Array(solids.reduce((sum, corners) => sum + corners.length, 0));
  solids.reduce((at, corners) => (triangles.set(corners, at), at + corners.length), 0);
  return triangles;
}

/** Points spread evenly over the floors that face this way along Y. */
function sampleFloors(triangles: Float32Array, side: number): Vector3[] {
  let total = 0;
  eachTriangle(triangles, (_, normal, area) => (total += side * normal.y > 0.8 ? area : 0));
  const points: Vector3[] = [];
  let covered = 0;
  eachTriangle(triangles, ({ a, b, c }, normal, area) => {
    if (side * normal.y <= 0.8) return;
    for (covered += area; (points.length + 0.5) * total < covered * SAMPLES;) {
      const [u, v] = [0.7549, 0.5698].map((step) => (0.5 + step * points.length) % 1);
      points.push(a.clone().lerp(b.clone().lerp(c, v), Math.sqrt(u)));
    }
  });
  return points;
}

/** Prefers open floor that is low and central, so that the hero starts in a building and not on its roof. */
function findStarts(world: World, triangles: Float32Array, bounds: Box3): Position[] {
  const [centre, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
  const above = (point: Vector3, height: number) => point.clone().addScaledVector(UP, height);
  const hasRoom = (point: Vector3) => world.overlapCapsule(above(point, 0.6), above(point, 1.6), 0.35).length === 0;
  const merit = (point: Vector3) => {
    let open = 0;
    for (let eighth = 0; eighth < 8; eighth++) {
      const way = new Vector3(4, 0, 0).applyAxisAngle(UP, (eighth * Math.PI) / 4);
      const hasFloor = world.castRay(above(point, 1).addScaledVector(way, 0.5), { x: 0, y: -2, z: 0 }) !== null;
      if (hasFloor) open += (world.castRay(above(point, 1), way)?.distance ?? 4) / 32;
    }
    return open - (point.y - bounds.min.y) / (size.y + 1) - point.distanceTo(centre) / size.length();
  };
  // Floors may have been wound the other way.
  for (const side of [1, -1]) {
    const rated = sampleFloors(triangles, side)
      .filter(hasRoom)
      .map((point) => ({ point, merit: merit(point) }));
    if (rated.length > 0) return rated.sort((a, b) => b.merit - a.merit).map(({ point }) => above(point, 0.1));
  }
  return [centre.setY(bounds.max.y + 0.1)];
}
