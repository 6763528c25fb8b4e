/** Draws a world's colliders from the library's own triangles, so what is seen is what blocks. */

import { Batch, ColliderDesc, ColliderFlags, ListedCollider, type Collider, type World } from "foothold";
import { BufferAttribute, BufferGeometry, Group, Mesh, Quaternion, Vector3 } from "three";
import { coursePaint } from "../game/course-plan";
import { material, type Paint } from "./materials";
import { release } from "./stage";

/** Nine numbers for each triangle, along the collider's own axes. */
export function colliderCorners(world: World, collider: Collider): Float32Array {
  const triangles = world.getColliderTriangles(collider);
  const { values, stride } = triangles.column("a");
  return new Float32Array(9 * triangles.length).map((_, at) => values[stride * Math.floor(at / 9) + (at % 9)]);
}

export function isPlane(corners: Float32Array): boolean {
  return corners.length === 18 && corners.every((value, at) => Math.abs(value) === (at % 3 === 1 ? 0 : 1000));
}

function paintOf({ key, flags, grip, speedScale }: ColliderDesc): Paint {
  const own = coursePaint(key);
  if (own) return own;
  if (flags & ColliderFlags.Water) return { colour: "#1f8fcb", pattern: "water" };
  if (flags & ColliderFlags.Trigger) return { colour: "#35e08a", pattern: "glass" };
  if (flags & ColliderFlags.Ladder) return { colour: "#ffcb3d", pattern: "rungs" };
  if (grip < 1) return { colour: "#b5ecff" };
  if (speedScale < 1) return { colour: "#7a563a" };
  return { colour: "#a3b2cc", top: "#ddd6c8" };
}

class Drawn extends Mesh {
  /** Its poses before and after the last tick. */
  readonly poses = [0, 1].map(() => ({ position: new Vector3(), rotation: new Quaternion() }));
  readonly size = new Vector3();
  collider: Collider | null = null;
}

export class Colliders extends Group {
  private readonly drawn = new Map<bigint, Drawn>();
  private readonly listed = new Batch(ListedCollider);
  private readonly desc = new ColliderDesc();

  /** Reads the world after a tick or a seek. */
  sync(world: World): void {
    const gone = new Set(this.drawn.keys());
    for (const { key, collider } of world.getColliders(this.listed)) {
      const desc = world.getColliderDesc(collider!, this.desc);
      const mesh = this.drawn.get(key) ?? new Drawn();
      gone.delete(key);
      this.drawn.set(key, mesh);

      const [before, now] = mesh.poses.reverse();
      now.position.copy(desc.position);
      now.rotation.set(desc.rotation.x, desc.rotation.y, desc.rotation.z, desc.rotation.w);
      if (mesh.collider !== collider || !mesh.size.equals(desc.scale)) {
        release(mesh);
        this.add(mesh);
        mesh.geometry = new BufferGeometry().setAttribute(
          "position",
          new BufferAttribute(colliderCorners(world, collider!), 3),
        );
        mesh.geometry.computeVertexNormals();
        mesh.collider = collider;
        mesh.size.copy(desc.scale);
        before.position.copy(now.position);
        before.rotation.copy(now.rotation);
      }
      mesh.material = material(paintOf(desc));
      mesh.visible = !(desc.flags & ColliderFlags.Disabled);
      mesh.castShadow = !mesh.material.transparent;
      mesh.receiveShadow = true;
    }
    for (const key of gone) {
      release(this.drawn.get(key)!);
      this.drawn.delete(key);
    }
  }

  /** Puts each a share of the way through the last tick. */
  place(share: number): void {
    for (const {
      poses: [before, now],
      position,
      quaternion,
    } of this.drawn.values()) {
      position.lerpVectors(before.position, now.position, share);
      quaternion.slerpQuaternions(before.rotation, now.rotation, share);
    }
  }
}
