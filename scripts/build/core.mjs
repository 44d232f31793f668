// The Rust core as two builds of wasm, their bindings, and the full build translated to JavaScript.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { minify } from "rolldown/utils";
import { binOf, root, run, runAlongside } from "../run.mjs";
import { WASM_TARGET } from "../setup.mjs";
import { asFactory, assertServesBoth, factoryTypes } from "./bindings.mjs";

export const generated = join(root, "web/generated");

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const work = join(target, "bindings");
const FEATURES = ["--enable-bulk-memory", "--enable-sign-ext", "--enable-nontrapping-float-to-int"];
/** Chosen for the size after gzip. The lowest kilobyte of memory is the far end of the stack. */
const SHRINKING = [
  "-Oz",
  "--one-caller-inline-max-function-size=30",
  // These make the file smaller, and the same file gzipped larger.
  ...["code-folding", "local-cse", "merge-similar-functions"].map((pass) => `--skip-pass=${pass}`),
  "--low-memory-unused",
  "--reorder-functions-by-name",
];
/** These go through every column of every file. Only the full build reads many, and has room for it. */
const FOR_SPEED = ["footer", "model"].map((name) => `--config=profile.release.package.parqcheck-${name}.opt-level=3`);
/** wasm2js knows only the first version of WebAssembly. */
const LOWERINGS = ["--llvm-memory-copy-fill-lowering", "--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];

const read = (...path) => readFileSync(join(...path), "utf8");

const tool = (name, args) => runAlongside(process.execPath, [binOf("binaryen", name), ...args]);

/**
 * A quick core is not optimized, stands in for the small build too, and keeps the translation that the last whole
 * build made.
 */
export async function buildCore({ quick }) {
  const [profile, config] = [quick ? "quick" : "release", withoutLocalPaths()];
  mkdirSync(generated, { recursive: true });
  // Cargo goes by the files' times, so it would compile a copy of the same sources again.
  const sources = [...rustSources(), execFileSync("rustc", ["-vV"], { cwd: root }), process.env.RUSTFLAGS ?? ""];
  const compile = (name, more = []) =>
    remake(join(work, profile, `${name}.wasm`), sources, async (output) => {
      const library = ["-p", name, "--lib", "--crate-type=cdylib", `--target=${WASM_TARGET}`];
      await runAlongside("cargo", ["rustc", "--locked", `--profile=${profile}`, ...library, ...config, ...more]);
      copyFileSync(join(target, WASM_TARGET, profile, `${name.replaceAll("-", "_")}.wasm`), output);
    });
  const [compiled] = await Promise.all([compile("parqcheck-wasm", quick ? [] : FOR_SPEED), buildBindgen()]);
  const bound = await bind(compiled, join(work, profile, "full"));
  const bindings = read(bound, "bindings.js");
  writeFileSync(join(generated, "bindings.js"), asFactory(bindings));
  writeFileSync(join(generated, "bindings.d.ts"), factoryTypes(read(bound, "bindings.d.ts")));

  const full = async () => {
    const isKept = quick && existsSync(join(generated, "translated.js"));
    const wasm = isKept ? join(bound, "bindings_bg.wasm") : await shrink(bound);
    copyFileSync(wasm, join(generated, "parqcheck-full.wasm"));
    if (!isKept) copyFileSync(await translate(wasm), join(generated, "translated.js"));
  };
  const small = async () => {
    if (quick) return copyFileSync(join(bound, "bindings_bg.wasm"), join(generated, "parqcheck.wasm"));
    const own = await bind(await compile("parqcheck-wasm-small"), join(work, profile, "small"));
    assertServesBoth(bindings, read(own, "bindings.js"));
    copyFileSync(await shrink(own), join(generated, "parqcheck.wasm"));
  };
  await Promise.all([full(), small()]);
}

let bindgen;

/** Resolves to the tool's path. It is run by that, since `cargo run` would wait for any test that is compiling. */
export function buildBindgen() {
  bindgen ??= runAlongside("cargo", ["build", "--locked", "--quiet", "-p", "parqcheck-bindgen"]).then(() =>
    join(target, "debug", "parqcheck-bindgen"),
  );
  return bindgen;
}

/** The name and the bytes of each. */
function rustSources() {
  const within = (folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path));
  const files = ["Cargo.toml", "Cargo.lock", ...[".cargo", "crate"].flatMap(within)];
  return files
    .filter((file) => statSync(join(root, file)).isFile())
    .sort()
    .flatMap((file) => [file, readFileSync(join(root, file))]);
}

/** Makes `output`, unless it was already made from the same `inputs`, which are bytes or text, with the same tools. */
async function remake(output, inputs, make) {
  const tools = ["binaryen", "rolldown"].map((name) => join(root, "node_modules", name, "package.json"));
  const all = [...inputs, ...[new URL(import.meta.url), ...tools].map((file) => readFileSync(file))];
  const hash = all.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex");
  const stamp = `${output}.stamp`;
  if (existsSync(output) && existsSync(stamp) && read(stamp) === hash) return output;
  rmSync(stamp, { force: true });
  mkdirSync(dirname(output), { recursive: true });
  await make(output);
  writeFileSync(stamp, hash);
  return output;
}

async function bind(compiled, directory) {
  const program = await buildBindgen();
  const inputs = [compiled, join(root, "tools/bindgen/src/main.rs")].map((file) => readFileSync(file));
  await remake(join(directory, "bindings_bg.wasm"), inputs, () => runAlongside(program, [compiled, directory]));
  return directory;
}

function shrink(directory) {
  const input = join(directory, "bindings_bg.wasm");
  return remake(join(directory, "shrunk.wasm"), [readFileSync(input)], (output) =>
    tool("wasm-opt", [input, ...SHRINKING, "--strip-debug", "--strip-producers", ...FEATURES, "-o", output]),
  );
}

function translate(wasm) {
  return remake(join(dirname(wasm), "translated.js"), [readFileSync(wasm)], async (output) => {
    const lowered = join(dirname(wasm), "lowered.wasm");
    await tool("wasm-opt", [wasm, ...FEATURES, ...LOWERINGS, "-o", lowered]);
    await tool("wasm2js", [lowered, "-O1", "--emscripten", "-o", output]);
    writeFileSync(output, (await minify("translated.js", asClassicScript(read(output)))).code);
  });
}

/** Panic messages name source files, which would put the builder's directories into the wasm. */
function withoutLocalPaths() {
  run("cargo", ["fetch", "--locked", `--target=${WASM_TARGET}`]);
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const flags = (existsSync(sources) ? readdirSync(sources) : []).map(
    (name) => `--remap-path-prefix=${join(sources, name)}=`,
  );
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/** Runs as a script, as a module, and at the head of a worker. */
function asClassicScript(translated) {
  return `globalThis.parqcheckTranslatedCore = (imports) => {
const abort = () => { throw new Error("The core trapped."); };
${translated}
return instantiate(imports);
};`;
}
