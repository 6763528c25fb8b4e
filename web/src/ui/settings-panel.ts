/** The panel that changes settings while the game runs. */

import { AirControl, CharacterFlags, MovesFlags, StepMode } from "foothold";
import GUI from "lil-gui";
import type { Settings } from "../game/settings";
import { find } from "./dom";
import { words } from "./words";

export function makeSettingsPanel(settings: Settings, changed: () => void): void {
  const { character, moves } = settings;
  const panel = new GUI({ container: find("#settings"), title: "Settings", injectStyles: false, closeFolders: true });
  let folder = panel;
  const label = (name: string) => words(name).replace(/^./, (first) => first.toUpperCase());
  const slider = <T extends object>(
    owner: T,
    name: keyof T & string,
    unit: string,
    least: number,
    most: number,
    step = 0.05,
  ) => folder.add(owner, name, least, most, step).name(label(name.replace("Degrees", "")) + (unit && ` (${unit})`));
  const switches = <Name extends string>(
    owner: { flags: number },
    flags: Record<NoInfer<Name>, number>,
    names: Name[],
  ) => {
    for (const name of names) {
      const flag = {
        get on() {
          return (owner.flags & flags[name]) !== 0;
        },
        set on(on) {
          owner.flags = on ? owner.flags | flags[name] : owner.flags & ~flags[name];
        },
      };
      folder.add(flag, "on").name(label(name));
    }
  };

  folder = panel.addFolder("Running").open();
  slider(settings, "speed", "m/s", 1, 20, 0.1);
  slider(character, "groundAcceleration", "", 2, 200, 1).name("Acceleration (m/s²)");
  slider(character, "groundBraking", "", 2, 200, 1).name("Braking (m/s²)");
  slider(moves, "sprintScale", "", 1, 3);
  folder = panel.addFolder("Jumping");
  slider(settings, "gravity", "m/s²", 1, 50, 0.1);
  slider(character, "jumpSpeed", "m/s", 0, 20, 0.1);
  slider(moves, "airJumps", "", 0, 5, 1);
  slider(character, "airAcceleration", "m/s²", 0, 100, 1);
  slider(character, "coyoteTime", "s", 0, 0.5, 0.01);
  slider(character, "jumpBufferTime", "s", 0, 0.5, 0.01);
  folder.add(moves, "airControl", { Steer: AirControl.Steer, Quake: AirControl.Quake }).name("Air control");
  folder = panel.addFolder("Body and ground");
  slider(character, "radius", "m", 0.1, 1);
  slider(character, "height", "m", 0.5, 4);
  slider(character, "stepHeight", "m", 0, 1.5);
  folder.add(character, "stepMode", { Off: StepMode.Off, Cast: StepMode.Cast, Lift: StepMode.Lift }).name("Step mode");
  slider(character, "maxSlopeDegrees", "°", 0, 89, 1);
  slider(character, "snapDistance", "m", 0, 1.5);
  switches(character, CharacterFlags, ["LedgeGuard", "FlatFeet", "ConstantSpeed", "PushBodies"]);
  folder = panel.addFolder("Moves");
  switches(moves, MovesFlags, ["Mantle", "AutoMantle", "Vault", "Hang", "WallSlide", "WallJump", "WallRun"]);
  slider(moves, "mantleHeight", "m", 0.5, 4);
  slider(moves, "wallRunTime", "s", 0, 5);
  slider(moves, "ladderSpeed", "m/s", 0.5, 10, 0.1);
  slider(moves, "swimSpeed", "m/s", 0.5, 10, 0.1);
  folder = panel.addFolder("Horde");
  slider(settings, "hordeSize", "", 10, 1000, 10);
  slider(settings, "hordeSpeed", "m/s", 1, 10, 0.1);
  panel.add({ reset: () => panel.reset() }, "reset").name("Reset");

  panel.onChange(changed);
  // The keys go back to the game once a value is set.
  panel.onFinishChange(({ controller }) => controller.domElement.querySelector("select")?.blur());
  if (innerWidth < 900) panel.close();
}
