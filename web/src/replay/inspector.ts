/** One character's state, contacts and probes: as text, and as lines in the scene. */

import {
  HitFlags,
  NO_TRIANGLE,
  RayFlags,
  RayKind,
  StateFlags,
  type Character,
  type Hit,
  type Position,
  type World,
} from "foothold";
import { Color, Group, SRGBColorSpace, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { showReadings, showSwatches } from "../ui/dom";
import { flagWords, keyText, stateReadings, triple, words } from "../ui/words";

const TRAIL = "#1b2740";
const NORMAL_METRES = 0.6;

const contactColour = ({ flags }: Hit) =>
  flags & HitFlags.Ground ? "#19c463" : flags & HitFlags.Ceiling ? "#b765ff" : "#ff3b3b";
const probeColour = (kind: RayKind) =>
  `#${new Color().setHSL((0.5 + 0.382 * kind) % 1, 1, 0.62, SRGBColorSpace).getHexString()}`;

export class Inspector extends Group {
  /** They show through whatever is in front of them. */
  private readonly lines = new LineSegments2(
    undefined,
    new LineMaterial({ linewidth: 3, vertexColors: true, depthTest: false, transparent: true, toneMapped: false }),
  );

  constructor() {
    super();
    this.add(Object.assign(this.lines, { renderOrder: 1, frustumCulled: false }));
  }

  show(world: World, character: Character | null, trail: Vector3[]): void {
    this.visible = character !== null;
    if (character === null) {
      showReadings({ Mode: "not in the world at this tick" });
      return ["#contacts", "#probes"].forEach((list) => showSwatches(list, []));
    }
    const state = world.getState(character);
    const hits = [...world.getHits(character)];
    const rays = [...world.getDebugRays()].filter((ray) => ray.character === character);
    showReadings({
      ...stateReadings(state),
      Velocity: triple(state.velocity),
      State: flagWords(state.flags, StateFlags) || "in the air",
    });
    showSwatches(
      "#contacts",
      hits.map((hit) => [describe(world, hit), contactColour(hit)]),
    );
    showSwatches(
      "#probes",
      [...new Set(rays.map((ray) => ray.kind))].map((kind) => {
        const own = rays.filter((ray) => ray.kind === kind);
        return [
          `${words(RayKind[kind])}: ${own.length} cast, ${own.filter((ray) => ray.flags & RayFlags.Hit).length} hit`,
          probeColour(kind),
        ];
      }),
    );

    const [ends, colours]: number[][] = [[], []];
    this.position.copy(state.position);
    const line = (from: Position, to: Position, colour: string) => {
      for (const end of [from, to]) {
        ends.push(...new Vector3().copy(end).sub(this.position));
        colours.push(...new Color(colour));
      }
    };
    const cross = (at: Position, half: number, colour: string) => {
      for (const axis of [0, 1, 2]) {
        const arm = new Vector3().setComponent(axis, half);
        line(arm.clone().add(at), arm.negate().add(at), colour);
      }
    };
    trail.forEach((point, at) => at > 0 && point.distanceTo(trail[at - 1]) < 3 && line(trail[at - 1], point, TRAIL));
    for (const { from, to, kind, flags } of rays) {
      line(from, to, probeColour(kind));
      if (flags & RayFlags.Hit) cross(to, 0.03, probeColour(kind));
    }
    for (const hit of hits) {
      cross(hit.position, 0.08, contactColour(hit));
      line(
        hit.position,
        new Vector3().copy(hit.position).addScaledVector(new Vector3().copy(hit.normal), NORMAL_METRES),
        contactColour(hit),
      );
    }
    this.lines.geometry.dispose();
    this.lines.geometry = new LineSegmentsGeometry().setPositions(ends).setColors(colours);
  }
}

function describe(world: World, hit: Hit): string {
  const triangle = hit.triangle === NO_TRIANGLE ? "" : `, triangle ${hit.triangle}`;
  return `${flagWords(hit.flags, HitFlags)}: ${nameOf(world, hit)}${triangle}, normal ${triple(hit.normal)}`;
}

function nameOf(world: World, { collider, character }: Hit): string {
  try {
    return collider
      ? `collider ${keyText(world.getColliderDesc(collider).key)}`
      : `character ${keyText(world.getCharacterDesc(character!).key)}`;
  } catch {
    return "something since destroyed";
  }
}
