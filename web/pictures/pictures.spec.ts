/** Takes the manual's pictures from the built page. Its clock is stepped by hand, so a slow machine drops no frame. */

import { expect, type Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import sharp from "sharp";
import { reading, test } from "../tests/fixtures";
import { animatedWebp } from "./webp";

const IMAGES = "../docs/images";
const FRAME_MILLISECONDS = 60;

async function advance(page: Page, milliseconds: number): Promise<void> {
  for (; milliseconds > 0; milliseconds -= 250) await page.clock.fastForward(Math.min(milliseconds, 250));
}

async function stopClock(page: Page): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

test.beforeEach(({ page }) => page.clock.install());

test("the screenshot", async ({ opened: page }) => {
  await page.locator("#horde").click();
  await expect(reading(page, "Characters")).toHaveText("201");
  await stopClock(page);
  await page.setViewportSize({ width: 1120, height: 630 });
  await page.mouse.move(560, 200);
  await page.mouse.down();
  await page.mouse.move(620, 215);
  await page.mouse.wheel(0, 250);
  await advance(page, 500);
  await page.keyboard.down("Space");
  await advance(page, 350);
  await page.keyboard.up("Space");
  await advance(page, 40);
  await page.keyboard.down("Space");
  await advance(page, 200);
  // With the clock stopped, this figure would be false.
  await reading(page, "Time for a tick").evaluate((cell) =>
    [cell.previousElementSibling, cell].forEach((it) => it?.remove()),
  );
  await sharp(await page.screenshot())
    .jpeg({ quality: 78, mozjpeg: true })
    .toFile(`${IMAGES}/web-page.jpg`);
});

test("the animation", async ({ opened: page }) => {
  await stopClock(page);
  await page.setViewportSize({ width: 600, height: 338 });
  await page.evaluate(() =>
    document.querySelectorAll<HTMLElement>("header, aside, footer").forEach((it) => (it.style.display = "none")),
  );
  await page.locator("#tour").dispatchEvent("click");
  await advance(page, 8250);
  const frames: Buffer[] = [];
  while (frames.length < 130) {
    await advance(page, FRAME_MILLISECONDS);
    frames.push(await page.screenshot());
  }
  const animation = await animatedWebp(frames, FRAME_MILLISECONDS);
  expect(animation.length).toBeLessThan(1_000_000);
  await writeFile(`${IMAGES}/course.webp`, animation);
});
