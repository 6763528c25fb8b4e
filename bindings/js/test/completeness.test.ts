// The package against the C API's own list of what it has, which a C compiler checks.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import * as foothold from "foothold";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const released = read("../../tests/abi/released.txt");
const RENAMED: Partial<Record<string, string>> = {
  Input: "CharacterInput",
  Event: "CharacterEvent",
  Pose: "ColliderPose",
};

test("every function of the C API is called", () => {
  const files = readdirSync(new URL("../../dist", import.meta.url)).filter((file) => file.endsWith(".js"));
  const called = new Set(files.flatMap((file) => read(`dist/${file}`).match(/(?<=\.)fh_\w+/g) ?? []));
  const missing = released.match(/\bfh_\w+/g)?.filter((name) => !called.has(name));
  assert.deepEqual(missing, []);
});

test("every record has the size and the offsets that it has in C", () => {
  const layouts = foothold as unknown as Record<string, foothold.Layout>;
  const fields = [...released.matchAll(/^field Fh(\w+)\.(?!id |struct_size|reserved)(\w+) .* (\d+)$/gm)];
  assert.ok(fields.length > 400);
  for (const [line, record, field, offset] of fields) {
    const layout = layouts[RENAMED[record] ?? record];
    const key = field.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    assert.equal(layout.fields[key][0], Number(offset), line);
    assert.match(released, new RegExp(`^size Fh${record} ${layout.size}$`, "m"));
  }
});
