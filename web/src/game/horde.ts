/** Enemies that chase the hero over a navigation mesh. */

import {
  GoalKind,
  MovesFlags,
  NavHitFlags,
  NavPathFlags,
  type Character,
  type Navmesh,
  type Position,
  type World,
} from "foothold";
import { Vector3 } from "three";
import type { Settings } from "./settings";

export const ENEMY = { radius: 0.26, height: 1.15 };
/** The mesh covers this many metres each way from where the hero was at the release. */
const MESH_REACH = 75;
/** They appear between these distances from the hero. */
const [NEAREST, FARTHEST] = [5, 22];
/** About 12 ms of baking. */
const BUDGET = 12_000;

export class Horde {
  members: Character[] = [];
  private mesh?: { handle: Navmesh; centre: Vector3 };

  constructor(
    private readonly world: World,
    private readonly hero: Character,
    private readonly settings: Settings,
    private readonly walkable?: bigint,
  ) {}

  /** Yields the share of the mesh that is baked, until the horde is out. */
  *release(): Generator<number> {
    const centre = new Vector3().copy(this.world.getState(this.hero).position);
    const navmesh = this.meshAround(centre);
    for (let done = 0; done < 1;) yield (done = this.world.updateNavmesh(navmesh, BUDGET).progress);
    for (const position of this.places(navmesh, centre)) {
      const enemy = this.create(position);
      this.world.setNavmesh(enemy, navmesh);
      this.world.setGoal(enemy, { kind: GoalKind.Seek, character: this.hero });
      this.members.push(enemy);
    }
    if (this.members.length === 0) throw new Error("there is no open ground near the character. Move, and try again.");
    this.applySettings();
  }

  dismiss(): void {
    for (const enemy of this.members.splice(0)) this.world.destroyCharacter(enemy);
  }

  applySettings(): void {
    this.members.forEach((enemy, index) => {
      this.world.setSteering(enemy, { speed: this.settings.hordeSpeed * (0.8 + 0.05 * (index % 9)) });
    });
  }

  private create(position: Position): Character {
    const enemy = this.world.createCharacter({
      ...ENEMY,
      position,
      mass: 20,
      jumpSpeed: 7,
      stepHeight: 0.35,
      turnSpeedDegrees: 540,
    });
    this.world.setMoves(enemy, { flags: MovesFlags.Mantle });
    return enemy;
  }

  private meshAround(centre: Vector3): Navmesh {
    if (this.mesh && this.mesh.centre.distanceTo(centre) < MESH_REACH - FARTHEST) return this.mesh.handle;
    if (this.mesh) this.world.destroyNavmesh(this.mesh.handle);
    const model = this.create(centre);
    const [boundsMin, boundsMax] = [-MESH_REACH, MESH_REACH].map((reach) => centre.clone().addScalar(reach));
    const handle = this.world.createNavmesh({
      character: model,
      mask: this.walkable,
      cellSize: 0.16,
      boundsMin,
      boundsMax,
    });
    this.world.destroyCharacter(model);
    this.mesh = { handle, centre };
    return handle;
  }

  /** Places on the mesh, one to a square of the map. A small level takes fewer than were asked for. */
  private places(navmesh: Navmesh, centre: Vector3): Position[] {
    const places = new Map<string, Position>();
    const wanted = this.settings.hordeSize;
    const from = this.world.findNavmeshNearest(navmesh, centre, FARTHEST);
    for (let seed = 1; seed <= 10 * wanted && places.size < wanted && from.flags & NavHitFlags.Found; seed++) {
      const { position, flags } = this.world.findNavmeshRandom(
        navmesh,
        from.position,
        FARTHEST,
        NavPathFlags.Ladders | NavPathFlags.Mantles,
        seed,
      );
      const square = new Vector3()
        .copy(position)
        .divideScalar(2.5 * ENEMY.radius)
        .round();
      if (flags & NavHitFlags.Found && centre.distanceTo(position) > NEAREST)
        places.set(square.toArray().join(), position);
    }
    return [...places.values()];
  }
}
