// A page on loopback in which the contestants are timed.
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "../support/disk.mjs";

const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const imports = {
  parqcheck: "/dist/lib/index.js",
  hyparquet: "/node_modules/hyparquet/src/index.js",
  "parquet-wasm": "/node_modules/parquet-wasm/esm/parquet_wasm.js",
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module" src="/tests/bench/contestants.mjs"></script><body>`;

const server = createServer(({ url }, response) => {
  const path = join(root, new URL(url, "http://localhost").pathname);
  const type = TYPES[extname(path)];
  response.setHeader("Content-Type", type ?? "text/html");
  if (type) createReadStream(path).pipe(response);
  else response.end(PAGE);
}).unref();
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

export function median(values) {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)];
}

/**
 * Times `entries`, each `[contestant, paths]`, in turns, so that a slow moment of the machine hits all alike.
 * The first round warms up, and is given apart from the median.
 */
export async function race(browser, rounds, entries) {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.waitForFunction(() => globalThis.time);
  const inputs = [...new Set(entries.map(([, paths]) => paths))];
  for (const [index, paths] of inputs.entries()) {
    const attributes = {
      id: `input${index}`,
      type: "file",
      multiple: true,
      webkitdirectory: statSync([paths].flat()[0]).isDirectory(),
    };
    await page.evaluate(
      (attributes) => document.body.append(Object.assign(document.createElement("input"), attributes)),
      attributes,
    );
    await page.setInputFiles(`#input${index}`, paths);
  }
  const results = entries.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [name, paths]] of entries.entries()) {
      await page.requestGC();
      const result = await page.evaluate(([name, input]) => time(name, input), [name, `input${inputs.indexOf(paths)}`]);
      results[index].push(result);
    }
  }
  await page.close();
  return results.map(([first, ...runs]) => ({ ...first, first: first.ms, ms: median(runs.map(({ ms }) => ms)) }));
}
