/** Builds the course in a world, and runs what moves in it. */

import { BodyFlags, EventKind, MotionKind, MotionMix, StateFlags, type Collider, type World } from "foothold";
import { Euler, Quaternion, Vector3 } from "three";
import { FIRST_KEY, PIECES, SEA_LAYER, SHIP_HOME, STATIONS, type Piece } from "./course-plan";
import { TICK, type Game, type Level } from "./game";

const PAD_VELOCITY = { x: 0, y: 13.5, z: -5.4 };

export class Course implements Level {
  start = { x: 0, y: 0.01, z: STATIONS[0].z };
  readonly bottom = -20;
  readonly walkable = ~SEA_LAYER & 0xffffn;
  hint = STATIONS[0].hint;
  /** Where the ship is now. */
  readonly ship = new Vector3(...SHIP_HOME);
  private readonly built: (Piece & { collider: Collider })[];

  constructor(world: World) {
    this.built = PIECES.map((piece, index) => ({ ...piece, collider: build(world, piece, FIRST_KEY + BigInt(index)) }));
  }

  beforeTick({ world, hero, state, events, ticks }: Game): void {
    const time = ticks * TICK;
    const sway = new Quaternion().setFromEuler(new Euler(0.03 * Math.sin(time), 0.1 * Math.sin(0.3 * time), 0));
    const spin = new Quaternion().setFromEuler(new Euler(0, 0.6 * time, 0));
    this.ship.x = 6 * Math.sin(0.2 * time);
    for (const { role, at, collider } of this.built) {
      if (role === "ship") {
        const position = new Vector3(...at)
          .sub(new Vector3(...SHIP_HOME))
          .applyQuaternion(sway)
          .add(this.ship);
        world.setColliderPose(collider, { position, rotation: sway }, TICK);
      } else if (role === "turntable") {
        world.setColliderPose(collider, { position: new Vector3(...at), rotation: spin }, TICK);
      } else if (
        role === "pad" &&
        [...events].some((it) => it.kind === EventKind.TriggerEnter && it.collider === collider)
      ) {
        world.addMotion(hero, { kind: MotionKind.Launch, mix: MotionMix.Override, vector: PAD_VELOCITY });
      }
    }

    const { z, hint, restartHeight } = STATIONS.findLast((station) => state.position.z < station.z) ?? STATIONS[0];
    this.hint = hint;
    const isReached =
      restartHeight !== undefined && state.position.y >= restartHeight && state.flags & StateFlags.Grounded;
    if (isReached) this.start = { x: 0, y: restartHeight + 0.01, z };
  }
}

function build(world: World, { at, size, form, role, desc: more }: Piece, key: bigint): Collider {
  const desc = { ...more, key, position: new Vector3(...at) };
  const half = new Vector3(...size).divideScalar(2);
  if (form === "cylinder") return world.createCylinder(desc, half.x, size[1]);
  if (form) {
    const high = form === "ramp" ? -half.z : half.z;
    return world.createHull(
      desc,
      [-half.x, half.x].flatMap((x) => [x, -half.y, -high, x, -half.y, high, x, half.y, high]),
    );
  }
  const collider = world.createBox(desc, half);
  if (role === "crate") world.createBody({ flags: BodyFlags.Simulated, position: desc.position, mass: 12 }, [collider]);
  return collider;
}
