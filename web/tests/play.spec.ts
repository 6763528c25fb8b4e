import { expect } from "@playwright/test";
import { button, position, reading, test } from "./fixtures";

test("keys run up the stairs to the hurdle, vault it, and restart", async ({ opened: page }) => {
  await page.keyboard.down("Shift");
  await page.keyboard.down("w");
  await expect(reading(page, "Position")).toHaveText("0.00, 0.01, -3.69");
  await expect(reading(page, "Held back by")).toHaveText("a wall");
  await expect(page.locator("#hint")).toContainText("vault");
  await page.keyboard.press("Space");

  await expect.poll(async () => (await position(page)).z).toBeLessThan(-7);
  await page.keyboard.up("w");
  await page.keyboard.press("r");
  await expect(reading(page, "Position")).toHaveText("0.00, 0.01, 1.00");
});

test("a gamepad's stick moves at a speed that is changed live, and its button flies", async ({ opened: page }) => {
  const hold = (axes: number[], pressed = -1) =>
    page.evaluate(
      ({ axes, pressed }) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === pressed }));
        navigator.getGamepads = () => [null, { axes, buttons } as unknown as Gamepad];
      },
      { axes, pressed },
    );
  await page.getByRole("textbox", { name: "Speed (m/s)", exact: true }).fill("1.5");
  await hold([1, 0, 0, 0]);
  await expect(reading(page, "Speed")).toHaveText("1.5 m/s");
  expect((await position(page)).x).toBeGreaterThan(0);
  await hold([0.1, 0.1, 0, 0], 3);
  await expect(reading(page, "Mode")).toHaveText("fly");
});

test("a horde is baked for with progress, released and dismissed", async ({ opened: page }) => {
  await page.getByText("Horde", { exact: true }).click();
  await page.getByRole("textbox", { name: "Horde size" }).fill("30");
  await page.evaluate(() => {
    const bar = document.querySelector("progress")!;
    new MutationObserver(() => bar.value > 0 && bar.value < 1 && (bar.dataset.seen = "partway")).observe(bar, {
      attributeFilter: ["value"],
    });
  });
  await button(page, "Release a horde").click();
  await expect(reading(page, "Characters")).toHaveText("31");
  await expect(page.locator("progress")).toHaveAttribute("data-seen", "partway");
  await button(page, "Dismiss the horde").click();
  await expect(reading(page, "Characters")).toHaveText("1");
});

test("a run plays by itself until a key takes over", async ({ opened: page }) => {
  await button(page, "Watch a run").click();
  await expect.poll(async () => (await position(page)).z).toBeLessThan(24);
  await page.keyboard.press("c");
  await expect(reading(page, "Speed")).toHaveText("0.0 m/s");
  await expect(button(page, "Watch a run")).toBeVisible();
});
