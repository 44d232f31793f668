// The benchmark's inputs. They are written once, under target/, and take about 2 GB.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, writeSparse } from "../support/disk.mjs";
import { parquet, tail, wide } from "../support/footer.mjs";

const directory = join(root, "target/bench");
const ROWS = 10_000;

/** An input appears under its name only when it is whole. */
function cached(name, write) {
  const path = join(directory, name);
  if (!existsSync(path)) {
    mkdirSync(directory, { recursive: true });
    rmSync(`${path}.partial`, { recursive: true, force: true });
    write(`${path}.partial`);
    renameSync(`${path}.partial`, path);
  }
  return path;
}

export function table(columns, rowGroups, prefix = "column_") {
  const bytes = () => parquet(wide(columns, prefix), { rows: ROWS, rowGroups, seed: prefix.length });
  return cached(`${prefix}${columns}x${rowGroups}.parquet`, (path) => writeFileSync(path, bytes()));
}

/** The same as `table(columns, 1)`, with other statistics and one type widened. */
export function drifted(columns) {
  const bytes = () => parquet(wide(columns).with(3, { name: "column_3", type: "INT64" }), { rows: ROWS, seed: 99 });
  return cached(`drifted_${columns}.parquet`, (path) => writeFileSync(path, bytes()));
}

export function sparse(size) {
  return cached(`sparse_${size}.parquet`, (path) => writeSparse(path, size, tail(wide(50), { rows: ROWS })));
}

/** Files that share ten columns, and each have one of their own. */
export function ragged(files) {
  return cached(`ragged_${files}`, (path) => {
    mkdirSync(path);
    for (let index = 0; index < files; index++)
      writeFileSync(join(path, `part-${index}.parquet`), parquet([...wide(10), { name: `own_${index}` }]));
  });
}

/** Files of 50 columns. No two are equal: each has a serial number, and one of 997 sets of statistics. */
export function folder(files, perPartition = 100) {
  return cached(`folder_${files}_by_${perPartition}`, (path) => {
    const serial = "#".repeat(10);
    const templates = [];
    for (let index = 0; index < files; index++) {
      const seed = index % 997;
      templates[seed] ??= parquet(wide(50), { rows: ROWS, seed: seed * 101, metadata: { serial } });
      const bytes = Buffer.from(templates[seed]);
      bytes.write(String(index).padStart(serial.length, "0"), bytes.lastIndexOf(serial));
      const partition = join(path, `batch=${Math.floor(index / perPartition)}`);
      if (index % perPartition === 0) mkdirSync(partition, { recursive: true });
      writeFileSync(join(partition, `part-${index}.parquet`), bytes);
    }
  });
}

/** As `folder`, with real data and `ARROW:schema`. `python` needs pyarrow. */
export function pyarrowFolder(python, files, perPartition) {
  return cached(`pyarrow_${files}_by_${perPartition}`, (path) =>
    execFileSync(python, [join(root, "tests/bench/pyarrow_folder.py"), path, files, perPartition]),
  );
}
