// `heap.mjs FOLDER` checks it with the library, and prints the most that wasm and JavaScript held together, in MB.
// It samples as files are read and once the report is parsed, and counts garbage that is not yet collected.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "../../dist/lib/index.js";

const folder = process.argv[2];
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".parquet"));
const files = names.map((name) => ({
  name,
  size: statSync(join(folder, name)).size,
  read: (offset, length) => readFileSync(join(folder, name)).subarray(offset, offset + length),
}));

let peak = 0;
function sample() {
  // `external` holds the wasm memory, buffers, and long strings.
  const { heapUsed, external } = process.memoryUsage();
  peak = Math.max(peak, heapUsed + external);
}

const { verdict, reason } = await inspect(files, { onProgress: sample });
sample();
if (!verdict) throw new Error(reason);
console.log((peak / 1e6).toFixed(0));
