/** Joins the three screens to the tabs, the buttons, dropped files and the frame loop. */

import { recordTour } from "./game/sample";
import { defaultSettings } from "./game/settings";
import { mainFile, read } from "./level/read";
import { LevelScreen } from "./screens/level";
import { PlayScreen } from "./screens/play";
import { ReplayScreen } from "./screens/replay";
import { Controls } from "./ui/controls";
import { download, find, findAll, onClick } from "./ui/dom";
import { onFiles } from "./ui/files";
import { isBusy, reason, runTask, showMessage } from "./ui/notices";
import { makeSettingsPanel } from "./ui/settings-panel";
import { Stage } from "./view/stage";

/** A slower frame slows the game, in place of making it tick ever more. */
const LONGEST_FRAME = 0.25;

type Tab = "play" | "level" | "replay";

export function startApp(): void {
  const canvas = find<HTMLCanvasElement>("#view");
  const [stage, controls, settings] = [new Stage(canvas), new Controls(canvas), defaultSettings()];
  const screens = { play: new PlayScreen(settings), level: new LevelScreen(settings), replay: new ReplayScreen(stage) };
  const game = () => (tab === "level" && screens.level.game) || screens.play.game;
  let tab: Tab = "play";
  let mustDraw = true;
  let mirrored = false;

  function show(next = tab): void {
    tab = next;
    const { name } = screens[tab];
    document.body.dataset.screen = name;
    for (const part of findAll("[data-on]")) part.hidden = !part.dataset.on?.split(" ").includes(name);
    for (const button of findAll("nav button")) button.ariaCurrent = String(button.id === `tab-${tab}`);
    for (const box of findAll<HTMLInputElement>(".mirror")) box.checked = mirrored;
    controls.mirrored = canvas.classList.toggle("mirrored", mirrored && tab !== "play");
    controls.forgetPresses();
    mustDraw = true;
  }

  function replay(title: string, record: () => Uint8Array): void {
    runTask("Cannot open the recording", async (progress) => {
      await progress("Opening the recording");
      screens.replay.open(title, record());
      show("replay");
    });
  }

  for (const each of ["play", "level", "replay"] as const) onClick(`#tab-${each}`, () => show(each));
  onClick(".mirror", () => ((mirrored = !mirrored), show()));
  onClick("#tour", () => runTask("Cannot start the run", () => screens.play.toggleTour()));
  onClick("#sample", () => replay("A run of the course", recordTour));
  onClick("#to-replay", () => replay("Your run", () => game().world.saveRecording()));
  onClick("#save", () =>
    runTask("Cannot save the recording", () => download("foothold.fhrc", game().world.saveRecording())),
  );
  onClick("#horde", () =>
    runTask("Cannot release a horde", async (progress) => {
      const { horde } = game();
      if (horde.members.length > 0) return horde.dismiss();
      for (const share of horde.release()) await progress("Baking a navigation mesh", share);
    }),
  );
  onFiles((files) =>
    runTask(`Cannot open ${files.map((file) => file.name).join(", ")}`, async (progress) => {
      const { file, format } = await mainFile(files);
      await progress(`Reading ${file.name}`);
      const source = await read(file, format, files);
      if (source.kind === "recording") screens.replay.open(file.name, source.bytes);
      else await screens.level.open(file.name, source, progress);
      show(source.kind === "recording" ? "replay" : "level");
    }),
  );
  makeSettingsPanel(settings, () => {
    for (const screen of [screens.play, screens.level]) screen.game?.applySettings();
  });
  canvas.addEventListener("click", () => {
    // A browser may refuse, and then a drag turns the camera.
    if (["play", "level"].includes(screens[tab].name)) canvas.requestPointerLock?.()?.catch(() => {});
  });
  for (const type of ["resize", "click", "change"]) addEventListener(type, () => (mustDraw = true));
  canvas.addEventListener("webglcontextrestored", () => (mustDraw = true));

  let last = performance.now();
  function frame(now: number): void {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
    last = now;
    try {
      controls.poll(seconds);
      // A task gets all the time, or slow frames would starve it.
      if (!isBusy()) screens[tab].frame(stage, controls, seconds, mustDraw);
      mustDraw = isBusy();
      requestAnimationFrame(frame);
    } catch (error) {
      showMessage(`The page has stopped, and needs to be reloaded: ${reason(error)}`);
      throw error;
    }
  }
  show();
  requestAnimationFrame(frame);
}
