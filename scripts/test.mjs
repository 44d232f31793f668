// Sets up, builds and runs the Rust tests, then runs the JavaScript ones.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, firefoxPath } from "./browsers.mjs";
import { root, run, runAlongside } from "./run.mjs";
import { installPackages, installWasmTarget } from "./setup.mjs";

installPackages();
installWasmTarget();
const { buildBindgen } = await import("./build/core.mjs");
// The build is one long chain, mostly on one core, so the rest fills the other.
await Promise.all([
  import("./build.mjs"),
  buildBindgen().then(() => runAlongside("cargo", ["test", "--locked"], { canWait: true })),
  runAlongside(process.execPath, ["scripts/get-browsers.mjs"]),
]);
const firefox = firefoxPath();
const env = {
  ...process.env,
  PARQCHECK_CHROMIUM: await chromiumPath(),
  ...(firefox && { PARQCHECK_FIREFOX: firefox }),
};

const files = readdirSync(join(root, "tests"), { recursive: true }).filter((file) => file.endsWith(".test.mjs"));
run(
  process.execPath,
  ["--test", "--test-concurrency=2", "--test-reporter=spec", ...files.sort().map((file) => join("tests", file))],
  { env },
);
