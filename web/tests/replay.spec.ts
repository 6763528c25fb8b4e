import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { button, drop, position, reading, test } from "./fixtures";
import { roomWorld } from "./levels";

/** Character 7 walks into a wall, and character 8 into a step that is too high, after a jump at tick 21. */
async function recording(): Promise<Uint8Array> {
  const world = await roomWorld();
  world.createBox({ key: 40, position: { x: -5, y: 2, z: 0 } }, { x: 1, y: 0.5, z: 1 });
  // As in an engine, the characters come after the start.
  world.startRecording({ hashInterval: 30, keyframeInterval: 60 });
  const [walker, jumper] = [7, 8].map((key) => world.createCharacter({ key, position: { x: 8 - key, y: 2.01, z: 0 } }));
  world.setInput(walker, { velocity: { x: 4, y: 0, z: 0 } });
  for (let tick = 0; tick < 240; tick++) {
    world.setInput(jumper, { velocity: { x: tick > 100 ? -4 : 0, y: 0, z: 0 }, flags: Number(tick >= 20) });
    world.tick(1 / 60);
  }
  return world.saveRecording();
}

async function scrub(page: Page, tick: number): Promise<void> {
  await page.getByRole("slider", { name: "Tick" }).fill(String(tick));
  await expect(page.locator("#time")).toContainText(`Tick ${tick} of`);
}

test("a recording is checked and scrubbed, and shows why each character was held back", async ({ opened: page }) => {
  await drop(page, { "bug.fhrc": await recording() });
  await expect(page.locator("#verdict")).toHaveText(/^\d+ hashes match$/);
  await expect(reading(page, "Mode")).toHaveText("walk");
  await scrub(page, 200);
  await expect(reading(page, "Position")).toHaveText("5.69, 2.01, 0.00");
  await expect(reading(page, "Held back by")).toHaveText("a wall");
  await expect(page.locator("#contacts li")).toHaveText([/^wall: .* normal -1.00, 0.00, 0.00/, /^ground: /]);

  await page.getByRole("combobox", { name: "Character" }).selectOption("8");
  await expect(reading(page, "Held back by")).toHaveText("too high a step");
  await expect(page.locator("#contacts")).toContainText("collider 40");
  await expect(page.locator("#legend")).toContainText("jump × 1");
  await scrub(page, 10);
  await expect(reading(page, "Position")).toHaveText("0.00, 2.01, 0.00");
  await button(page, "Next event").click();
  await expect(page.locator("#time")).toContainText("Tick 21 of");
  await expect(reading(page, "Mode")).toHaveText("fall");
  await expect(page.locator("#probes")).toContainText("move: 1 cast, 0 hit");
  await page.keyboard.press("ArrowLeft");
  await expect(reading(page, "Mode")).toHaveText("walk");

  await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
  await page.locator("#playing").click();
  await expect(page.locator("#time")).toContainText("Tick 240 of 240");
  await expect(page.locator("#playing")).toHaveText("Play");
});

test("a cut recording says so, and what is whole of it plays", async ({ opened: page }) => {
  const bytes = await recording();
  await drop(page, { "cut.fhrc": bytes.subarray(0, bytes.length - 40) });
  await expect(page.getByRole("alert")).toContainText("cut.fhrc is damaged");
  await expect(page.locator("#verdict")).toContainText("Damaged");
  await scrub(page, 110);
  await expect(reading(page, "Held back by")).toHaveText("a wall");
});

test("play records itself, to save and to open in Replay", async ({ opened: page }) => {
  await page.keyboard.press("e");
  await expect.poll(async () => (await position(page)).z).toBeLessThan(24);
  await expect(reading(page, "Speed")).toHaveText("0.0 m/s");
  const stop = await reading(page, "Position").innerText();
  const expectSameRun = async (title: string) => {
    await expect(page.locator("#title")).toHaveText(title);
    await expect(reading(page, "Position")).toHaveText("0.00, 0.01, 27.00");
    await page.getByRole("slider", { name: "Tick" }).press("End");
    await expect(reading(page, "Position")).toHaveText(stop);
    await expect(page.locator("#verdict")).toHaveText(/^\d+ hash.* match/);
  };
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save recording").click()]);
  await button(page, "Open in Replay").click();
  await expectSameRun("Your run");
  await drop(page, { [saved.suggestedFilename()]: await readFile(await saved.path()) });
  await expectSameRun("foothold.fhrc");
});

test("the sample recording shows the whole course", async ({ opened: page }) => {
  await button(page, "Replay").click();
  await button(page, "Replay a run of the course").click();
  await expect(page.locator("#verdict")).toHaveText(/^\d+ hashes match$/);
  await scrub(page, 720);
  await expect(reading(page, "Mode")).toHaveText("wall run");
});
