// Runs the project's tools, on any platform and from any directory.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Whether the command ran and succeeded. */
export function attempt(command, args, options = {}) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell, ...options }).status === 0;
}

export function run(command, args, options) {
  if (attempt(command, args, options)) return;
  console.error(`Failed: ${command} ${args.join(" ")}`);
  process.exit(1);
}

/** As `run`, while other work goes on. One that `canWait` gets the time that the others leave. */
export async function runAlongside(command, args, { canWait = false } = {}) {
  const child = spawn(command, args, { cwd: root, stdio: "inherit" });
  if (canWait && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Error(`Failed: ${command} ${args.join(" ")}`);
}

/** The script behind one of an installed package's commands. */
export function binOf(packageName, command) {
  const directory = join(root, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  return join(directory, typeof bin === "string" ? bin : bin[command]);
}

export function runBin(packageName, command, args) {
  run(process.execPath, [binOf(packageName, command), ...args]);
}
