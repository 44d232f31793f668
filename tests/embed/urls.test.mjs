// Sides given as URLs, against real servers on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { compare, inspect, open as openCheck } from "../../dist/lib/index.js";
import { useBrowser } from "../support/browser.mjs";
import { parquet, wide } from "../support/footer.mjs";
import { portal } from "./support/host.mjs";
import { COLUMNS, EXTRA, ORDERS } from "./support/orders.mjs";
import { sendRange, serve } from "./support/server.mjs";

const open = await useBrowser();
const BIG = parquet(COLUMNS, { padding: 1 << 20 });
/** Its footer is longer than one tail read. */
const longFooter = (options) => parquet(wide(1500), { padding: 1 << 18, ...options });

async function inspectAt(t, route, options) {
  const server = await serve(t, { routes: { "/a.parquet": route } });
  return { ...server, report: await inspect(`${server.origin}/a.parquet`, options) };
}

function assertRefused({ verdict, gate, errors }, message) {
  assert.deepEqual([verdict, gate.passed, errors.map(({ code }) => code)], [null, false, ["unreadable"]]);
  assert.match(errors[0].message, message);
}

/** Inspects a URL in Chromium, from a page of another origin. */
async function fromPortal(t, store, options = {}) {
  const { origin } = await portal(t, "", { policy: null });
  const allowed = store.headers && { "Access-Control-Allow-Origin": origin, ...store.headers };
  const server = await serve(t, { routes: { "/a.parquet": store.route ?? BIG }, headers: allowed });
  const page = await open(t, { url: origin });
  await page.context().addCookies([{ name: "session", value: "made-up", url: server.origin }]);
  const report = await page.evaluate(
    async ([url, options]) => (await import("/lib/index.js")).inspect(url, options),
    [`${server.origin}/a.parquet`, options],
  );
  return { ...server, report };
}

const CORS = {
  "Access-Control-Allow-Headers": "Range, Authorization",
  "Access-Control-Expose-Headers": "Content-Range, ETag",
  "Access-Control-Allow-Credentials": "true",
};

test("a file costs one GET of its tail, through the host's fetch and with its headers", async (t) => {
  const calls = [];
  const own = (url, init) => {
    calls.push(init.credentials);
    return fetch(url, init);
  };
  const options = { fetch: own, headers: { Authorization: "Bearer made-up" }, credentials: "include" };
  const { report, requests } = await inspectAt(t, BIG, options);
  assert.deepEqual([report.verdict, report.source.bytes], ["exact_match", BIG.length]);
  const [{ method, headers }] = requests;
  assert.deepEqual([requests.length, method, headers.authorization], [1, "GET", "Bearer made-up"]);
  assert.ok(/^bytes=-(\d+)$/.exec(headers.range)[1] <= 65_536);
  assert.deepEqual(calls, ["include"]);
});

test("a long footer costs a second GET", async (t) => {
  const { report, requests } = await inspectAt(t, longFooter());
  assert.equal(report.source.columns.length, 1500);
  assert.deepEqual(
    requests.map(({ method }) => method),
    ["GET", "GET"],
  );
});

test("no more requests are open at once than the concurrency allows", async (t) => {
  const paths = Array.from({ length: 30 }, (_, index) => `/part-${index}.parquet`);
  const { origin } = await serve(t, { routes: Object.fromEntries(paths.map((path) => [path, ORDERS])) });
  for (const [concurrency, expected] of [
    [undefined, 6],
    [2, 2],
  ]) {
    let [now, most] = [0, 0];
    const counting = (url, init) => {
      most = Math.max(most, ++now);
      return fetch(url, init).finally(() => now--);
    };
    const urls = paths.map((path) => origin + path);
    const { source } = await inspect(urls, { fetch: counting, concurrency });
    assert.deepEqual([source.files, most], [30, expected]);
  }
});

test("a server that ignores Range causes no full download", async (t) => {
  const [SIZE, chunk] = [2 ** 30, Buffer.alloc(2 ** 16)];
  const clients = {
    Node: (route) => inspectAt(t, route),
    Chromium: (route) => fromPortal(t, { route, headers: CORS }),
  };
  for (const [name, client] of Object.entries(clients)) {
    let sent = 0;
    const closings = [];
    const { report } = await client((_, response) => {
      closings.push(once(response, "close"));
      let left = SIZE;
      const pour = () => {
        for (let hasRoom = true; hasRoom && left > 0; left -= chunk.length) {
          hasRoom = response.write(chunk);
          sent += chunk.length;
        }
        if (left === 0) response.end();
      };
      response.writeHead(200, { "Content-Length": SIZE }).on("drain", pour);
      pour();
    });
    await Promise.all(closings);
    assertRefused(report, /ignores the Range header/);
    t.diagnostic(`${name}: the server sent ${sent} of ${SIZE} bytes`);
    // What the sockets buffer before the cancellation arrives.
    assert.ok(sent < SIZE / 16);
  }
});

test("a small file needs no ranges, and a store may ignore those counted from the end", async (t) => {
  assert.equal((await inspectAt(t, (_, response) => response.end(ORDERS))).report.verdict, "exact_match");
  const fromStartOnly = (request, response) =>
    request.headers.range.startsWith("bytes=-") ? response.end(BIG) : sendRange(request, response, BIG);
  assert.equal((await inspectAt(t, fromStartOnly)).report.verdict, "exact_match");
});

for (const [status, message] of [
  [403, /403.*denied/],
  [404, /404.*no such file/],
  [416, /416.*refused the byte range/],
  [503, /503: try again/],
]) {
  test(`${status} is explained`, async (t) => {
    assertRefused(
      (await inspectAt(t, (_, response) => response.writeHead(status).end("No."), { retries: 0 })).report,
      message,
    );
  });
}

test("an empty file is named as one", async (t) => {
  assert.equal((await inspectAt(t, Buffer.alloc(0))).report.errors[0].code, "empty_file");
});

for (const [how, replacement] of Object.entries({
  "by one of the same size": longFooter({ seed: 7 }),
  "by a longer one": longFooter({ padding: 1 << 19 }),
  "by a shorter one": ORDERS,
})) {
  test(`a file replaced ${how} between two reads is an error`, async (t) => {
    const versions = [longFooter()];
    const route = (request, response) => sendRange(request, response, versions.pop() ?? replacement);
    assertRefused((await inspectAt(t, route)).report, /changed on the server/);
  });
}

test("another origin is read with the documented CORS rules, and gets cookies only on request", async (t) => {
  for (const [credentials, cookie] of [
    [undefined, undefined],
    ["include", "session=made-up"],
  ]) {
    const options = { credentials, headers: { Authorization: "Bearer made-up" } };
    const { report, requests } = await fromPortal(t, { headers: CORS }, options);
    assert.equal(report.verdict, "exact_match");
    const { method, headers } = requests.at(-1);
    assert.deepEqual([method, headers.authorization, headers.cookie], ["GET", "Bearer made-up", cookie]);
  }
});

test("hidden CORS headers, and no CORS rules at all, are each explained", async (t) => {
  const hidden = await fromPortal(t, { headers: { "Access-Control-Allow-Headers": "Range" } });
  assertRefused(hidden.report, /Content-Range.*Access-Control-Expose-Headers/);
  assertRefused((await fromPortal(t, {}, { retries: 0 })).report, /CORS rules/);
});

test("no query string reaches a report or an export", async (t) => {
  const routes = { "/t/k=1/a.parquet": ORDERS, "/t/k=2/a.parquet": EXTRA, "/t/k=3/a.parquet": ORDERS };
  const { origin, requests } = await serve(t, { routes });
  const signed = (key) => `${origin}/t/k=${key}/a.parquet?signature=SECRET/x=SECRET#SECRET`;
  const quoting = (url) => Promise.reject(new Error(`Could not fetch ${url}`));
  const checks = [
    await openCheck([1, 2, 3].map(signed), new URL(signed(1))),
    await openCheck([1, 404].map(signed), signed(404)),
    await openCheck(signed(1), signed(2), { fetch: quoting, retries: 0 }),
  ];
  assert.ok(requests.every(({ url }) => url.includes("?signature=SECRET")));
  for (const check of checks) {
    const formats = ["text", "ansi", "markdown", "html", "junit", "sql"];
    const rendered = await Promise.all(formats.map((format) => check.render(format)));
    const all = JSON.stringify([await check.report(), await check.contract(), await check.offenders(), rendered]);
    assert.match(all, /a\.parquet/);
    assert.doesNotMatch(all, /SECRET|signature=/);
  }
});

test("URLs that differ in their query alone are each read", async (t) => {
  const download = (request, response) => sendRange(request, response, request.url.endsWith("2") ? EXTRA : ORDERS);
  const { origin } = await serve(t, { routes: { "/download": download } });
  const url = (id) => `${origin}/download?id=${id}`;
  const { verdict, source } = await compare([1, 2, 3].map(url), url(1));
  assert.deepEqual([verdict, source.files], ["irreconcilable_drift", 3]);
});

test("URLs with key=value directories are a partitioned table", async (t) => {
  const paths = ["year=2025/city=Lyon", "year=2025/city=Le Mans"].map((directory) => `/lake/${directory}/0.parquet`);
  const { origin } = await serve(t, { routes: Object.fromEntries(paths.map((path) => [path, ORDERS])) });
  for (const encode of [encodeURI, (path) => encodeURI(path).replaceAll("=", "%3D")]) {
    const { source } = await inspect(paths.map((path) => origin + encode(path)));
    assert.deepEqual(source.partitionKeys, ["year", "city"]);
    assert.deepEqual(
      source.partitions.map(({ name }) => name),
      ["year=2025/city=Le Mans", "year=2025/city=Lyon"],
    );
  }
});

test("a URL that gives no data is an error in a list too, never a skipped file", async (t) => {
  const signIn = "<!doctype html><html><title>Sign in</title></html>";
  const bodies = { "sign-in": signIn, "page.html": signIn, empty: "", json: '{"error":"expired"}', csv: "a,b\n1,2\n" };
  const routes = Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`/t/${name}`, Buffer.from(body)]));
  const { origin } = await serve(t, { routes: { ...routes, "/t/0": ORDERS } });
  for (const name of ["missing", ...Object.keys(bodies)]) {
    const { verdict, gate, errors } = await compare([`${origin}/t/0`, `${origin}/t/${name}`], `${origin}/t/0`);
    assert.deepEqual([errors.map(({ file }) => file), verdict, gate.passed], [[name], null, false]);
  }
});
