/** Files that are dropped on the page or chosen in a dialog. */

import { find, onClick } from "./dom";

export function onFiles(take: (files: File[]) => void): void {
  const input = find<HTMLInputElement>("#files");
  const offer = (list?: FileList | null) => list?.length && take([...list]);
  onClick(".choose", () => input.click());
  input.addEventListener("change", () => {
    offer(input.files);
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    offer(event.dataTransfer?.files);
  });
}
