// No known input traps the core, so a trap is staged: the host throws what a trap throws, in a call that
// gives the core a file's bytes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { compare, open } from "../../dist/lib/index.js";
import { root, scratch } from "../support/disk.mjs";
import { parquet } from "../support/footer.mjs";

const bytes = parquet([{ name: "id" }]);

class Fatal extends Uint8Array {
  get length() {
    throw new WebAssembly.RuntimeError("unreachable");
  }
}

test("a file that traps is an internal error, and the others' results stand", async () => {
  let reads = 0;
  const file = (name, Kind) => ({
    name,
    size: bytes.length,
    read() {
      reads++;
      return new Kind(bytes);
    },
  });
  const files = Array.from({ length: 200 }, (_, index) =>
    file(`${index}.parquet`, index % 10 === 9 ? Fatal : Uint8Array),
  );
  const { verdict, errors, source, target } = await compare(file("other.parquet", Uint8Array), files, {
    concurrency: 1,
  });

  assert.deepEqual([verdict, source.files, target.files, target.rows], [null, 1, 180, 1800]);
  assert.deepEqual(
    errors.map(({ code, file }) => `${code} ${file}`),
    Array.from({ length: 20 }, (_, tens) => `internal_error ${10 * tens + 9}.parquet`),
  );
  assert.doesNotMatch(errors[0].message, /footer|damaged/);
  assert.ok(reads < 3 * files.length, `${reads} reads: each trap must not cost a pass of its own`);
  assert.equal((await compare(new Blob([bytes]), new Blob([bytes]))).verdict, "exact_match");
});

test("a file that traps only among the others costs no pass of its own", async () => {
  let reads = 0;
  const file = (_, index) => {
    let isFirstRead = index > 0;
    const read = () => {
      reads++;
      const Kind = isFirstRead ? Uint8Array : Fatal;
      isFirstRead = false;
      return new Kind(bytes);
    };
    return { name: `${index}.parquet`, size: bytes.length, read };
  };
  const { verdict, errors } = await compare(Array.from({ length: 50 }, file), new Blob([bytes]), { concurrency: 1 });
  assert.deepEqual([verdict, errors.map(({ code, file }) => `${code} ${file}`)], [null, ["internal_error 50 files"]]);
  assert.ok(reads < 100, `${reads} reads`);
});

test("a trap while judging is an internal error, and the next report is sound", async (t) => {
  const check = await open(new Blob([bytes]), new Blob([bytes]));
  // The core joins the pieces of a report with this.
  t.mock.method(String.prototype, "concat", () => new Fatal().length, { times: 1 });
  const { verdict, gate, errors } = await check.report();
  assert.deepEqual([verdict, gate.passed, errors[0].code], [null, false, "internal_error"]);
  assert.equal((await check.report()).verdict, "exact_match");
});

test("exhausted memory is an internal error", () => {
  const columns = Array.from({ length: 2000 }, (_, index) => ({ name: `${index}`.padEnd(5000, "x") }));
  const cwd = scratch({ "wide.parquet": parquet(columns) });
  const args = ["--wasm-max-mem-pages=100", join(root, "dist/lib/cli.js"), "inspect", "wide.parquet", "--format=json"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  const { errors } = JSON.parse(stdout);
  assert.deepEqual([status, errors[0].code, errors[0].file], [2, "internal_error", "wide.parquet"]);
  assert.match(errors[0].message, /out of memory/);
});
