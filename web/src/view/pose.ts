/** Where to draw a character between two ticks. */

import { StateFlags, type CharacterState } from "foothold";
import { Matrix4, Vector3, type Object3D } from "three";

const [across, up, facing, axes] = [new Vector3(), new Vector3(), new Vector3(), new Matrix4()];

/** Puts the object's origin at the feet and its +Z along the facing, a share of the way through the last tick. */
export function placeAt(object: Object3D, state: CharacterState, share: number): void {
  const part = state.flags & StateFlags.Teleported ? 1 : share;
  up.copy(state.up);
  facing.copy(state.facing).applyAxisAngle(up, (part - 1) * state.turned);
  object.position.copy(state.previousPosition).lerp(state.position, part).addScaledVector(up, state.stepOffset);
  object.quaternion.setFromRotationMatrix(axes.makeBasis(across.crossVectors(up, facing), up, facing));
}
