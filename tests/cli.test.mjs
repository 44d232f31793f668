import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { cli, reportOf, root, scratch, writeSparse } from "./support/disk.mjs";
import { parquet, tail } from "./support/footer.mjs";

const narrow = parquet([{ name: "id", type: "INT32" }]);
const wide = parquet([{ name: "id", type: "INT64" }]);
const cwd = scratch({
  "narrow.parquet": narrow,
  "wide.parquet": wide,
  "longer.parquet": parquet([{ name: "id", type: "INT32" }], { rows: 11 }),
  "table/day=1/p.parquet": narrow,
  "table/day=2/p.parquet": narrow,
  "table/day=3/p.parquet": wide,
  "table/day=4/": "",
  "dated/2025/01/p.parquet": narrow,
  "delta/_delta_log/0.json": "{}",
  "delta/p.parquet": narrow,
  "two.sql": "CREATE TABLE a (id INT); CREATE TABLE b (id SMALLINT);",
  "strict.json": '\uFEFF{\r\n"profile": "strict"\r\n}',
});
const status = (...args) => cli(cwd, ...args).status;

test("the exit status is 0 for a pass, 1 for a failed gate and 2 for no verdict", () => {
  assert.equal(status("compare", "narrow.parquet", "wide.parquet"), 0);
  assert.equal(status("compare", "wide.parquet", "narrow.parquet"), 1);
  assert.equal(status("compare", "narrow.parquet", "wide.parquet", "--fail-on", "coercible_mismatch"), 1);
  assert.equal(status("compare", "narrow.parquet", "wide.parquet", "--policy", "strict.json"), 1);
  assert.equal(
    status("compare", "narrow.parquet", "wide.parquet", "--policy", "strict.json", "--profile", "default"),
    0,
  );
  assert.equal(status("compare", "narrow.parquet", "absent.parquet"), 2);
});

test("JSON output is a report even when nothing could be checked", () => {
  for (const args of [["absent.parquet"], ["narrow.parquet", "--policy", "absent.parquet"]]) {
    const { status, verdict, errors } = reportOf(cwd, "inspect", ...args);
    assert.deepEqual([status, verdict, errors[0].code, errors[0].file], [2, null, "unreadable", "absent.parquet"]);
  }
});

test("a mistake in the arguments is named, and help covers every flag", () => {
  const mistakes = [
    [[], /command must be one of: compare, inspect, snapshot/],
    [["compare", "a"], /Usage: parqcheck compare SOURCE TARGET/],
    [["inspect", "a", "--profile", "lax"], /--profile must be one of/],
    [["inspect", "a", "--fail-on", "exact_match"], /--fail-on must be one of/],
    [["inspect", "a", "--colour"], /Unknown option '--colour'/],
  ];
  for (const [args, message] of mistakes) {
    const { status, stderr } = cli(cwd, ...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.match(reportOf(cwd, "inspect", "a", "--profile", "lax").errors[0].message, /--profile/);
  const help = cli(cwd, "--help").stdout;
  for (const [, flag] of readFileSync(join(root, "web/cli/arguments.ts"), "utf8").matchAll(
    /"?([a-z-]+)"?: (?:text|flag)\b/g,
  )) {
    assert.ok(help.includes(`--${flag} `), flag);
  }
  assert.equal(cli(cwd, "--version").stdout.trim(), reportOf(cwd, "inspect", "wide.parquet").toolVersion);
});

test("parity is a gate only when required", () => {
  const args = ["compare", "narrow.parquet", "longer.parquet"];
  assert.deepEqual([status(...args), status(...args, "--require-parity")], [0, 1]);
  assert.equal(status("compare", "table", "table", "--require-parity"), 0);
  assert.equal(
    status("compare", "narrow.parquet", "two.sql", "--table", "a", "--dialect", "duckdb", "--require-parity"),
    1,
  );
});

test("a folder's partitions, empty ones included, and its offenders are listed", () => {
  const { source } = reportOf(cwd, "inspect", "table");
  assert.deepEqual(
    source.partitions.map(({ name, rows }) => `${name}:${rows}`),
    ["day=1:10", "day=2:10", "day=3:10", "day=4:0"],
  );
  assert.equal(cli(cwd, "inspect", "table", "--format", "offenders").stdout, "day=3/p.parquet\n");
  assert.equal(
    cli(cwd, "compare", "wide.parquet", "table/", "--format", "offenders").stdout,
    "table/day=3/p.parquet\n",
  );
  assert.deepEqual(reportOf(cwd, "inspect", "table/day=1/p.parquet").source.columns.length, 1);
  assert.deepEqual(reportOf(cwd, "inspect", "dated", "--partition-dirs", "year,month").source.partitionKeys, [
    "year",
    "month",
  ]);
  assert.deepEqual([status("inspect", "delta"), status("inspect", "delta", "--plain-folder")], [2, 0]);
});

test("links are followed once, and a broken one is an error", { skip: process.platform === "win32" }, () => {
  const linked = scratch({ "t/a.parquet": narrow, "elsewhere/b.parquet": wide });
  symlinkSync(join(linked, "elsewhere"), join(linked, "t/more"));
  symlinkSync(join(linked, "t"), join(linked, "t/loop"));
  assert.equal(reportOf(linked, "inspect", "t").source.files, 2);
  symlinkSync("nowhere", join(linked, "t/c.parquet"));
  const { errors, source } = reportOf(linked, "inspect", "t");
  assert.deepEqual([errors[0].file, source.files], ["c.parquet", 2]);
});

test("a 5 GiB file costs one read of its tail", () => {
  writeSparse(join(cwd, "huge.parquet"), 5 * 2 ** 30, tail([{ name: "id" }]));
  const { verdict, source } = reportOf(cwd, "compare", "huge.parquet", "wide.parquet");
  assert.deepEqual([verdict, source.bytes, source.bytesRead], ["exact_match", 5 * 2 ** 30, 48 * 1024]);
});

test("a snapshot is a contract that its data matches, and none is made of unreadable data", () => {
  writeFileSync(join(cwd, "contract.json"), cli(cwd, "snapshot", "dated", "--partition-dirs", "year").stdout);
  assert.equal(reportOf(cwd, "compare", "dated", "contract.json", "--partition-dirs", "year").verdict, "exact_match");
  const { status, stdout, stderr } = cli(cwd, "snapshot", "absent.parquet");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /no such file/);
});

test("a name cannot steer the terminal in any format", () => {
  const name = "a\u001b[2J\u009b1m\u202e";
  const hostile = scratch({ "a.parquet": parquet([{ name }]), "b.parquet": wide });
  for (const format of ["text", "json", "markdown", "html", "junit"]) {
    const { stdout } = cli(
      hostile,
      "compare",
      "a.parquet",
      "b.parquet",
      "--format",
      format,
      "--dialect",
      "postgres",
      "--engine",
      "spark",
    );
    assert.ok(stdout.includes("[2J") && ![..."\u001b\u009b\u202e"].some((letter) => stdout.includes(letter)), format);
  }
  assert.equal(reportOf(hostile, "inspect", "a.parquet").source.columns[0].name, name);
});

test("SQL spells a name exactly, except on a terminal", { skip: process.platform !== "linux" }, () => {
  const hostile = scratch({ "a.parquet": parquet([{ name: "a\u001b[2J" }]), "b.parquet": wide });
  const args = ["compare", "a.parquet", "b.parquet", "--format", "sql", "--dialect", "duckdb"];
  assert.ok(cli(hostile, ...args).stdout.includes('"a\u001b[2J"'));
  const command = `"${process.execPath}" "${join(root, "dist/lib/cli.js")}" ${args.join(" ")}`;
  const { stdout } = spawnSync("script", ["-qc", command, "/dev/null"], { cwd: hostile, encoding: "utf8" });
  assert.ok(stdout.includes('"a\\u001b[2J"') && !stdout.includes("\u001b"));
});

test("reports, contracts and policies meet their published JSON Schemas", () => {
  const json = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
  const ajv = new Ajv({ strict: false, validateFormats: false });
  for (const name of ["policy", "contract", "report"])
    ajv.addSchema(json(`schemas/${name}.schema.json`), `${name}.schema.json`);
  const documents = [
    [
      "report",
      reportOf(cwd, "compare", "table", "narrow.parquet", "--bounds", "--engine", "duckdb", "--remedy", "trino"),
    ],
    ["report", reportOf(cwd, "compare", "absent.parquet", "two.sql")],
    ["contract", JSON.parse(cli(cwd, "snapshot", "table", "--policy", "strict.json").stdout)],
    ["contract", json("tests/fixtures/stored/contract-v1.json")],
    ["policy", json("tests/fixtures/stored/policy-v1.json")],
  ];
  for (const [name, document] of documents) assert.ok(ajv.validate(`${name}.schema.json`, document), ajv.errorsText());
  assert.equal(ajv.validate("policy.schema.json", { rules: { colum_added: "tolerable_drift" } }), false);
});
