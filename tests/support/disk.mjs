// Scratch files, and the command line run on them.
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../scripts/run.mjs";

export { root };

const base = mkdtempSync(join(tmpdir(), "parqcheck-"));
process.on("exit", () => rmSync(base, { recursive: true, force: true }));

/** Writes files, by path, into a new directory. A path that ends with a slash is an empty directory. */
export function scratch(files = {}) {
  const directory = mkdtempSync(join(base, "case-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(path.endsWith("/") ? join(directory, path) : dirname(join(directory, path)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(directory, path), contents);
  }
  return directory;
}

/** A Parquet file of `size` bytes that ends with `tail`, and takes no room on disk. */
export function writeSparse(path, size, tail) {
  const file = openSync(path, "w");
  writeSync(file, "PAR1");
  writeSync(file, tail, 0, tail.length, size - tail.length);
  closeSync(file);
  return path;
}

export function cli(cwd, ...args) {
  return spawnSync(process.execPath, [join(root, "dist/lib/cli.js"), ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
}

/** The JSON report, with the exit status as `status`. */
export function reportOf(cwd, ...args) {
  const { stdout, status } = cli(cwd, ...args, "--format", "json");
  return { ...JSON.parse(stdout), status };
}
