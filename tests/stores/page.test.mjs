// Zips on the page, and a portal's bucket or store in the panel.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { configure, portal, record, shows, violationsOn } from "../embed/support/host.mjs";
import { COLUMNS, ORDERS } from "../embed/support/orders.mjs";
import { STRICT, sendRange } from "../embed/support/server.mjs";
import { click, drop, pick, report, settled, steps, useBrowser } from "../support/browser.mjs";
import { scratch } from "../support/disk.mjs";
import { tail } from "../support/footer.mjs";
import { mockBucket } from "./support/bucket.mjs";
import { assertRefused, assertWeek, under, WEEK } from "./support/files.mjs";
import { zip } from "./support/zip.mjs";

const open = await useBrowser(["--js-flags=--expose-gc"]);
const PANEL = "<parqcheck-panel></parqcheck-panel>";
const ZIP = zip(under("week/", WEEK));

test("the single file reads a zip, and makes no request", async (t) => {
  const page = await open(t, { prepare: record });
  const requests = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await steps(t, page, {
    async dropped() {
      await drop(page, "source", join(scratch({ "week.zip": ZIP }), "week.zip"));
      assertWeek(await report(page));
      const checked = await page.locator("parqcheck-panel").evaluate((panel) => panel.checkedFiles("source")[0].name);
      assert.equal(checked, "week.zip");
    },
    async "picked, under another name"() {
      await pick(page, "Source files", { download: ZIP });
      assertWeek(await report(page));
    },
    async cut() {
      await pick(page, "Source files", { "week.zip": ZIP.subarray(0, -30) });
      assertRefused(await report(page), "truncated", /zip ends before/);
    },
    async "with a wrong checksum"() {
      await pick(page, "Source files", { "week.zip": zip({ "a.parquet": { contents: ORDERS, checksum: 1 } }) });
      assertRefused(await report(page), "unreadable", /checksum/);
    },
  });
  assert.deepEqual([requests, await violationsOn(page)], [[], []]);
});

test("a zip is read to its end, though the browser collects garbage meanwhile", { timeout: 60_000 }, async (t) => {
  const page = await open(t);
  const entry = Buffer.concat([Buffer.from("PAR1"), randomBytes(3 << 20), tail(COLUMNS)]);
  const entries = Object.fromEntries(Array.from({ length: 16 }, (_, index) => [`part-${index}.parquet`, entry]));
  const path = join(scratch({ "large.zip": zip(entries) }), "large.zip");
  await settled(page);
  await (page.workers()[0] ?? (await page.waitForEvent("worker"))).evaluate(() => setInterval(gc, 1));
  await drop(page, "source", path);
  assert.equal((await report(page)).source.files, 16);
});

test("an embed loads the zip reader once it meets a zip, inflates in its worker, and can be cancelled", async (t) => {
  const large = zip({ "a.parquet": Buffer.concat([Buffer.from("PAR1"), randomBytes(3 << 20), tail(COLUMNS)]) });
  let held;
  const isHeld = new Promise((resolve) => (held = resolve));
  const stalling = (request, response) =>
    /^bytes=2\d{6}-/.test(request.headers.range) ? held(response) : sendRange(request, response, large);
  const { origin, asked } = await portal(t, PANEL, { routes: { "/week.zip": ZIP, "/large.zip": stalling } });
  const page = await open(t, {
    url: origin,
    prepare: (page) => page.addInitScript("delete window.DecompressionStream"),
  });
  await configure(page, { source: "orders.parquet" });
  await shows(page, "exact_match");
  assert.deepEqual(asked(/zip\.js|buckets/), []);
  await configure(page, { source: "week.zip" });
  assertWeek(await report(page));

  await configure(page, { source: "large.zip" });
  const response = await isHeld;
  const closed = new Promise((resolve) => response.on("close", resolve));
  await page.getByText(/\d+% inflated/).waitFor();
  await click(page, "Cancel");
  await closed;
});

test("a portal gives a prefix and its own fetch, or a store of its own", async (t) => {
  const headers = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Range, Authorization",
    "Access-Control-Expose-Headers": "Content-Range, ETag",
  };
  const { endpoint, requests } = await mockBucket(t, under("orders/", WEEK), { headers });
  const { origin } = await portal(t, PANEL, { policy: STRICT.replace("connect-src", `connect-src ${endpoint}`) });
  const page = await open(t, { url: origin });
  const panel = page.locator("parqcheck-panel");
  await panel.evaluate((panel, endpoint) => {
    const signed = (url, init) => {
      init.headers.set("Authorization", "Bearer made-up");
      return fetch(url, init);
    };
    Object.assign(panel, { options: { endpoint, fetch: signed }, source: "s3://lake/orders" });
  }, endpoint);
  assertWeek(await report(page));
  assert.ok(requests.every(({ headers }) => headers.authorization === "Bearer made-up"));

  await panel.evaluate(
    (panel, [paths, bytes]) => {
      const list = () => paths.map((path) => ({ path, size: bytes.length }));
      panel.source = { name: "own", list, read: (_, at, length) => new Uint8Array(bytes.slice(at, at + length)) };
    },
    [Object.keys(WEEK), [...ORDERS]],
  );
  const own = await report(page);
  assertWeek(own);
  assert.equal(own.source.name, "own");
});
