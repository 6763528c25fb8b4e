import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 40_000 },
  reporter: [["list"], [join(import.meta.dirname, "tests/tally.ts")]],
  forbidOnly: true,
  use: {
    // With no graphics card, every pixel costs.
    viewport: { width: 1000, height: 640 },
    deviceScaleFactor: 0.25,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
      args: ["--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
});
