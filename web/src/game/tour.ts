/** Runs the course with a player's sticks and buttons. */

import { MovementMode } from "foothold";
import { Vector3 } from "three";
import type { Course } from "./course";
import { Intent, type Game } from "./game";

/** Ticks after which a wait is given up. */
const PATIENCE = 600;

export class TourStuck extends Error {}

/** Yields an intent for each tick of a new game, and throws `TourStuck` if changed settings or a horde defeat it. */
export function* tour({ state }: Game, course: Course): Generator<Intent, void> {
  const intent = new Intent();
  let target = () => new Vector3(0, 0, -200);
  const head = (x: number, z: number) => (target = () => new Vector3(x, 0, z));
  const headAboard = (x: number, z: number) => (target = () => new Vector3(x, 0, z).add(course.ship));

  function* until(isDone: (waited: number) => boolean) {
    for (let waited = 0; !isDone(waited); waited++) {
      if (waited > PATIENCE) throw new TourStuck(`The run got stuck at z = ${state.position.z.toFixed(1)}`);
      intent.way.copy(target()).sub(state.position).setY(0).normalize();
      yield intent;
    }
  }
  const wait = (ticks: number) => until((waited) => waited >= ticks);
  const pass = (z: number) => until(() => state.position.z < z);
  const reach = (mode: MovementMode) => until(() => state.mode === mode);
  const arrive = () => until(() => target().sub(state.position).setY(0).length() < 0.2);
  function* hold(button: "jump" | "crouch" | "dash", during: Iterable<Intent>) {
    intent[button] = true;
    yield* during;
    intent[button] = false;
    yield* wait(1);
  }

  intent.sprint = true;
  yield* pass(1);
  intent.sprint = false;
  yield* pass(-3.4);
  yield* hold("jump", reach(MovementMode.Vault));
  yield* pass(-7.3);
  yield* hold("crouch", pass(-10));
  yield* pass(-23.5);
  yield* hold("jump", reach(MovementMode.Mantle));
  yield* pass(-27.5);
  yield* hold("jump", reach(MovementMode.Hang));
  yield* wait(12);
  yield* hold("jump", reach(MovementMode.Mantle));
  yield* reach(MovementMode.Walk);

  head(1.4, -31);
  yield* arrive();
  head(12, -200);
  intent.sprint = true;
  yield* pass(-35.5);
  yield* hold("jump", reach(MovementMode.WallRun));
  yield* pass(-43);
  intent.sprint = false;
  head(0, -52);
  yield* hold("jump", wait(8));
  yield* reach(MovementMode.Walk);
  head(0, -200);
  yield* pass(-51.7);
  yield* hold("jump", wait(33));
  yield* hold("jump", wait(24));
  yield* hold("dash", wait(1));
  yield* pass(-65.7);
  yield* hold("jump", reach(MovementMode.WallSlide));
  yield* pass(-69);
  head(0, -73);
  yield* until(() => state.velocity.y > 5);
  head(0, -200);

  yield* reach(MovementMode.Swim);
  headAboard(0, 2);
  intent.sprint = true;
  yield* reach(MovementMode.Ladder);
  intent.sprint = false;
  headAboard(0, -20);
  yield* reach(MovementMode.Walk);
  headAboard(3, 1.5);
  yield* arrive();
  headAboard(3, -20);
  yield* reach(MovementMode.Ladder);
  yield* reach(MovementMode.Walk);
  head(0, -122);
  intent.sprint = true;
  yield* hold("jump", wait(30));
  yield* hold("jump", wait(30));
  yield* pass(-118);
}
