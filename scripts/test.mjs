// Sets up and builds, then runs the Rust tests and the JavaScript ones.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, firefoxPath } from "./browsers.mjs";
import { root, run } from "./run.mjs";

await import("./build.mjs");
const firefox = firefoxPath();
const env = {
  ...process.env,
  PARQCHECK_CHROMIUM: await chromiumPath(),
  ...(firefox && { PARQCHECK_FIREFOX: firefox }),
};

run("cargo", ["test", "--locked"]);
const files = readdirSync(join(root, "tests"), { recursive: true }).filter((file) => file.endsWith(".test.mjs"));
run(
  process.execPath,
  ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files.sort().map((file) => join("tests", file))],
  { env },
);
