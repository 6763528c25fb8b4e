/** A recording that is open in a world of its own. */

import {
  Batch,
  CharacterEvent,
  listSavedCharacters,
  ReplayFlags,
  ReplayState,
  World,
  type SavedCharacter,
} from "foothold";

export class Player {
  readonly world = new World();
  readonly state = new ReplayState();
  /** What happened on the way to the present tick. */
  readonly events = new Batch(CharacterEvent);
  readonly first: number;
  readonly last: number;

  constructor(readonly bytes: Uint8Array) {
    try {
      this.world.openReplay(bytes, ReplayFlags.Inspect);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    this.world.getReplayState(this.state);
    [this.first, this.last] = [Number(this.state.firstTick), Number(this.state.lastTick)];
  }

  get tick(): number {
    return Number(this.state.tick);
  }

  /** Throws for a tick that has been lost. Handles may go stale. */
  seek(tick: number): void {
    this.world.seekReplay(tick);
    this.world.getReplayState(this.state);
    this.world.pollEvents(this.events);
  }

  characters(): SavedCharacter[] {
    return [...listSavedCharacters(this.world.saveCharacters())];
  }
}
