import assert from "node:assert/strict";
import { rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { downloaded, drop, pick, report, SINGLE_FILE, useBrowser, verdict } from "../support/browser.mjs";
import { reportOf, scratch } from "../support/disk.mjs";
import { parquet, wide } from "../support/footer.mjs";

const open = await useBrowser();
const [usual, odd] = ["INT64", "STRING"].map((type) => parquet([{ name: "id", type }], { nulls: 0 }));
const many = Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`_out/day=1/part-${index}.parquet`, usual]));
const table = join(scratch({ ...many, "_out/day=2/p.parquet": odd, "_out/day=3/": "", "_out/_SUCCESS": "" }), "_out");

/** A served page lists folders by other means than one opened from disk. */
const SERVED = {
  url: "http://localhost/",
  prepare: (page) => page.route("http://localhost/", (route) => route.fulfill({ path: fileURLToPath(SINGLE_FILE) })),
};

/** Holds the worker's reads until the returned function is called. */
async function holdReads(page, { afterReading } = {}) {
  const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
  await worker.evaluate((afterReading) => {
    const { arrayBuffer } = Blob.prototype;
    const released = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
    Blob.prototype.arrayBuffer = async function () {
      const early = afterReading ? await arrayBuffer.call(this) : undefined;
      globalThis.isHolding = true;
      await released;
      return early ?? arrayBuffer.call(this);
    };
  }, afterReading);
  return async () => {
    while (!(await worker.evaluate(() => globalThis.isHolding))) await page.waitForTimeout(20);
    return () => worker.evaluate(() => release());
  };
}

test("a dropped folder of more than 100 entries is counted whole", async (t) => {
  const served = await open(t, SERVED);
  await drop(served, "source", table);
  assert.equal((await report(served)).source.files, 251);

  const page = await open(t);
  await drop(page, "source", table);
  const { verdict, source } = await report(page);
  assert.deepEqual([verdict, source.files, source.skipped.length], ["irreconcilable_drift", 251, 1]);
  assert.deepEqual(
    source.partitions.map(({ files }) => files),
    [250, 1, 0],
  );
  assert.equal(await downloaded(page, "Download the list of 1 offending file: type changed"), "day=2/p.parquet\n");
  await page.locator("summary", { hasText: "251 files read, 1 skipped" }).click();
  await page.getByRole("row", { name: "_SUCCESS a job's marker" }).waitFor();
});

test("a report that crosses from the worker in parts is the command line's", async (t) => {
  const lake = (files) =>
    scratch(Object.fromEntries(Array.from({ length: files }, (_, index) => [`k=${index}/p.parquet`, usual])));
  // One ends with a part, and one just after.
  const sides = { source: lake(2000), target: lake(2001) };
  const page = await open(t, SERVED);
  for (const [role, path] of Object.entries(sides)) await pick(page, `${role} folder`, path);
  const [shown, whole] = [await report(page), reportOf(sides.source, "compare", sides.source, sides.target)];
  assert.deepEqual([shown.source.fileDetails.length, shown.target.partitions.length], [2000, 2001]);
  for (const role of Object.keys(sides))
    for (const list of ["fileDetails", "partitions"]) assert.deepEqual(shown[role][list], whole[role][list]);
});

test("no file is lost for an odd name, or the page and the report say that one may be", async (t) => {
  const names = ["t=2025-01-01 10:30:00/p", "t=a?b*/p", "t=dot./p", "t=x/~tmp~1", "t=x/a.lnk", "t=%20é/p"];
  const folder = scratch(Object.fromEntries(names.map((name) => [name, usual])));
  const listed = async (page) => (await report(page)).source.fileDetails.map(({ name }) => name).sort();
  const served = await open(t, SERVED);
  await drop(served, "source", folder);
  assert.deepEqual(await listed(served), names.toSorted());

  const fromDisk = await open(t);
  await drop(fromDisk, "source", folder);
  assert.match((await report(fromDisk)).unproved[0], /^That every file was listed/);
  assert.match(await fromDisk.locator(".caution").innerText(), /use the Folder button/);
  await pick(fromDisk, "Source folder", folder);
  assert.deepEqual([await listed(fromDisk), await fromDisk.locator(".caution").count()], [names.toSorted(), 0]);
});

test("a picked folder equals a dropped one, and parity stands beside the verdict", async (t) => {
  const page = await open(t);
  await drop(page, "source", table);
  await pick(page, "Target folder", table);
  const { source, target, parity } = await report(page);
  assert.deepEqual([target.fingerprint, target.files, parity.rows], [source.fingerprint, 251, "equal"]);
  await page.locator("summary", { hasText: "Row parity" }).click();
  await page.getByRole("row", { name: /day=1 2,500 2,500/ }).waitFor();
});

test("a cancel followed at once by a new drop shows only the new result", async (t) => {
  const page = await open(t);
  const held = await holdReads(page);
  await page.evaluate(() => {
    globalThis.names = [];
    addEventListener("parqcheck-report", ({ detail }) => names.push(detail.source.name));
  });
  await drop(page, "source", table);
  const release = await held();
  await page.getByRole("progressbar", { name: "Reading the source" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.match(await page.locator("[data-role=source]").innerText(), /Drop Parquet files/);
  await drop(page, "source", join(table, "day=2/p.parquet"));
  await release();
  assert.equal((await report(page)).source.files, 1);
  assert.deepEqual(await page.evaluate(() => names), ["p.parquet"]);
});

test("files deleted or rewritten during a check are named, and the rest stand", async (t) => {
  const page = await open(t);
  const folder = scratch({ "kept.parquet": usual, "deleted.parquet": usual, "rewritten.parquet": usual });
  const held = await holdReads(page);
  await drop(page, "source", folder);
  const release = await held();
  rmSync(join(folder, "deleted.parquet"));
  writeFileSync(join(folder, "rewritten.parquet"), Buffer.concat([odd, odd]));
  await release();
  const { verdict, errors, source } = await report(page);
  assert.deepEqual([verdict, source.files], [null, 1]);
  assert.deepEqual(
    errors.map(({ code, file }) => `${code} ${file}`),
    ["unreadable deleted.parquet", "unreadable rewritten.parquet"],
  );
});

test("a file that is rewritten between its tail and the rest of a long footer is named", async (t) => {
  const page = await open(t);
  const path = join(scratch({ "long.parquet": parquet(wide(300), { rowGroups: 100 }) }), "long.parquet");
  const held = await holdReads(page, { afterReading: true });
  await drop(page, "source", path);
  const release = await held();
  writeFileSync(path, parquet(wide(300), { rowGroups: 100, seed: 1 }));
  // The size is the same, so only the time can tell, and a quick test might leave that the same too.
  utimesSync(path, 0, 1e9);
  await release();
  const { verdict, errors } = await report(page);
  assert.deepEqual([verdict, errors[0].code], [null, "unreadable"]);
  assert.match(errors[0].message, /changed, moved or deleted/);
});

test("200 checks in a row each give their own result, and leave nothing behind", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  const hundredChecks = () =>
    page.evaluate(
      async (bytes) => {
        const panel = document.querySelector("parqcheck-panel");
        const names = [];
        for (let round = 0; round < 100; round++) {
          const reported = new Promise((resolve) =>
            panel.addEventListener("parqcheck-report", resolve, { once: true }),
          );
          panel.source = new File([new Uint8Array(bytes)], "superseded");
          await panel.updateComplete;
          panel.source = new File([new Uint8Array(bytes)], String(round));
          names.push((await reported).detail.source.name);
        }
        return names;
      },
      [...usual],
    );
  const nodes = [];
  for (let half = 0; half < 2; half++) {
    assert.deepEqual(
      await hundredChecks(),
      Array.from({ length: 100 }, (_, round) => String(round)),
    );
    await page.requestGC();
    nodes.push((await session.send("Memory.getDOMCounters")).nodes);
  }
  // A leak of one node a check would show as 100.
  assert.ok(nodes[1] - nodes[0] < 100, `${nodes}`);
  assert.equal(page.workers().length, 1);
});

test("a Hudi folder is an error that offers a plain check, and an empty one says so", async (t) => {
  const page = await open(t);
  await drop(page, "source", scratch({ ".hoodie/hoodie.properties": "a=b", "p.parquet": usual }));
  await page.getByRole("button", { name: "Check as a plain folder" }).click();
  assert.equal(await verdict(page), "exact_match");
  await drop(page, "source", scratch());
  await page.locator("[data-code=no_data_files]").waitFor();
});
