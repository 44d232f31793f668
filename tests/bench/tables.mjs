// `node tests/bench/tables.mjs PYTHON [NAME…]` times `--log-only` against deltalake and pyiceberg, which that Python must
// have, with SQLAlchemy and pyarrow. Each run is a process of its own. Its inputs take about 2 GB under target/.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../support/disk.mjs";

const ROUNDS = 3;
const [python = "python3", ...chosen] = process.argv.slice(2);
const output = (command, args) => execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 30 });
const peers = (...args) => output(python, [join(root, "tests/bench/table_peers.py"), ...args.map(String)]).trim();
const input = (kind, ...sizes) =>
  peers("write", kind, join(root, "target/bench", [kind, ...sizes].join("_")), ...sizes);

/** The command line, which on leaving tells its time since Node was up, and its peak memory. */
function ours(path) {
  const cli = join(root, "dist/lib/cli.js");
  const script = `const start = performance.now();
    process.on("exit", () => console.log(JSON.stringify({ ms: performance.now() - start, mb: process.resourceUsage().maxRSS / 1000 })));
    await import(${JSON.stringify(pathToFileURL(cli))});`;
  const lines = output(process.execPath, ["--input-type=module", "-e", script, cli, "inspect", path, "--log-only"]);
  const files = Number(/([\d,]+) live file/.exec(lines)[1].replaceAll(",", ""));
  return { ...JSON.parse(lines.trim().split("\n").at(-1)), files };
}

function median(run) {
  return Array.from({ length: ROUNDS }, run).sort((one, other) => one.ms - other.ms)[ROUNDS >> 1];
}

const figures = ({ ms, mb }) => `${(ms / 1000).toFixed(2)} s and ${mb.toFixed(0)} MB`;

function against(work, peer, path) {
  const [own, other] = [median(() => ours(path)), median(() => JSON.parse(peers("list", peer, path)))];
  if (own.files !== other.files) throw new Error(`${path}: ${own.files} files, and ${other.files} by ${peer}`);
  console.log(`| ${work} | ${figures(own)}; ${peer} ${figures(other)} |`);
}

const measurements = {
  commits: () =>
    against(
      "Delta, 300,000 files in JSON commits, 100 columns of statistics",
      "deltalake",
      input("commits", 300, 1000),
    ),
  checkpoint: () => against("Delta, the same from a checkpoint", "deltalake", input("checkpoint", 300, 1000)),
  iceberg: () => against("Iceberg, 100,000 entries", "pyiceberg", input("iceberg", 100, 1000)),
  scaling() {
    const [small, large] = [2000, 20_000]
      .map((commits) => input("commits", commits, 1))
      .map((path) => median(() => ours(path)));
    console.log(
      `| 10× the commits (2,000 to 20,000) | ${figures(small)} to ${figures(large)}: ${(large.ms / small.ms).toFixed(1)}× |`,
    );
  },
  smoke() {
    for (const [kind, peer] of [
      ["commits", "deltalake"],
      ["checkpoint", "deltalake"],
      ["iceberg", "pyiceberg"],
    ])
      against(`A small table: ${kind}`, peer, input(kind, 3, 1000));
  },
};

console.log("| Work | Median |\n|---|---|");
for (const [name, measure] of Object.entries(measurements))
  if (chosen.includes(name) || (chosen.length === 0 && name !== "smoke")) measure();
