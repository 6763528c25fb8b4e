/** A replayed world as it is drawn, with the camera on the chosen character. */

import { QueryFlags, type Character, type SavedCharacter, type World } from "foothold";
import {
  CapsuleGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  Raycaster,
  Vector3,
  type Camera,
  type Vector2,
} from "three";
import { ChaseCamera } from "../view/chase-camera";
import { Colliders } from "../view/colliders";
import { Crowd } from "../view/crowd";
import { placeAt } from "../view/pose";
import type { Stage } from "../view/stage";
import { Inspector } from "./inspector";

export class ReplayScene extends Group {
  readonly chase = Object.assign(new ChaseCamera(), { yaw: -0.9, pitch: 0.35, distance: 5.5 });
  readonly inspector = new Inspector();
  private readonly colliders = new Colliders();
  private readonly crowd = new Crowd();
  /** The chosen one is its bare capsule, which can be seen through. */
  private readonly body = new Mesh(
    new CapsuleGeometry(),
    new MeshLambertMaterial({ color: "#ff7a2f", transparent: true, opacity: 0.6 }),
  );
  private readonly middle = new Vector3();
  private readonly characterUp = new Vector3(0, 1, 0);

  constructor(private readonly world: World) {
    super();
    this.body.castShadow = true;
    this.add(this.inspector, this.colliders, this.crowd, this.body);
  }

  /** Reads the world after a seek. */
  sync(everyone: SavedCharacter[], chosen: Character | null): void {
    const { world, body } = this;
    this.colliders.sync(world);
    this.colliders.place(1);
    const others = everyone.filter(({ key }) => world.findCharacter(key) !== chosen);
    this.crowd.show(
      world,
      others.map(({ key }) => world.findCharacter(key)!),
      (index) => others[index],
      1,
    );
    body.visible = chosen !== null;
    if (chosen === null) return;

    const state = world.getState(chosen);
    const desc = world.getCharacterDesc(chosen);
    const height = world.getMovesState(chosen).height || desc.height;
    const { parameters } = body.geometry;
    if (parameters.radius !== desc.radius || parameters.height !== height - 2 * desc.radius) {
      body.geometry.dispose();
      body.geometry = new CapsuleGeometry(desc.radius, height - 2 * desc.radius, 8, 24).translate(0, height / 2, 0);
    }
    placeAt(body, { ...state, stepOffset: 0 }, 1);
    this.middle.copy(state.position).addScaledVector(this.characterUp.copy(state.up), height / 2);
  }

  draw(stage: Stage, seconds: number): void {
    this.chase.follow(stage.camera, this.world, this.middle, this.characterUp, seconds);
    stage.draw(this, this.chase.focus, this.chase.upright);
  }

  /** The key of the character at a point of the picture, which runs from -1 to 1. */
  pick(camera: Camera, point: Vector2): bigint | undefined {
    const caster = new Raycaster();
    caster.setFromCamera(point, camera);
    const hit = this.world.castRay(caster.ray.origin, caster.ray.direction.multiplyScalar(500), {
      flags: QueryFlags.SkipColliders,
    });
    return hit?.character ? this.world.getCharacterDesc(hit.character).key : undefined;
  }
}
