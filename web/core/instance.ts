import { type Bindings, bind } from "../generated/bindings.js";

declare global {
  /** The same core as JavaScript, from `wasm2js`; defined once `translated.js` has run. */
  var parqcheckTranslatedCore: ((imports: WebAssembly.Imports) => WebAssembly.Exports) | undefined;
}

/** One instance of the core, with a memory of its own. */
export interface Core extends Bindings {
  /** After a trap its memory cannot be trusted, and it must not be called again. */
  trapped?: boolean;
}

export function instantiate(module: WebAssembly.Module | undefined): Promise<Core> {
  return bind(async (imports) => {
    if (module) return (await WebAssembly.instantiate(module, imports)).exports;
    if (globalThis.parqcheckTranslatedCore) return globalThis.parqcheckTranslatedCore(imports);
    throw new Error("Neither WebAssembly nor the translated core could be loaded.");
  });
}
