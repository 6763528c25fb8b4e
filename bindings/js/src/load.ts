import { Status } from "./constants.g.js";
import { FootholdError } from "./error.js";
import { adopt, isRunning } from "./module.js";

/** Where `foothold.wasm` is, or its bytes, or the compiled module. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

interface Node {
  process?: { getBuiltinModule?: (name: "node:fs") => { readFileSync: (file: URL) => BufferSource } };
}

let loading: Promise<void> | null = null;

/**
 * Loads the library. Await it once before any other call; more calls do nothing, unless a trap has stopped the library.
 * By default it reads the `foothold.wasm` beside this file, which bundlers find by themselves.
 */
export async function init(source: ModuleSource = new URL("./foothold.wasm", import.meta.url)): Promise<void> {
  if (isRunning()) return;
  loading ??= load(source).finally(() => (loading = null));
  return loading;
}

async function load(source: ModuleSource): Promise<void> {
  adopt(await WebAssembly.instantiate(await compile(source)));
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  const files = (globalThis as Node).process?.getBuiltinModule?.("node:fs");
  if (files && source instanceof URL && source.protocol === "file:") return compile(files.readFileSync(source));
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source as BufferSource);
  if (!(source instanceof Response)) return source;
  const type = source.headers.get("content-type") ?? "";
  // A development server answers for a missing file with its page.
  if (!source.ok || type.startsWith("text/html")) {
    const answer = `${source.url} answered ${source.status} ${type}`;
    throw new FootholdError(Status.BadData, `cannot load foothold.wasm: ${answer}. Pass its address to init()`);
  }
  return type === "application/wasm" ? WebAssembly.compileStreaming(source) : compile(await source.arrayBuffer());
}
