// `npm run bench [-- NAME…]` prints the figures of docs/performance.md. NAME picks measurements.
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { launch, SINGLE_FILE } from "../support/browser.mjs";
import { median, race } from "./arena.mjs";
import { drifted, folder, ragged, sparse, table } from "./inputs.mjs";
import { memory } from "./memory.mjs";
import { dropToPaint, firstVerdict } from "./page.mjs";

const browser = await launch();
const time = (ms) => (ms < 1000 ? `${ms.toPrecision(ms < 100 ? 2 : 3)} ms` : `${(ms / 1000).toFixed(1)} s`);
const ratio = (slow, fast) => `${(slow.ms / fast.ms).toFixed(2)}×`;
const line = (work, result) => console.log(`| ${work} | ${result} |`);

async function againstPeers(work, paths, rounds, bareRead) {
  const names = ["parqcheck", bareRead, "hyparquet", "parquet-wasm"];
  const [ours, floor, ...peers] = await race(
    browser,
    rounds,
    names.map((name) => [name, paths]),
  );
  const others = peers.map((peer, index) => `${names[index + 2]} ${time(peer.ms)} (${ratio(peer, ours)} ours)`);
  line(work, `${time(ours.ms)}, ${ratio(ours, floor)} the floor of ${time(floor.ms)}; ${others.join("; ")}`);
}

async function tenfold(work, contestant, input) {
  const [small, large] = await race(
    browser,
    3,
    [1, 10].map((scale) => [contestant, input(scale)]),
  );
  line(`10× the ${work}`, `${time(small.ms)} to ${time(large.ms)}: ${ratio(large, small)}`);
}

async function peakMemory(work, path) {
  if (process.platform !== "linux") return line(work, "measured on Linux only");
  const { wasm, javascript, tab, ms } = await memory(path);
  const [both, ...parts] = [wasm + javascript, wasm, javascript, tab].map((size) => `${size.toFixed(0)} MB`);
  line(work, `${both} (wasm ${parts[0]}, JavaScript ${parts[1]}); the tab grows by ${parts[2]}; ${time(ms)}`);
}

const measurements = {
  footer: () => againstPeers("One 10 MB footer", table(1000, 100), 9, "whole"),
  files: () => againstPeers("5,000 files", folder(5000), 3, "floor"),
  async paint() {
    const paths = [table(10_000, 1), drifted(10_000)];
    const [ours, peer] = [[], []];
    for (let page = 0; page < 15; page++) {
      peer.push(...(await race(browser, 3, [["hyparquet", paths]])));
      ours.push(await dropToPaint(browser, paths));
    }
    for (const [which, when] of Object.entries({ ms: "later", first: "first time on a page" })) {
      const [drop, parse] = [ours, peer].map((runs) => ({ ms: median(runs.map((run) => run[which])) }));
      line(
        `Two 10,000-column files, drop to paint, ${when}`,
        `${time(drop.ms)}; hyparquet ${time(parse.ms)} (${ratio(parse, drop)} ours)`,
      );
    }
  },
  async first() {
    const urls = [SINGLE_FILE, ...(process.env.OTHER_PAGE ? [pathToFileURL(process.env.OTHER_PAGE).href] : [])];
    const times = urls.map(() => []);
    for (let round = 0; round < 15; round++)
      for (const [index, url] of urls.entries())
        times[index].push(await firstVerdict(browser, url, [table(50, 1), drifted(50)]));
    line(
      "Opening the single file, to its first verdict",
      times.map((each) => time(median(each))).join("; the other page "),
    );
  },
  async size() {
    const results = await race(
      browser,
      51,
      [5 * 2 ** 30, 50_000].map((size) => ["parqcheck", sparse(size)]),
    );
    line(
      "5 GiB against 50 KB",
      results.map(({ ms, bytesRead }) => `${time(ms)} and ${bytesRead} bytes`).join(" against "),
    );
  },
  async scaling() {
    await tenfold("files (500 to 5,000)", "parqcheck", (scale) => folder(500 * scale));
    await tenfold("files, each with a column of its own", "parqcheck", (scale) => ragged(500 * scale));
    await tenfold("columns (1,000 to 10,000)", "parqcheck", (scale) => table(1000 * scale, 1));
    await tenfold("row groups (10 to 100)", "parqcheck", (scale) => table(1000, 10 * scale));
    await tenfold("columns, all renamed", "pair", (scale) => [
      table(1000 * scale, 1),
      table(1000 * scale, 1, "Column"),
    ]);
  },
  async memory() {
    await peakMemory("Peak memory, one 100 MB footer", table(1000, 1000));
    if (process.platform !== "linux") return;
    const { after } = await memory(table(1000, 1), 200);
    line(
      "Memory after 50, 100, 150 and 200 checks",
      [49, 99, 149, 199].map((check) => `${after[check].toFixed(0)} MB`).join(", "),
    );
  },
  many: () => peakMemory("Peak memory, 100,000 files in 1,000 partitions", folder(100_000)),
  partitions: () => peakMemory("Peak memory, 100,000 files in as many partitions", folder(100_000, 1)),
  async "no-wasm"() {
    const hardened = await launch(["--js-flags=--jitless"]);
    const cases = {
      "one 50-column file": sparse(50_000),
      "500 files": folder(500),
      "one 10 MB footer": table(1000, 100),
    };
    for (const [work, paths] of Object.entries(cases)) {
      const [ours, peer] = await race(
        hardened,
        3,
        ["parqcheck", "hyparquet"].map((name) => [name, paths]),
      );
      line(`JIT off, ${work}`, `${time(ours.ms)}; hyparquet ${time(peer.ms)}`);
    }
    await hardened.close();
  },
};

const chosen = process.argv.slice(2);
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}\n\n| Work | Median |\n|---|---|`);
for (const [name, measure] of Object.entries(measurements))
  if (chosen.length === 0 || chosen.includes(name)) await measure();
await browser.close();
