/** Finding and filling the page's elements. Whatever is put in them goes in as text. */

export function find<T extends HTMLElement = HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function findAll<T extends HTMLElement = HTMLElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

export function element<K extends keyof HTMLElementTagNameMap>(tag: K, text: string): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function setText(selector: string, text: string): void {
  const target = find(selector);
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(selector: string, action: () => void): void {
  for (const button of findAll(selector)) button.addEventListener("click", action);
}

/** Fills the table at the top left. */
export function showReadings(readings: Record<string, string>): void {
  const rows = Object.entries(readings).flatMap(([name, value]) => {
    const cell = element("dd", value);
    cell.dataset.reading = name;
    return [element("dt", name), cell];
  });
  find("#readings").replaceChildren(...rows);
}

/** Fills a list with lines of text, each after its colour. */
export function showSwatches(selector: string, lines: Iterable<readonly [text: string, colour: string]>): void {
  const items = [...lines].map(([text, colour]) => {
    const item = element("li", text);
    item.style.setProperty("--swatch", colour);
    return item;
  });
  find(selector).replaceChildren(...items);
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
