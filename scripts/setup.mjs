// Installs whatever the build needs and the machine lacks. Each step does nothing the second time.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, root, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

export function installPackages() {
  const read = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
  const isCurrent = ([name, version]) =>
    existsSync(join(root, "node_modules", name, "package.json")) &&
    read(`node_modules/${name}/package.json`).version === version;
  // Without --ignore-scripts, npm would start this build again through `prepare`.
  if (!Object.entries(read("package.json").devDependencies).every(isCurrent))
    run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
}

export function installWasmTarget() {
  if (!attempt("cargo", ["--version"], { stdio: "ignore" })) {
    console.error("Building parqcheck needs Rust: install it with rustup (https://rustup.rs), then run this again.");
    process.exit(1);
  }
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], {
    cwd: root,
    encoding: "utf8",
  });
  if (!existsSync(libraries.trim())) run("rustup", ["target", "add", WASM_TARGET]);
}
