// Whole jobs on the command line and in the library: the daily gate, a delivery, and many checks.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { compare, compareEach, inspectEach, open } from "../dist/lib/index.js";
import { cli, reportOf, root, scratch } from "./support/disk.mjs";
import { parquet } from "./support/footer.mjs";
import { DATABASES, daily, dateOf, ids, LAKES } from "./support/lake.mjs";

const BUDGET = { queries: [{ name: "one", where: "id = 95", maxRatio: 2 }] };
const cwd = scratch({
  ...daily(),
  ...LAKES,
  ...DATABASES,
  "sorted.parquet": ids(true),
  "shuffled.parquet": ids(false),
  "budget.json": JSON.stringify(BUDGET),
  "counts.csv": "table,day,rows\ncustomers,1,10\norders,1,11\nrefunds,1,10\n",
  "postgres.sql": "CREATE TABLE public.a (x integer); CREATE TABLE public.b (y integer);",
  "bigquery.sql": "CREATE TABLE mart.A (x INT64); CREATE TABLE mart.b (y INT64);",
  "no_date.json": JSON.stringify({ queries: [{ name: "one", where: "id < 'soon'", maxRatio: 2 }] }),
  "flat.sql": "CREATE TABLE t (amount STRING, country STRING, dt DATE)",
  "by_day.sql": "CREATE TABLE t (amount STRING, country STRING, dt DATE) PARTITION BY dt",
  "one_day.json": JSON.stringify({ queries: [{ name: "day", where: "dt = '2026-03-02'", maxRatio: 2 }] }),
  "delivery/a.parquet": parquet([{ name: "id" }]),
  "delivery/manifest.csv": "file,rows\na.parquet,10\n",
});
const rules = ({ findings }) => findings.map(({ rule }) => rule);

test("every output names the day of a change", () => {
  for (const format of ["text", "markdown", "html", "junit"]) {
    const { stdout } = cli(cwd, "inspect", "orders", "--format", format);
    for (const day of [9, 14, 24]) assert.ok(stdout.includes(dateOf(day)), `${format} ${day}`);
  }
});

test("--since judges recent periods against those before", () => {
  assert.deepEqual(rules(reportOf(cwd, "inspect", "orders", "--since", dateOf(12))), [
    "period_missing",
    "level_shifted",
  ]);
  assert.equal(cli(cwd, "inspect", "orders", "--since", "3d").status, 0);
  assert.equal(reportOf(cwd, "inspect", "sorted.parquet", "--since", "3d").errors[0].code, "no_time_axis");
});

test("a snapshot asks for a delivery unless told otherwise", () => {
  const modeOf = (...flags) => JSON.parse(cli(cwd, "snapshot", "sorted.parquet", ...flags).stdout).mode;
  assert.deepEqual([modeOf(), modeOf("--mode", "reader"), modeOf("--mode", "load")], ["delivery", "reader", undefined]);
});

test("a manifest is hinted at, and is read from disk or from inside the source", () => {
  assert.match(cli(cwd, "inspect", "delivery").stdout, /manifest.csv looks like a manifest.*--manifest/);
  for (const path of ["delivery/manifest.csv", "manifest.csv"])
    assert.equal(reportOf(cwd, "inspect", "delivery", "--manifest", path).verdict, "exact_match");
  assert.equal(reportOf(cwd, "inspect", "delivery", "--manifest", "none.csv").errors[0].code, "unreadable");
  assert.match(cli(cwd, "compare", "sorted.parquet", "delivery").stdout, /target's manifest.csv looks like a manifest/);
  assert.match(cli(cwd, "inspect", "delivery", "--each").stdout, /manifest.csv looks like a manifest/);
  assert.match(cli(cwd, "inspect", "delivery", "--manifest", "manifest.csv").stdout, /Checked against the manifest/);
});

test("a manifest on disk does not stand in for the source's own, and a signed URL is not printed", () => {
  const both = scratch({ "d/a.parquet": parquet([{ name: "id" }]), "d/m.csv": "rows\n11\n", "m.csv": "rows\n10\n" });
  assert.deepEqual(
    ["m.csv", "./m.csv", "d/m.csv"].map((path) => cli(both, "inspect", "d", "--manifest", path).status),
    [2, 0, 1],
  );
  for (const flag of ["--manifest", "--policy"]) {
    const { status, stdout } = cli(both, "inspect", "d", flag, "http://127.0.0.1/m?sig=SECRET");
    assert.deepEqual([status, stdout.includes("SECRET")], [2, false]);
  }
});

test("a lake is refused as one table, and checked as many in every format", () => {
  assert.equal(reportOf(cwd, "compare", "old", "new").errors[0].code, "several_tables");
  const { status, ...many } = reportOf(cwd, "compare", "old", "new", "--each");
  assert.deepEqual(
    [status, rules(many), many.checks.map(({ name }) => name)],
    [1, ["table_removed"], ["customers", "orders"]],
  );
  const schema = JSON.parse(readFileSync(join(root, "schemas/many-report.schema.json"), "utf8"));
  assert.ok(new Ajv({ validateFormats: false }).validate(schema, many));
  for (const format of ["text", "markdown", "html", "junit"]) {
    const run = cli(cwd, "compare", "old", "new", "--each", "--format", format);
    assert.deepEqual([run.status, /orders_3/.test(run.stdout), /refunds/.test(run.stdout)], [1, true, true], format);
  }
  assert.match(
    cli(cwd, "compare", "old", "new", "--each", "--format", "sql", "--remedy", "duckdb").stdout,
    /^-- orders$/m,
  );
  const counted = reportOf(cwd, "inspect", "old", "--each", "--manifest", "counts.csv");
  assert.deepEqual(
    counted.checks.map(({ report }) => rules(report)),
    [[], ["count_mismatch"], []],
  );
});

test("a column that one of two similar tables lost is not hidden by the other", () => {
  const { status, errors } = reportOf(cwd, "compare", "first", "moved");
  assert.deepEqual([status, errors[0].code], [2, "several_tables"]);
  assert.match(errors[0].message, /sales\/orders: email/);
  assert.deepEqual(
    reportOf(cwd, "compare", "first", "moved", "--each").checks.map(({ name, report }) => [name, rules(report)]),
    [
      ["customers", []],
      ["orders", ["column_removed"]],
      ["staff", []],
    ],
  );
});

test("two dumps are paired by name, each in its own dialect", () => {
  const flags = ["--each", "--source-dialect", "postgres", "--target-dialect", "bigquery"];
  const { repeated, status } = reportOf(cwd, "compare", "postgres.sql", "bigquery.sql", ...flags);
  assert.deepEqual(
    [status, repeated.map(({ title, checks }) => [title, checks])],
    [0, [["Type widened: int32 → int64", 2]]],
  );
});

test("the library reads a shared side once, and `compare` takes no split", async () => {
  const bytes = parquet([{ name: "id" }]);
  let reads = 0;
  const read = () => {
    reads++;
    return bytes;
  };
  const data = { name: "data.parquet", size: bytes.length, read };
  const readers = ["id bigint", "other bigint"].map((text, index) => ({ name: `r${index}.sql`, text }));
  const many = await compareEach(data, readers, { eachTarget: true, mode: "reader", dialect: "spark" });
  assert.deepEqual([reads, many.checks.map(({ report }) => report.gate.passed)], [1, [true, false]]);
  assert.equal((await inspectEach(readers, { dialect: "spark" })).checks.length, 2);
  await assert.rejects(compare(data, data, { each: true }), TypeError);
});

test("a query that scans more fails, wherever its policy is kept", async () => {
  assert.deepEqual(rules(reportOf(cwd, "compare", "sorted.parquet", "shuffled.parquet", "--policy", "budget.json")), [
    "scan_regressed",
  ]);
  const unfit = reportOf(cwd, "compare", "sorted.parquet", "shuffled.parquet", "--policy", "no_date.json");
  assert.equal(unfit.errors[0].code, "invalid_policy");
  const check = await open(new Blob([ids(true)]), new Blob([ids(false)]));
  assert.deepEqual(rules(await check.report({ policy: BUDGET })), ["scan_regressed"]);
  assert.equal((await check.report({ where: "id < 5" })).source.scan.rowGroups, 1);
  writeFileSync(join(cwd, "c.json"), cli(cwd, "snapshot", "sorted.parquet", "--policy", "budget.json").stdout);
  assert.equal(cli(cwd, "compare", "sorted.parquet", "c.json").status, 0);
});

test("a warehouse's table that lost its partitioning is noted, and fails a query that pruned", () => {
  const against = (table) =>
    reportOf(cwd, "compare", "orders", table, "--dialect", "bigquery", "--policy", "one_day.json");
  const each = cli(cwd, "compare", "by_day.sql", "flat.sql", "--each", "--dialect", "bigquery");
  assert.match(each.stdout, /neither partitioned nor clustered/);
  const [flat, kept] = [against("flat.sql"), against("by_day.sql")];
  assert.deepEqual(
    [flat, kept].map((report) => rules(report).includes("scan_regressed")),
    [true, false],
  );
  assert.deepEqual(
    [flat, kept].map(({ notes }) => notes.some(({ message }) => message.startsWith("dt: the source skips"))),
    [true, false],
  );
});
