// Runs in the browser. Each contestant takes the same File objects, 16 at a time.
import { parquetMetadataAsync } from "hyparquet";
import { compare, inspect } from "parqcheck";
import startParquetWasm, { ParquetFile } from "parquet-wasm";

const CONCURRENCY = 16;
const TAIL_BYTES = 48 << 10;

async function each(files, read) {
  let next = 0;
  const work = async () => {
    while (next < files.length) await read(files[next++]);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
}

function checked(report) {
  if (!report.verdict) throw new Error(report.reason);
  return report;
}

const contestants = {
  parqcheck: async (files) => checked(await inspect(files)),
  pair: async ([source, target]) => checked(await compare(source, target)),
  floor: (files) => each(files, (file) => file.slice(Math.max(0, file.size - TAIL_BYTES)).arrayBuffer()),
  // For a file that is all footer.
  whole: (files) => each(files, (file) => file.slice().arrayBuffer()),
  hyparquet: (files) =>
    each(files, (file) =>
      parquetMetadataAsync({ byteLength: file.size, slice: (start, end) => file.slice(start, end).arrayBuffer() }),
    ),
  "parquet-wasm": (files) =>
    each(files, async (file) => {
      const reader = await ParquetFile.fromFile(file);
      reader.metadata().free();
      reader.free();
    }),
};

if (typeof WebAssembly !== "undefined") await startParquetWasm();

globalThis.time = async (name, input) => {
  const files = [...document.getElementById(input).files];
  const start = performance.now();
  const report = await contestants[name](files);
  return { ms: performance.now() - start, bytesRead: report?.source.bytesRead };
};
