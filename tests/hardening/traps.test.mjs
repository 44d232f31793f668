// No known input traps the core, so a trap is staged: the host throws from inside a call into the wasm, which
// unwinds it in mid-work just as a trap does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../dist/lib/index.js";
import { parquet } from "../support/footer.mjs";

const bytes = parquet([{ name: "id" }]);

class Fatal extends Uint8Array {
  get length() {
    throw new WebAssembly.RuntimeError("unreachable");
  }
}

test("a file that traps is corrupt, and the others' results stand", async () => {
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
    Array.from({ length: 20 }, (_, tens) => `corrupt_footer ${10 * tens + 9}.parquet`),
  );
  assert.ok(reads < 3 * files.length, `${reads} reads: each trap must not cost a pass of its own`);
  assert.equal((await compare(new Blob([bytes]), new Blob([bytes]))).verdict, "exact_match");
});
