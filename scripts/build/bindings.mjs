// Reshapes the JavaScript that wasm-bindgen writes.

const EXPORTS = ["Check", "Queue", "members", "queriesOf", "tailBytes"];

function before(text, marker) {
  if (!text.includes(marker)) throw new Error(`wasm-bindgen's output no longer holds "${marker}".`);
  return text.slice(0, text.indexOf(marker));
}

/**
 * wasm-bindgen binds one instance for the life of the module. As a function, the bindings serve any number, so
 * that a trapped core can be replaced and a finished check's memory can go. Finalizers are left out, as they
 * would call into a trapped core.
 */
export function asFactory(bindings) {
  return `export async function bind(instantiate) {
const FinalizationRegistry = undefined;
${withFreshViews(before(bindings, "async function __wbg_load")).replace(/^export /gm, "")}
__wbg_finalize_init({ exports: await instantiate(__wbg_get_imports()) });
return { ${EXPORTS.join(", ")}, memory: wasm.memory };
}
`;
}

/**
 * wasm-bindgen renews a view of the memory once its buffer is detached. The translated core's memory grows into a
 * new buffer and leaves the old one whole, so the views must compare buffers, or they would read stale bytes.
 */
function withFreshViews(bindings) {
  const fresh = bindings.replace(
    /if \((cached\w+Memory0) === null \|\| .*\) \{/g,
    "if ($1?.buffer !== wasm.memory.buffer) {",
  );
  if (fresh === bindings || /\.detached|\.byteLength === 0/.test(fresh))
    throw new Error("wasm-bindgen's output caches its views of the memory in a new way.");
  return fresh;
}

export function factoryTypes(declarations) {
  return `${before(declarations, "export type InitInput").replaceAll("[Symbol.dispose](): void;", "")}
export interface Bindings { ${EXPORTS.map((name) => `${name}: typeof ${name}`).join("; ")}; memory: WebAssembly.Memory }
export function bind(instantiate: (imports: WebAssembly.Imports) => Promise<WebAssembly.Exports>): Promise<Bindings>;
`;
}

/** One set of bindings serves both builds, so each of the small one's imports must be in it, to the letter. */
export function assertServesBoth(full, small) {
  const imports = small.match(/^( +)__wb\w+: function.*?^\1\},$/gms);
  if (!imports?.every((code) => full.includes(code)))
    throw new Error("The small build imports something that the full build's bindings do not have.");
}
