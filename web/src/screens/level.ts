/** Your own level: a dropped file to walk on, with its scale and up axis. */

import { Group, Mesh, MeshStandardMaterial, Vector3, type Object3D } from "three";
import { Game } from "../game/game";
import type { Settings } from "../game/settings";
import { build, type Built } from "../level/build";
import { doubts, matrixOf, metres, UP_AXES, type Fit } from "../level/fit";
import type { Model, Saved } from "../level/read";
import type { Controls } from "../ui/controls";
import { element, find, findAll, onClick, setText } from "../ui/dom";
import { runTask, type Progress } from "../ui/notices";
import type { Stage } from "../view/stage";
import type { Screen } from "./screen";
import { Walk } from "./walk";

interface Opened extends Built {
  title: string;
  source: Model | Saved;
  fit: Fit;
  walk: Walk;
}

export class LevelScreen implements Screen {
  private opened?: Opened;
  private readonly scale = find<HTMLInputElement>("#scale");
  private readonly up = find<HTMLSelectElement>("#up");

  constructor(private readonly settings: Settings) {
    this.up.append(...Object.keys(UP_AXES).map((axis) => element("option", axis)));
    this.up.addEventListener("change", () => this.refit({ up: this.up.value as Fit["up"] }));
    this.scale.addEventListener("change", () => this.refit({ scale: this.scale.valueAsNumber }));
    onClick("#elsewhere", () => this.startElsewhere());
  }

  get name(): string {
    return this.opened ? "level" : "no-level";
  }

  get game(): Game | undefined {
    return this.opened?.walk.game;
  }

  /** If this throws, the level that was open stays. */
  async open(
    title: string,
    source: Model | Saved,
    progress: Progress,
    fit: Fit = { scale: 1, up: "+Y" },
  ): Promise<void> {
    await progress(`Building the colliders of ${title}`);
    const built = build(source, fit);
    const game = new Game(built.world, { start: built.starts[0], bottom: built.bounds.min.y - 20 }, this.settings);
    this.opened?.walk.dispose();
    const walk = new Walk(game, source.kind === "model" && source.scene ? dressed(source.scene, fit) : undefined);
    const toCentre = built.bounds.getCenter(new Vector3()).sub(built.starts[0]);
    walk.chase.yaw = Math.round(Math.atan2(-toCentre.x, -toCentre.z) / (Math.PI / 2)) * (Math.PI / 2);
    game.world.setFacing(game.hero, new Vector3(0, 0, -1).applyAxisAngle(UP_AXES["+Y"], walk.chase.yaw));
    this.opened = { ...built, title, source, fit, walk };
    this.showFit(this.opened);
  }

  frame(stage: Stage, controls: Controls, seconds: number, mustDraw: boolean): void {
    if (!this.opened) return mustDraw ? stage.draw() : undefined;
    const { walk, title, bounds, triangleCount } = this.opened;
    const Size = `${bounds.getSize(new Vector3()).toArray().map(metres).join(" × ")} m`;
    walk.frame(stage, controls, seconds, mustDraw, { Size, Triangles: triangleCount.toLocaleString("en") });
    setText("#title", title);
    setText("#hint", "");
  }

  private refit(change: Partial<Fit>): void {
    for (const field of [this.up, this.scale]) field.blur();
    runTask("Cannot use that scale or axis", async (progress) => {
      if (!this.opened) return;
      const { title, source, fit } = this.opened;
      try {
        if (!((change.scale ?? 1) > 0)) throw new Error("the scale must be a number above 0.");
        await this.open(title, source, progress, { ...fit, ...change });
      } finally {
        this.showFit(this.opened);
      }
    });
  }

  private showFit({ source, fit }: Opened): void {
    this.scale.value = String(fit.scale);
    this.up.value = fit.up;
    for (const row of findAll("[data-for=mesh]")) row.hidden = source.kind !== "model";
    find("#doubts").replaceChildren();
    if (source.kind !== "model") return;
    for (const { text, remedy, change } of doubts(source.triangles, fit)) {
      const button = Object.assign(element("button", remedy), { onclick: () => this.refit(change) });
      find("#doubts").append(element("p", text), button);
    }
    find("#doubts").append(...source.notes.map((note) => element("p", note)));
  }

  private startElsewhere(): void {
    if (!this.opened) return;
    const { starts, walk } = this.opened;
    // A stride that visits them all, and is soon far from the best.
    walk.game.level.start = starts[(starts.indexOf(walk.game.level.start) + 157) % starts.length];
    walk.game.restart();
  }
}

/** The file's own meshes and materials, made to suit the page's lights. */
function dressed(scene: Object3D, fit: Fit): Object3D {
  scene.traverse((object) => {
    object.castShadow = object.receiveShadow = object instanceof Mesh;
    if ("isLight" in object) object.visible = false;
    for (const paint of [(object as Partial<Mesh>).material].flat()) {
      // With no surroundings to reflect, metal would be black.
      if (paint instanceof MeshStandardMaterial) paint.metalness = Math.min(paint.metalness, 0.3);
    }
  });
  const looks = new Group().add(scene);
  looks.applyMatrix4(matrixOf(fit));
  return looks;
}
