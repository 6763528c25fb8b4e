/** The built page, served on a free port of loopback and watched for errors and requests. */

import { test as base, expect, type Page } from "@playwright/test";
import { preview } from "vite";

export type Files = Record<string, string | Uint8Array>;

export const test = base.extend<{ opened: Page }, { address: string }>({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await preview({ preview: { port: 0 }, logLevel: "silent" });
      await use(server.resolvedUrls!.local[0]);
      await server.close();
    },
    { scope: "worker" },
  ],
  /** Once it has started, it must request nothing more, break none of its own policy and throw nothing. */
  opened: async ({ page, address }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content Security Policy|Shader Error/.test(line.text()) && faults.push(line.text()));
    await page.goto(address);
    await expect(reading(page, "Mode")).toHaveText("walk");
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || faults.push(`requested ${request.url()}`));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const reading = (page: Page, name: string) => page.locator(`[data-reading="${name}"]`);
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export async function position(page: Page): Promise<{ x: number; y: number; z: number }> {
  const [x, y, z] = (await reading(page, "Position").innerText()).split(", ").map(Number);
  return { x, y, z };
}

export async function drop(page: Page, files: Files): Promise<void> {
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  await page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}
