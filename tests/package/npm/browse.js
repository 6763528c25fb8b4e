// node browse.js build|serve: opens index.html in Chromium, through Vite with no settings, and prints what it logs.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const options = { logLevel: "warn", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };
const server = await (process.argv[2] === "build"
  ? build(options).then(() => preview(options))
  : createServer(options).then((server) => server.listen()));
const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
try {
  const page = await browser.newPage();
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  const logged = page.waitForEvent("console", { predicate: (message) => message.type() === "log", timeout: 120_000 });
  const [message] = await Promise.race([Promise.all([logged, page.goto(server.resolvedUrls.local[0])]), failed]);
  console.log(message.text());
} finally {
  await browser.close();
  await server.close();
}
