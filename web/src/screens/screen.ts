/** What the page's three jobs have in common. */

import type { Controls } from "../ui/controls";
import type { Stage } from "../view/stage";

export interface Screen {
  /** Elements whose `data-on` has this word are shown. */
  readonly name: string;
  /** `mustDraw` says that the picture is stale, even if nothing has moved. */
  frame(stage: Stage, controls: Controls, seconds: number, mustDraw: boolean): void;
}
