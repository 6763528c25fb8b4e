import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Status, VERSION, World, init } from "foothold";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

test("the library says what is wrong until it has been loaded", async () => {
  assert.throws(() => new World(), /call `await init\(\)` first/);
  const page = new Response("<!doctype html>", { headers: { "content-type": "text/html" } });
  for (const response of [page, new Response("", { status: 404 })]) {
    await assert.rejects(init(response), { status: Status.BadData, message: /cannot load foothold.wasm/ });
  }
  await assert.rejects(init(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0])), /not the foothold.wasm/);

  const streamed = new Response(read("dist/foothold.wasm"), { headers: { "content-type": "application/wasm" } });
  await Promise.all([init(streamed), init()]);
  const world = new World();
  await init();
  assert.ok(world.getGravity().y < 0);
});

test("the package has the library's version", () => {
  const { version } = JSON.parse(read("package.json").toString()) as { version: string };
  assert.equal(version, [VERSION / 1e6, (VERSION / 1e3) % 1e3, VERSION % 1e3].map(Math.floor).join("."));
});
