/** Any number of characters as capsules with visors, in two draws. */

import { Batch, CharacterState, type Character, type World } from "foothold";
import {
  CapsuleGeometry,
  Color,
  Group,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  type BufferGeometry,
} from "three";
import { placeAt } from "./pose";
import { release } from "./stage";

export interface Size {
  radius: number;
  height: number;
}

export class Crowd extends Group {
  private readonly states = new Batch(CharacterState);
  private readonly state = new CharacterState();
  private readonly member = new Object3D();
  private parts: InstancedMesh[] = [];
  private capacity = 0;

  show(world: World, characters: Character[], sizeOf: (index: number) => Size, share: number): void {
    if (characters.length > this.capacity) this.grow(2 * characters.length);
    world.getStates(characters, this.states);
    // Instances are floats, so they are kept near their own origin.
    if (characters.length > 0) this.position.copy(this.states.get(0, this.state).position);
    for (let index = 0; index < characters.length; index++) {
      const { radius, height } = sizeOf(index);
      placeAt(this.member, this.states.get(index, this.state), share);
      this.member.position.sub(this.position);
      this.member.scale.set(radius, height / 4, radius);
      this.member.updateMatrix();
      for (const part of this.parts) part.setMatrixAt(index, this.member.matrix);
    }
    for (const part of this.parts) {
      part.count = characters.length;
      part.instanceMatrix.needsUpdate = true;
    }
  }

  private grow(capacity: number): void {
    const part = (geometry: BufferGeometry, color: string) => {
      const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ color }), capacity);
      return Object.assign(mesh, { frustumCulled: false });
    };
    const body = part(new CapsuleGeometry(1, 2, 4, 12).translate(0, 2, 0), "white");
    const visor = part(new CapsuleGeometry(0.3, 0.7, 2, 6).rotateZ(Math.PI / 2).translate(0, 3, 0.76), "#fff6d6");
    body.castShadow = body.receiveShadow = true;
    for (let index = 0; index < capacity; index++) {
      body.setColorAt(index, new Color().setHSL(0.72 + 0.14 * ((index * 0.618) % 1), 0.7, 0.3));
    }
    this.parts.forEach(release);
    this.add(...(this.parts = [body, visor]));
    this.capacity = capacity;
  }
}
