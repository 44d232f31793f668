import { loadTranslated, wasmBytes } from "./runtime.ts";

const NO_CORE =
  "The checker could not be loaded. Reload the page; if that fails, the site must serve parqcheck.wasm and translated.js beside the script.";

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
  if (module || globalThis.parqcheckTranslatedCore) return module;
  await loadTranslated().catch((cause) => {
    throw new Error(NO_CORE, { cause });
  });
  return module;
}
