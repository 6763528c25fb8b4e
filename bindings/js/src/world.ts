import { Batch } from "./batch.js";
import { callbackPointer, callbacksByWorld, type VelocityCallback } from "./callbacks.js";
import type { Character } from "./constants.g.js";
import { NOTHING, type Given, type Layout } from "./layout.js";
import { createWorld } from "./makers.g.js";
import { takeRecords, takeUint32, takeUint64 } from "./marshal.js";
import { begin, call, reserve, wasm } from "./module.js";
import { BodyImpulse, CharacterEvent, type WorldDesc } from "./records.g.js";
import { WorldCalls } from "./world.g.js";

const POLLED_AT_ONCE = 256;
let worlds = 0;

/** A set of colliders and characters, independent of every other. */
export class World extends WorldCalls {
  readonly #number = ++worlds;
  readonly #callbacks = new Map<Character, VelocityCallback>();

  constructor(desc: Given<WorldDesc> = NOTHING) {
    super(createWorld(desc), wasm.fh_world_destroy);
  }

  /** Frees it and all that is in it. Doing so again does nothing. */
  override dispose(): void {
    super.dispose();
    callbacksByWorld.delete(this.#number);
  }

  /** Takes all the events from the queue, oldest first. */
  pollEvents(events = new Batch(CharacterEvent)): Batch<typeof CharacterEvent> {
    return this.#drain(wasm.fh_world_poll_events, CharacterEvent, events);
  }

  /** How many events a full queue has lost since this was last called. */
  takeDroppedEvents(): number {
    begin();
    const dropped = reserve(8);
    call(wasm.fh_world_poll_events, this.handle, 0, 0, CharacterEvent.size, reserve(8), dropped);
    return Number(takeUint64(dropped));
  }

  /** Takes the impulses that characters have given to mirrored bodies, for the host's physics to apply. */
  pollBodyImpulses(impulses = new Batch(BodyImpulse)): Batch<typeof BodyImpulse> {
    return this.#drain(wasm.fh_world_poll_body_impulses, BodyImpulse, impulses);
  }

  /** Sets the function that changes how it slides, or with null removes it. Snapshots do not hold callbacks. */
  setVelocityCallback(character: Character, callback: VelocityCallback | null): void {
    begin();
    call(
      wasm.fh_character_set_velocity_callback,
      this.handle,
      character,
      callback ? callbackPointer() : 0,
      this.#number,
    );
    if (callback) callbacksByWorld.set(this.#number, this.#callbacks.set(character, callback));
    else this.#callbacks.delete(character);
  }

  /** Removes a character. */
  destroyCharacter(character: Character): void {
    begin();
    call(wasm.fh_character_destroy, this.handle, character);
    this.#callbacks.delete(character);
  }

  #drain<L extends Layout>(poll: typeof wasm.fh_world_poll_events, layout: L, out: Batch<L>): Batch<L> {
    begin();
    const countAt = reserve(8);
    const at = reserve(POLLED_AT_ONCE * layout.size);
    // A batch of the wrong kind is refused before anything is taken from the queue.
    takeRecords(layout, at, 0, out);
    do {
      call(poll, this.handle, at, POLLED_AT_ONCE, layout.size, countAt, 0);
      takeRecords(layout, at, takeUint32(countAt), out, out.length);
    } while (takeUint32(countAt) === POLLED_AT_ONCE);
    return out;
  }
}
