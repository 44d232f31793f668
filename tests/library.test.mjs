import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, inspect, open } from "../dist/lib/index.js";
import { binary, bool, i32, parquet, struct, wide } from "./support/footer.mjs";

const [narrow, widened] = ["INT32", "INT64"].map((type) => parquet([{ name: "id", type }]));

function source(name, bytes, onRead = () => {}) {
  const read = async (offset, length) => {
    await onRead(offset, length);
    return bytes.subarray(offset, offset + length);
  };
  return { name, size: bytes.length, read };
}

test("a side is a File, a Blob, a reader, a text, or an array", async () => {
  const sides = [
    new File([narrow], "a.parquet"),
    new Blob([narrow]),
    source("a", narrow),
    [source("a", narrow), new Blob([narrow])],
    { text: "id INT" },
  ];
  for (const side of sides)
    assert.equal((await compare(side, new Blob([widened]), { dialect: "spark" })).verdict, "coercible_mismatch");
  assert.equal((await inspect([])).errors[0].code, "no_data_files");
  await assert.rejects(inspect(42), TypeError);
  await assert.rejects(inspect(new Blob([narrow]), { profile: "lax" }), /Bad option.*lax/);
});

test("a misspelt option is refused, not ignored", async () => {
  const file = new Blob([narrow]);
  await assert.rejects(compare(file, file, { fail_on: "tolerable_drift" }), /Bad option. "fail_on".*failOn/);
  await assert.rejects(inspect([file], { partitioning: { dirs: ["day"] } }), /Bad option. "dirs".*directories/);
  await assert.rejects((await open(file)).render("text", { require_parity: true }), TypeError);
});

test("a path in place of a file says what to pass", async () => {
  assert.match((await inspect("data/orders.parquet")).errors[0].message, /openAsBlob/);
});

test("names in an array are paths, and a picked folder's own name is never filtered", async () => {
  const picked = (path) =>
    Object.defineProperty(new File([narrow], "p.parquet"), "webkitRelativePath", { value: path });
  for (const side of [[source("day=1/p.parquet", narrow)], [picked("_temporary/day=1/p.parquet")]]) {
    assert.deepEqual((await inspect(side)).source.partitionKeys, ["day"]);
  }
});

test("a short footer takes one read, and a long one two", async () => {
  for (const [columns, count] of [
    [50, 1],
    [2000, 2],
  ]) {
    const reads = [];
    const { source: side } = await inspect(
      source("a", parquet(wide(columns), { padding: 1 << 20 }), (_, length) => reads.push(length)),
    );
    assert.equal(reads.length, count);
    assert.ok(reads[0] <= 64 << 10);
    assert.equal(side.bytesRead, reads[0] + (reads[1] ?? 0));
  }
});

const long = parquet(wide(300), { rowGroups: 100, rows: 1000 });

/** A Blob whose long slices stream as `stream` says. */
function streaming(stream) {
  const blob = new Blob([long]);
  const slice = (start, end) =>
    Object.assign(Blob.prototype.slice.call(blob, start, end), { stream: () => stream(long.subarray(start, end)) });
  return Object.assign(blob, { slice });
}

function byteStream(bytes, step) {
  let at = 0;
  const pull = (controller) => {
    const piece = new Uint8Array(bytes.subarray(at, at + step));
    at += step;
    if (piece.length > 0) return controller.enqueue(piece);
    controller.close();
    controller.byobRequest?.respond(0);
  };
  return new ReadableStream({ type: "bytes", pull });
}

test("a long footer gives one report however its bytes arrive", async () => {
  const expected = await inspect(source("unnamed", long), { bounds: true });
  const nulls = Array.from({ length: 100 }, (_, group) => (31 * group) % 7).reduce((sum, count) => sum + count);
  assert.deepEqual([expected.source.rows, expected.source.columns[0].nulls], [100_000, nulls]);
  assert.deepEqual([expected.source.columns[0].bounds.max, expected.source.bytesRead], ["4069", long.length - 20]);
  const withoutOwnBuffers = streaming(() => new ReadableStream());
  for (const blob of [new Blob([long]), streaming((bytes) => byteStream(bytes, 4099)), withoutOwnBuffers])
    assert.deepEqual(await inspect(blob, { bounds: true }), expected);
});

test("a long footer that breaks off is unreadable, never a shorter table", async () => {
  const failing = new ReadableStream({ type: "bytes", pull: (controller) => controller.error(new TypeError("gone")) });
  const short = { size: long.length, read: (offset, length) => long.subarray(offset, offset + Math.min(length, 2e6)) };
  for (const side of [streaming((bytes) => byteStream(bytes.subarray(0, -1), 1e5)), streaming(() => failing), short]) {
    const { verdict, errors } = await inspect(side);
    assert.deepEqual([verdict, errors[0].code], [null, "unreadable"]);
    assert.match(errors[0].message, /changed/);
  }
});

test("a check is judged again without another read", async () => {
  let reads = 0;
  const check = await open(
    source("a", narrow, () => reads++),
    new Blob([widened]),
  );
  assert.equal(
    (await check.report({ policy: { rules: { type_widened: "tolerable_drift" } } })).verdict,
    "tolerable_drift",
  );
  assert.match(await check.render("markdown", { profile: "strict" }), /Irreconcilable drift/);
  assert.equal(JSON.parse(await check.contract("target")).columns[0].type, "int64");
  assert.equal(reads, 1);
});

test("a file that cannot be read is named, and the others stand", async () => {
  const failing = source("b.parquet", narrow, () => Promise.reject(new Error("disk on fire")));
  const shrunk = { ...source("c.parquet", narrow), size: narrow.length + 9 };
  const { verdict, errors, source: side } = await inspect([source("a.parquet", narrow), failing, shrunk]);
  assert.deepEqual([verdict, side.files, errors.map(({ file }) => file)], [null, 1, ["b.parquet", "c.parquet"]]);
  assert.match(errors[0].message, /disk on fire/);
  assert.match(errors[1].message, /changed size/);
});

test("progress ends at the total, and an abort rejects though a read hangs", async () => {
  const seen = [];
  await inspect([source("a", narrow), source("b", narrow)], { onProgress: (progress) => seen.push(progress) });
  assert.deepEqual(seen.at(-1), { done: 2, total: 2, side: "source" });

  const controller = new AbortController();
  const hanging = source("a", narrow, () => new Promise(() => controller.abort(new Error("enough"))));
  await assert.rejects(inspect(hanging, { signal: controller.signal }), /enough/);
});

test("checks at the same time do not mix", async () => {
  const counts = [1, 2, 3, 4];
  const reports = await Promise.all(counts.map((count) => inspect(source("a", parquet(wide(count))))));
  assert.deepEqual(
    reports.map((report) => report.source.columns.length),
    counts,
  );
});

test("only the start of a large JSON Lines file is read", async () => {
  const line = Buffer.from('{"id": 1, "name": "abcdefghij"}\n');
  const read = (offset, length) =>
    Buffer.alloc(length + line.length, line)
      .subarray(offset % line.length)
      .subarray(0, length);
  const { source: side } = await inspect({ name: "a.jsonl", size: line.length * 2 ** 28, read });
  assert.equal(side.declared.records, 10_000);
  assert.ok(side.bytesRead < 2 << 20);
});

test("annotations that no writer here makes", async () => {
  const typeOf = async (column, options) =>
    (await inspect(new Blob([parquet([{ name: "x", ...column }], options)]))).source.columns[0].type;
  const nanos = struct({ 8: struct({ 1: bool(false), 2: struct({ 3: struct({}) }) }) });
  assert.equal(await typeOf({ extra: { 6: i32(10), 10: nanos } }), "timestamp(ns,local)", "the logical type wins");
  assert.equal(await typeOf({ extra: { 10: struct({ 5: struct({ 1: i32(2), 2: i32(9) }) }) } }), "decimal(9,2)");
  assert.equal(await typeOf({ extra: { 6: i32(5), 8: i32(5) } }), "decimal(5,0)");
  const longField = (id, value) => ["struct", Buffer.concat([Buffer.from([12, 2 * id]), value[1], Buffer.from([0])])];
  assert.equal(await typeOf({ type: "STRING", extra: { 10: longField(60, struct({})) } }), "unknown(60,binary)");
  const geometry = { type: "BYTE_ARRAY", extra: { 10: longField(17, struct({ 1: binary("projjson:crs") })) } };
  assert.equal(await typeOf(geometry, { metadata: { crs: "{5070}" } }), "geometry({5070})");
});
