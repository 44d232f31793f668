// `node tests/bench/cli.mjs [NAME…]` times the command line, each run as a whole process.
// `files` needs pyarrow, in `python3` or in the Python that `PYTHON` names.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root, scratch } from "../support/disk.mjs";
import { parquet, wide } from "../support/footer.mjs";
import { dateOf } from "../support/lake.mjs";
import { pyarrowFolder } from "./inputs.mjs";

const ROUNDS = 5;
const PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const BARE_READ = `const fs = require("node:fs"), tail = Buffer.alloc(49152);
  for (const name of fs.readdirSync(process.argv[1], { recursive: true }).filter((name) => name.endsWith(".parquet"))) {
    const file = fs.openSync(process.argv[1] + "/" + name), { size } = fs.fstatSync(file);
    fs.readSync(file, tail, 0, Math.min(size, tail.length), Math.max(0, size - tail.length));
    fs.closeSync(file);
  }`;
const DUCKDB = `require("@duckdb/node-api").DuckDBConnection.create().then((connection) =>
  connection.runAndReadAll("SELECT DISTINCT name, type FROM parquet_schema($1)", [process.argv[1] + "/*/*.parquet"]))`;

function node(cwd, ...args) {
  const run = () => {
    const start = performance.now();
    const options = { cwd, encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
    const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, ...args], options);
    if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} could not check: ${stderr}`);
    return { ms: performance.now() - start, mb: stderr / 1000 };
  };
  return Array.from({ length: ROUNDS }, run).sort((one, other) => one.ms - other.ms)[ROUNDS >> 1];
}

const ours = (files, ...args) => node(scratch(files), join(root, "dist/lib/cli.js"), ...args);
const time = ({ ms }) => `${(ms / 1000).toFixed(2)} s`;
const beside = (work, one, other) =>
  console.log(`| ${work} | ${time(one)} and ${time(other)}: ${(other.ms / one.ms).toFixed(2)}× |`);
const tenfold = (work, run) => beside(`10× the ${work}`, run(1), run(10));
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

const measurements = {
  files() {
    const path = pyarrowFolder(process.env.PYTHON ?? "python3", 10_000, 10);
    const own = ours({}, "inspect", path);
    beside("10,000 files: a bare read, and ours", node(root, "-e", BARE_READ, path), own);
    beside("10,000 files: ours, and DuckDB's `parquet_schema`", own, node(root, "-e", DUCKDB, path));
  },
  timeline() {
    const days = (key) => many(3650, (day) => [`t/${key(day)}/p.parquet`, parquet(wide(50), { seed: day })]);
    const [undated, dated] = [(day) => `batch=${day}`, (day) => `dt=${dateOf(day)}`].map(days);
    beside("3,650 partitions: undated, and dated", ours(undated, "inspect", "t"), ours(dated, "inspect", "t"));
  },
  tables() {
    const columns = wide(20).map(({ name }) => `${name} bigint`);
    tenfold("tables, a lake against a dump (30 to 300)", (scale) => {
      const lake = many(30 * scale, (index) => [`lake/t${index}/p.parquet`, parquet(wide(20))]);
      const dump = Object.keys(lake).map((_, index) => `CREATE TABLE t${index} (${columns});`);
      return ours(
        { ...lake, "dump.sql": dump.join("\n") },
        "compare",
        "lake",
        "dump.sql",
        "--each",
        "--dialect=postgres",
      );
    });
  },
  scaling() {
    tenfold("partitions, each with a column of its own, compared (500 to 5,000)", (scale) => {
      const own = (index) => [`t/k=${index}/p.parquet`, parquet([...wide(10), { name: `own_${index}` }])];
      return ours(many(500 * scale, own), "compare", "t", "t");
    });
    tenfold("`ignore` entries and columns (2,000 to 20,000)", (scale) => {
      const columns = wide(2000 * scale);
      const policy = JSON.stringify({ ignore: columns.map(({ name }) => name) });
      const files = { a: parquet(columns), b: parquet(wide(1, "other")), policy };
      return ours(files, "compare", "a", "b", "--policy", "policy");
    });
    tenfold("partition keys (100 to 1,000)", (scale) =>
      ours(
        many(100 * scale, (index) => [`t/k${index}=1/p.parquet`, parquet(wide(10))]),
        "inspect",
        "t",
      ),
    );
  },
  retyped() {
    const of = (type) => parquet(wide(200_000).map(({ name }) => ({ name, type })));
    const run = ours({ a: of("INT64"), b: of("INT32") }, "compare", "a", "b");
    console.log(`| 200,000 retyped columns, as text | ${time(run)} and ${run.mb.toFixed(0)} MB |`);
  },
};

const chosen = process.argv.slice(2);
console.log("| Work | Median |\n|---|---|");
for (const [name, measure] of Object.entries(measurements)) if (chosen.length === 0 || chosen.includes(name)) measure();
