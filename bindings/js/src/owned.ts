import { Status } from "./constants.g.js";
import { FootholdError } from "./error.js";
import { begin, call, isRunning, wasm } from "./module.js";

/** Something in the library's memory, which the garbage collector does not free: call `dispose`. */
export abstract class Owned {
  #handle: bigint;
  /** A module that is loaded after a trap gives out the same handles again. */
  readonly #module = wasm;
  readonly #destroy: (handle: bigint) => number;

  protected constructor(handle: bigint, destroy: (handle: bigint) => number) {
    this.#handle = handle;
    this.#destroy = destroy;
  }

  /** @internal */
  get handle(): bigint {
    if (this.#module !== wasm) throw new FootholdError(Status.Panic, "this object was lost when the library stopped");
    if (!this.#handle)
      throw new FootholdError(Status.InvalidHandle, `this ${this.constructor.name} has been disposed of`);
    return this.#handle;
  }

  /** Frees it. Doing so again does nothing. */
  dispose(): void {
    if (this.#handle && this.#module === wasm && isRunning()) {
      begin();
      call(this.#destroy, this.#handle);
    }
    this.#handle = 0n;
  }
}
