/** The progress bar, and messages about what went wrong. */

import { find, onClick, setText } from "./dom";

/** Shows a step of a long task, with the share that is done if that is known, and lets the page draw. */
export type Progress = (step: string, share?: number) => Promise<void>;

const LONGEST_MESSAGE = 400;

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showMessage(text: string): void {
  setText("#message p", text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text);
  find("#message").hidden = !text;
}

const progress: Progress = (step, share) => {
  setText("#progress span", step);
  const bar = find<HTMLProgressElement>("#progress progress");
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  find("#progress").hidden = false;
  // With no share, the step is about to block, so the bar must be painted first.
  return new Promise((resume) => setTimeout(resume, share === undefined ? 40 : 0));
};

export function isBusy(): boolean {
  return !find("#progress").hidden;
}

let queue = Promise.resolve();

/** Runs tasks one after another, so that none loses its world to the next. If one throws, the message starts with `failure`. */
export function runTask(failure: string, task: (progress: Progress) => Promise<void> | void): void {
  queue = queue.then(async () => {
    showMessage("");
    try {
      await task(progress);
    } catch (error) {
      console.warn(error);
      showMessage(`${failure}: ${reason(error)}`);
    }
    find("#progress").hidden = true;
  });
}

onClick("#message button", () => showMessage(""));
