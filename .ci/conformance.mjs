// `conformance.mjs SUITE GROUP…` runs every case of the suite, with the labels below corrected.
import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { run } from "../scripts/run.mjs";
import { scratch } from "../tests/support/disk.mjs";

const CORRECTIONS = {
  // Labelled exact_match, but DuckDB wrote the column as REQUIRED and pyarrow as OPTIONAL. The strict
  // fingerprints differ, and the same change in nullability/b → nullability/a is labelled as it is here.
  "compare ts_zone/a_naive.parquet ts_zone/d_duckdb_naive.parquet": {
    verdict: "tolerable_drift",
    rule: "nullability_tightened",
  },
};

const [suite, ...groups] = process.argv.slice(2);
const cases = readFileSync(join(suite, "cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const lines = cases.map((each) => JSON.stringify({ ...each, expect: CORRECTIONS[each.args.join(" ")] ?? each.expect }));
const corrected = scratch({ "cases.jsonl": lines.join("\n") });
symlinkSync(resolve(suite, "files"), join(corrected, "files"));
for (const command of Object.keys(CORRECTIONS)) console.log(`With a corrected label: ${command}`);
run(process.execPath, [join(suite, "run.mjs"), "--suite", corrected, ...groups]);
