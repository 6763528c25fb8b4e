// A call of each form that the generator knows.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as foothold from "foothold";
import { Batch, CharacterState, Compound, NavPoint, Shape, Snapshot, Status, World } from "foothold";
import { BoxGeometry, Quaternion, Vector3 } from "three";
import { DT, assertNear, failure, play, stage, xyz } from "./stage.js";

test("a character walks until a wall stops it, and its state and hits name the colliders", () => {
  const { world, floor, wall, hero } = stage();
  world.setInput(hero, { velocity: xyz(3, 0, 0) });
  play(world, 90);
  const state = world.getState(hero);
  assertNear(state.position, xyz(1.69, 0.01, 0));
  assert.ok(state.flags & foothold.StateFlags.Grounded);
  assert.deepEqual([state.groundCollider, state.groundCharacter], [floor, null]);
  const hits = [...world.getHits(hero)].map((hit) => [hit.collider, hit.userData]);
  assert.deepEqual(hits.flat(), [wall, 7n, floor, 0n]);
});

test("three.js's vectors, rotations and geometry go in, and its vectors are filled", () => {
  const world = new World({ gravity: new Vector3(0, -20, 0) });
  const box = new BoxGeometry(10, 1, 1);
  const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2);
  world.createMesh({ rotation }, box.attributes.position.array, box.index?.array ?? []);
  const hero = world.createCharacter({ position: new Vector3(0, 2, 4) });
  play(world, 60);
  const [state, position] = [new CharacterState(), new Vector3()];
  state.position = position;
  assert.equal(world.getState(hero, state), state);
  assertNear(position, xyz(0, 0.51, 4));
  assertNear(world.getGravity(position), xyz(0, -20, 0), 0);
});

test("a new description has the defaults, and a change keeps the settings that it leaves out", () => {
  const { world, hero } = stage({ stepHeight: 0.45, mask: ~2n, userData: 2 ** 40 + 1 });
  world.setCharacterDesc(hero, { jumpSpeed: 7 });
  const desc = world.getCharacterDesc(hero);
  assert.deepEqual([desc.jumpSpeed, desc.stepHeight], [7, Math.fround(0.45)]);
  assert.deepEqual([desc.mask, desc.userData], [0xffff_ffff_ffff_fffdn, 2n ** 40n + 1n]);
  assert.ok(desc.height > 1);
  assert.equal(desc.height, new foothold.CharacterDesc().height);
  world.setCharacterDesc(hero, desc);
  assert.deepEqual(world.getCharacterDesc(hero), desc);
});

test("moves and steering are given, changed and taken away", () => {
  const { world, hero } = stage();
  world.setMoves(hero, { airJumps: 2 });
  world.setMoves(hero, { swimSpeed: 1 });
  assert.equal(world.getMoves(hero).airJumps, 2);
  world.setMoves(hero, null);
  assert.deepEqual(world.getMoves(hero), new foothold.MovesDesc());
  world.setSteering(hero, { speed: 4 });
  world.setPath(hero, [xyz(-3, 0, 0), xyz(-3, 0, 3)]);
  play(world, 240);
  assertNear(world.getState(hero).position, xyz(-3, 0, 3), 0.3);
  world.setPath(hero, [0, 0, 3]);
  play(world, 240);
  assertNear(world.getState(hero).position, xyz(0, 0, 3), 0.3);
  world.setSteering(hero, null);
  assert.deepEqual(world.getSteering(hero), new foothold.SteeringDesc());
});

test("a cast gives a hit or null, a search a handle or null, and a resize true or false", () => {
  const { world, wall, hero } = stage({ key: 9 });
  const [from, along] = [xyz(-1, 1, 0), xyz(9, 0, 0)];
  assert.equal(world.castRay(from, along)?.character, hero);
  assertNear(world.castRay(from, along, { ignoredCharacter: hero })?.position, xyz(2, 1, 0), 1e-4);
  world.setColliderEnabled(wall, false);
  assert.equal(world.castRay(from, along, { ignoredCharacter: hero }), null);
  assert.deepEqual([world.findCharacter(9), world.findCharacter(10n)], [hero, null]);
  world.createBox({ position: xyz(0, 3, 0) }, xyz(1, 0.5, 1));
  assert.deepEqual([world.resize(hero, 0.3, 1), world.resize(hero, 0.3, 4)], [true, false]);
});

test("shapes and compounds are shared, and outlive their objects in a world", () => {
  const world = new World();
  const shapes = [
    Shape.hull([xyz(-1, 1, -1), xyz(1, 1, -1), xyz(0, 1, 1), xyz(0, 0, 0)]),
    Shape.mesh(new Float32Array([-1, 2, -1, 0, 2, 1, 1, 2, -1]), new Uint16Array([0, 1, 2])),
    Shape.heightfield({ columns: 2, rows: 2 }, [3, 3, 3, 3]),
  ];
  const ball = new Compound([{ kind: foothold.PartKind.Sphere, radius: 0.1 }]);
  const heights = shapes.map((shape) => {
    world.createSharedCollider({}, shape);
    shape.dispose();
    return world.castShape(ball, xyz(0.1, 9, 0.1), new Quaternion(), xyz(0, -9, 0))?.position.y.toFixed(2);
  });
  assert.deepEqual(heights, ["1.00", "2.00", "3.00"]);
  const hero = world.createCharacter({ position: xyz(0, 5, 0) });
  world.setShape(hero, ball);
  world.setShape(hero, null);
  assert.throws(() => world.createSharedCollider({}, shapes[0]), failure(Status.InvalidHandle, /Shape .* disposed/));
});

test("a snapshot, and bytes in another world, give the same future", () => {
  const { world, hero } = stage({ key: 5 });
  world.setInput(hero, { velocity: xyz(3, 0, 1) });
  play(world, 10);
  const [snapshot, other, characters] = [new Snapshot(), new World(), world.saveCharacters()];
  world.save(snapshot);
  other.loadLevel(world.saveLevel().buffer);
  other.loadCharacters(characters);
  assert.equal(foothold.listSavedCharacters(characters).get(0).key, 5n);
  const future = (each: World) => (play(each, 60), each.hash());
  const [before, expected] = [world.hash(), future(world)];
  assert.notEqual(before, expected);
  world.restore(snapshot);
  assert.deepEqual([future(world), future(other)], [expected, expected]);
});

test("a path over a navigation mesh goes round a wall", () => {
  const world = new World();
  world.createBox({ position: xyz(0, -0.5, 0) }, xyz(8, 0.5, 8));
  world.createBox({}, xyz(0.5, 4, 4));
  const navmesh = world.createNavmesh();
  assert.equal(world.updateNavmesh(navmesh).progress, 1);
  const [points, loaded] = [new Batch(NavPoint), world.loadNavmesh(world.saveNavmesh(navmesh))];
  const summary = world.findNavmeshPath(loaded, xyz(-4, 0, 0), xyz(4, 0, 0), 0, points);
  assert.deepEqual([summary.outcome, summary.waypoints], [foothold.SearchOutcome.Found, points.length]);
  assert.ok([...points].some((point) => Math.abs(point.position.z) > 4));
  assertNear(points.get(points.length - 1).position, xyz(4, 0, 0), 0.2);
});

test("a simulated body falls, and a mirrored one is told of a push", () => {
  const { world, hero } = stage({ flags: foothold.CharacterFlags.PushBodies });
  const crate = (position: foothold.Xyz, flags: foothold.BodyFlags) =>
    world.createBody({ position, flags }, [world.createBox({ position }, xyz(0.5, 0.5, 0.5))]);
  const [falling, mirrored] = [
    crate(xyz(0, 3, 5), foothold.BodyFlags.Simulated),
    crate(xyz(-1, 0.5, 0), foothold.BodyFlags.None),
  ];
  world.setInput(hero, { velocity: xyz(-3, 0, 0) });
  play(world, 120);
  assertNear(world.getBodyStates([falling]).get(0).position, xyz(0, 0.5, 5));
  const push = world.pollBodyImpulses().get(0);
  assert.ok(push.body === mirrored && push.impulse.x < 0);
});

test("the assist finds a step, and takes its own answer back", () => {
  const world = new World();
  world.createPlane();
  world.createBox({ position: xyz(1.35, 0.1, 0) }, xyz(1, 0.1, 1));
  const query = { radius: 0.3, wishedVelocity: xyz(3, 0, 0) };
  const state = world.assist(query, {}, [], {}, DT);
  assert.ok(state.lifting && state.lift > 0);
  assert.equal(world.assist(query, {}, [], state, DT, state).lifting, true);
});
