/** A camera that orbits a character, with any up, and keeps out of walls. */

import { QueryFlags, type Vec3, type World } from "foothold";
import { Euler, MathUtils, Quaternion, Vector3, type Camera } from "three";
import type { Controls } from "../ui/controls";

/** Metres that it keeps from walls. */
const CLEARANCE = 0.2;
/** A character that gets this far away has been teleported. */
const CUT = 8;

export class ChaseCamera {
  yaw = 0;
  pitch = 0.3;
  distance = 6.5;
  readonly focus = new Vector3(Infinity, 0, 0);
  /** Turns +Y to the character's up. */
  readonly upright = new Quaternion();
  /** The share of `distance` that walls leave it. */
  private room = 1;

  /** Returns whether the player moved it. */
  steer({ look, zoom }: Controls): boolean {
    this.yaw -= look.x;
    this.pitch = MathUtils.clamp(this.pitch + look.y, -0.9, 1.5);
    this.distance = MathUtils.clamp(this.distance * Math.exp(zoom / 900), 1.5, 200);
    return look.lengthSq() > 0 || zoom !== 0;
  }

  /** It closes on `target` over time; with `seconds` at infinity, at once. */
  follow(camera: Camera, world: World, target: Vector3, up: Vec3, seconds: number): void {
    const eased = (rate: number) => 1 - Math.exp(-rate * seconds);
    const ownUp = new Vector3(0, 1, 0).applyQuaternion(this.upright);
    const turn = new Quaternion().setFromUnitVectors(ownUp, new Vector3().copy(up).normalize());
    this.upright.premultiply(new Quaternion().slerp(turn, eased(8))).normalize();
    if (this.focus.distanceTo(target) > CUT) this.focus.copy(target);
    this.focus.lerp(target, eased(14));

    camera.quaternion.setFromEuler(new Euler(-this.pitch, this.yaw, 0, "YXZ")).premultiply(this.upright);
    // The cast starts in the character, where there is always room.
    const back = new Vector3(0, 0, this.distance).applyQuaternion(camera.quaternion).add(this.focus).sub(target);
    const hit = world.castSphere(target, CLEARANCE, back, { flags: QueryFlags.SkipCharacters });
    const room = hit && hit.distance > 0 ? hit.distance / back.length() : 1;
    this.room = Math.min(room, MathUtils.lerp(this.room, room, eased(4)));
    camera.position.copy(target).addScaledVector(back, this.room);
  }
}
