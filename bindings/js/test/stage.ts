// What the tests share.
import assert from "node:assert/strict";
import { FootholdError, World, init, type CharacterDesc, type Given, type Status, type Xyz } from "foothold";

await init();

export const DT = 1 / 60;
export const xyz = (x: number, y: number, z: number) => ({ x, y, z });

/** A floor, a wall whose face is at x = 2, and a character at the origin. */
export function stage(desc: Given<CharacterDesc> = {}) {
  const world = new World();
  const floor = world.createPlane();
  const wall = world.createBox({ position: xyz(2.5, 1, 0), userData: 7 }, xyz(0.5, 1, 50));
  return { world, floor, wall, hero: world.createCharacter({ radius: 0.3, ...desc }) };
}

export function play(world: World, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) world.tick(DT);
}

export function assertNear(actual: Xyz | undefined, expected: Xyz, tolerance = 0.02): void {
  assert.ok(actual);
  const distance = Math.hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z);
  assert.ok(distance <= tolerance, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

export function failure(status: Status, message: RegExp) {
  return (error: unknown) => {
    assert.ok(error instanceof FootholdError, String(error));
    assert.equal(error.status, status);
    assert.match(error.message, message);
    return true;
  };
}
