import { loadTranslated, wasmBytes } from "./runtime.ts";

let compiled: Promise<WebAssembly.Module | undefined> | undefined;

/** The core's wasm, or `undefined` where WebAssembly is missing or refused. */
export function compile(): Promise<WebAssembly.Module | undefined> {
  compiled ??=
    typeof WebAssembly === "undefined"
      ? Promise.resolve(undefined)
      : wasmBytes()
          .then((bytes) => WebAssembly.compile(bytes))
          .catch(() => undefined);
  return compiled;
}

/** As `compile`, and without wasm it loads the translated core on this thread. */
export async function prepare(): Promise<WebAssembly.Module | undefined> {
  const module = await compile();
  if (!module && !globalThis.parqcheckTranslatedCore) await loadTranslated();
  return module;
}
