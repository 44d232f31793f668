// Projects outside the repository, set up with npm as a user would.
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { root, scratch } from "../../support/disk.mjs";

/** Resolves to what the command printed; a failure holds both of its streams. */
export async function run(cwd, command, args, env = {}) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = process.platform === "win32" && command === "npm";
  // Under `npm test`, this variable names the repository, not the project.
  const options = { cwd, shell, env: { ...process.env, npm_config_local_prefix: undefined, ...env } };
  try {
    return (await promisify(execFile)(command, args, options)).stdout;
  } catch (failure) {
    throw new Error(`${failure.message}\n${failure.stdout}`);
  }
}

export const node = (cwd, ...args) => run(cwd, process.execPath, args);

export function install(project, specifier, env) {
  return run(project, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", specifier], env);
}

export function emptyProject() {
  return scratch({ "package.json": JSON.stringify({ name: "portal", private: true, type: "module" }) });
}

export async function pack() {
  const directory = scratch();
  const printed = await run(root, "npm", ["pack", "--ignore-scripts", "--pack-destination", directory]);
  return join(directory, printed.trim().split("\n").at(-1));
}

/** An environment whose PATH leads to no cargo. Where cargo lies beside npm or the shell, a failing one hides it. */
export function withoutCargo() {
  const has = (directory, ...names) => names.some((name) => existsSync(join(directory, name)));
  const kept = process.env.PATH.split(delimiter).filter(
    (directory) => !has(directory, "cargo", "cargo.exe") || has(directory, "npm", "sh"),
  );
  const hiding = kept.some((directory) => has(directory, "cargo")) ? [failingCargo()] : [];
  return { PATH: [...hiding, ...kept].join(delimiter) };
}

function failingCargo() {
  const directory = scratch();
  writeFileSync(join(directory, "cargo"), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  return directory;
}
