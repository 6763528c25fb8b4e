/** The hero: a jointed figure that is posed from the character's mode and speed. */

import { MovementMode, StateFlags, type CharacterState, type MovesState } from "foothold";
import { CapsuleGeometry, Group, MathUtils, Mesh, MeshStandardMaterial, Vector3 } from "three";
import { placeAt } from "./pose";

const [HEIGHT, RADIUS, HIP_HEIGHT] = [1.8, 0.3, 0.84];

/** Radians forwards, for the left and the right where there are two; `drop` lowers the hips by metres. */
const REST = { lean: 0, roll: 0, drop: 0, spread: 0.12, arms: [0, 0], elbow: 0.2, legs: [0, 0], knees: [0, 0] };
type Pose = typeof REST;

function poseOf(state: CharacterState, speed: number, phase: number, wallSide: number): Partial<Pose> {
  const swing = (by: number, about = 0) => [about + by * Math.sin(phase), about - by * Math.sin(phase)];
  const lift = (by: number, about = 0) => [1, -1].map((side) => about + by * Math.max(0, side * Math.cos(phase)));
  const pace = Math.min(speed / 6, 1.2);
  const run = {
    lean: 0.2 * pace,
    arms: swing(-0.9 * pace),
    elbow: 0.2 + pace,
    legs: swing(0.8 * pace, 0.25 * pace),
    knees: lift(1.3 * pace, 0.25 * pace),
  };
  switch (state.mode) {
    case MovementMode.Fall:
      return state.velocity.y > 0
        ? { lean: 0.15, arms: [-0.7, 1.2], elbow: 0.9, spread: 0.4, legs: [1.1, -0.3], knees: [1.5, 0.6] }
        : { lean: 0.05, arms: [0.3, 0.3], elbow: 0.5, spread: 1.2, legs: [0.5, 0], knees: [0.7, 0.5] };
    case MovementMode.Ladder:
      return { arms: swing(0.45, 2.2), elbow: 0.6, legs: swing(-0.5, 0.7), knees: swing(-0.6, 1) };
    case MovementMode.Swim:
      return {
        lean: Math.min(speed / 3, 1.15),
        drop: -0.1 * Math.min(speed, 3),
        arms: swing(1.1, 1.7),
        spread: 0.5,
        legs: swing(0.35),
      };
    case MovementMode.Fly:
      return { lean: 0.9 * pace, arms: [-0.3, -0.3], spread: 0.4, knees: [0.5, 0.2] };
    case MovementMode.Mantle:
    case MovementMode.Vault: {
      const arm = 2.4 * (1 - state.modeProgress);
      return { lean: 0.55, drop: 0.2, arms: [arm, arm], legs: [1.8, 1], knees: [1.9, 1.5] };
    }
    case MovementMode.Hang:
    case MovementMode.WallSlide:
      return { drop: -0.08, arms: [2.75, 2.75], elbow: 0, legs: [0.8, 0.2], knees: [1.2, 0.5] };
    case MovementMode.WallRun:
      return { ...run, roll: -0.4 * wallSide };
    default:
      return state.flags & StateFlags.Crouching
        ? {
            lean: 0.9,
            drop: 0.38,
            arms: swing(-0.5 * pace, 0.9),
            elbow: 1,
            legs: swing(0.7 * pace, 2),
            knees: [2.1, 2.1],
          }
        : { ...run, drop: 0.06 * pace * Math.abs(Math.sin(phase)) };
  }
}

export class Figure extends Group {
  private readonly hips = new Group();
  private readonly sides;
  private phase = 0;

  constructor() {
    super();
    const [suit, shell, dark] = ["#ff7a2f", "#fafafa", "#232c40"].map(
      (color) => new MeshStandardMaterial({ color, roughness: 0.55 }),
    );
    const part = (parent: Group, paint: MeshStandardMaterial, radius: number, length: number, y: number, z = 0) => {
      const mesh = new Mesh(new CapsuleGeometry(radius, length, 5, 14), paint);
      mesh.position.set(0, y, z);
      mesh.castShadow = true;
      parent.add(mesh);
      return mesh;
    };
    const joint = (parent: Group, x: number, y: number) => {
      const pivot = new Group();
      pivot.position.set(x, y, 0);
      parent.add(pivot);
      return pivot;
    };
    this.add(this.hips);
    part(this.hips, suit, 0.21, 0.26, 0.26).scale.z = 0.82;
    part(this.hips, shell, 0.15, 0.14, 0.33, -0.17).scale.z = 0.7;
    part(this.hips, shell, 0.19, 0.02, 0.76);
    part(this.hips, dark, 0.09, 0.12, 0.77, 0.115).rotation.z = Math.PI / 2;
    this.sides = [1, -1].map((side) => {
      const [shoulder, hip] = [joint(this.hips, 0.25 * side, 0.47), joint(this.hips, 0.11 * side, 0)];
      const [elbow, knee] = [joint(shoulder, 0, -0.27), joint(hip, 0, -0.4)];
      part(shoulder, suit, 0.07, 0.25, -0.13);
      part(elbow, shell, 0.068, 0.22, -0.13);
      part(hip, dark, 0.095, 0.34, -0.2);
      part(knee, dark, 0.08, 0.3, -0.17);
      part(knee, shell, 0.075, 0.13, -0.37, 0.05).rotation.x = Math.PI / 2;
      return { side, shoulder, elbow, hip, knee };
    });
  }

  show(
    state: CharacterState,
    moves: MovesState,
    size: { radius: number; height: number },
    share: number,
    seconds: number,
  ): void {
    placeAt(this, state, share);
    this.scale.set(size.radius / RADIUS, size.height / HEIGHT, size.radius / RADIUS);
    const speed = new Vector3().copy(state.velocity).length();
    this.phase += seconds * (state.mode === MovementMode.Swim ? 3 + speed : 5.2 * Math.sqrt(speed));
    const wallSide = new Vector3(1, 0, 0).applyQuaternion(this.quaternion).dot(moves.holdNormal);
    const pose = { ...REST, ...poseOf(state, speed, this.phase, wallSide) };

    const ease = (from: number, to: number) => MathUtils.damp(from, to, 24, seconds);
    const { rotation, position } = this.hips;
    rotation.set(ease(rotation.x, pose.lean), 0, ease(rotation.z, pose.roll));
    position.y = ease(position.y || HIP_HEIGHT, HIP_HEIGHT - pose.drop);
    this.sides.forEach(({ side, shoulder, elbow, hip, knee }, at) => {
      shoulder.rotation.set(
        ease(shoulder.rotation.x, -pose.arms[at]),
        0,
        ease(shoulder.rotation.z, side * pose.spread),
      );
      elbow.rotation.x = ease(elbow.rotation.x, -pose.elbow);
      hip.rotation.x = ease(hip.rotation.x, -pose.legs[at]);
      knee.rotation.x = ease(knee.rotation.x, pose.knees[at]);
    });
  }
}
