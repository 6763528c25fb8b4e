import { expect, type Page } from "@playwright/test";
import sharp from "sharp";
import { Matrix4 } from "three";
import { button, drop, position, reading, test, type Files } from "./fixtures";
import { BIN, glb, gltf, obj, RED_PNG, roomWorld } from "./levels";

async function expectRoom(page: Page, title: string): Promise<void> {
  await expect(page.locator("#title")).toHaveText(title);
  await expect(reading(page, "Size")).toHaveText("13 × 4 × 13 m");
  await expect(reading(page, "Triangles")).toHaveText("60");
  await expect(reading(page, "Position")).toContainText(", 2.01, ");
}

async function walkToWall(page: Page): Promise<void> {
  await page.keyboard.down("w");
  await expect(reading(page, "Held back by")).toHaveText("a wall");
  const { x, z } = await position(page);
  expect(Math.max(Math.abs(x), Math.abs(z))).toBe(5.69);
  await page.keyboard.up("w");
}

test("each kind of level can be walked on", async ({ opened: page }) => {
  const kinds: Files[] = [
    { "room.obj": obj() },
    { "ROOM.GLB": glb() },
    { "embedded.gltf": gltf(`data:application/octet-stream;base64,${BIN.toString("base64")}`) },
    { "exported.bytes": (await roomWorld()).saveLevel() },
  ];
  for (const files of kinds) {
    await drop(page, files);
    await expectRoom(page, Object.keys(files)[0]);
    await expect(page.locator("#doubts")).toBeEmpty();
    await walkToWall(page);
  }
});

test("a glTF that is chosen with its side files is drawn with its texture", async ({ opened: page }) => {
  await button(page, "Your own level").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files").click()]);
  const files = { "my room.bin": BIN, "room.gltf": gltf("my%20room.bin", "textures/Red.png"), "red.png": RED_PNG };
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
  await expectRoom(page, "room.gltf");
  const floor = await page.screenshot({ clip: { x: 640, y: 440, width: 40, height: 40 } });
  const [red, green] = (await sharp(floor).stats()).channels;
  expect(red.mean).toBeGreaterThan(2 * green.mean);
});

test("a level in centimetres with Z up is doubted, and put right", async ({ opened: page }) => {
  await drop(page, {
    "blender.obj": obj(new Matrix4().makeRotationX(Math.PI / 2).multiply(new Matrix4().makeScale(100, 100, 100))),
  });
  await expect(page.locator("#doubts")).toContainText("It is 1,300 m across");
  await button(page, "Make +Z up").click();
  await expect(page.getByLabel("Up axis")).toHaveValue("+Z");
  await button(page, "Use centimetres").click();
  await expectRoom(page, "blender.obj");
  await expect(page.locator("#doubts")).toBeEmpty();

  const scale = page.getByLabel("Metres in a unit");
  await scale.fill("0.002");
  await scale.press("Enter");
  await expect(page.locator("#doubts")).toContainText("only 2.6 m across");
  await scale.fill("0");
  await scale.press("Enter");
  await expect(page.getByRole("alert")).toContainText("the scale must be a number above 0");
  await expect(scale).toHaveValue("0.002");
});

test("a saved level is turned so that its gravity points down", async ({ opened: page }) => {
  await drop(page, { sideways: (await roomWorld({ x: 0, y: 0, z: -9 })).saveLevel() });
  await expect(reading(page, "Size")).toHaveText("13 × 13 × 4 m");
  await expect(reading(page, "Position")).toContainText(", -5.99, ");
});

test("a bad file gets a message, fetches nothing, and leaves the level open", async ({ opened: page, address }) => {
  await drop(page, { "room.obj": obj() });
  const level = (await roomWorld()).saveLevel();
  const cases: [Files, string][] = [
    [{ "notes.txt": "hello" }, "it is not a glTF or OBJ file"],
    [{ "empty.glb": "" }, "it is empty"],
    [{ "a.obj": obj(), "b.obj": obj() }, "one level or recording at a time"],
    [{ "points.obj": "v 0 0 0\nv 1 0 0\n" }, "it has no triangles"],
    [{ "short.obj": "v 0 0 0\nv 1 0 0\nf 1 2 3\n" }, "a corner that is missing"],
    [{ "commas.obj": obj().replaceAll(".", ",") }, "Export it with decimal points"],
    [{ "vast.obj": obj(new Matrix4().makeScale(1e12, 1, 1)) }, "vertices["],
    [{ "cut.glb": glb().subarray(0, 900) }, "damaged or cut short"],
    [{ "cut.gltf": gltf("room.bin").slice(0, 200) }, "damaged or cut short"],
    [{ "alone.gltf": gltf("room.bin") }, "it needs room.bin. Drop them together"],
    [{ "remote.gltf": gltf(`${address}room.bin`), "room.bin": BIN }, "this page fetches nothing"],
    [{ "rooted.gltf": gltf("/index.html") }, "it needs index.html"],
    [{ "draco.gltf": gltf("room.bin", "", { extensionsRequired: ["KHR_draco_mesh_compression"] }) }, "Draco"],
    [{ "cut.level": level.subarray(0, level.length - 9) }, "damaged"],
    [{ "cut.fhrc": "FHRC" }, "recording"],
  ];
  for (const [files, why] of cases) {
    await drop(page, files);
    await expect(page.getByRole("alert")).toContainText(`Cannot open ${Object.keys(files).join(", ")}: `);
    await expect(page.getByRole("alert")).toContainText(why);
  }
  await expectRoom(page, "room.obj");
});

test("names from files stay text, and a remote texture is left out", async ({ opened: page, address }) => {
  const markup = "<img id=planted src=x>";
  await drop(page, { [`${markup}.gltf`]: gltf("room.bin", `${address}${markup}`), "room.bin": BIN });
  await expectRoom(page, `${markup}.gltf`);
  await expect(page.locator("#doubts")).toContainText(`A texture is left out: it refers to ${address}${markup}`);
  await drop(page, { [markup]: "?" });
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
});
