// dist/frame.html, on an origin of its own, in a host whose policy forbids wasm.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pick, useBrowser } from "../support/browser.mjs";
import { html, portal, record, shows, violationsOn } from "./support/host.mjs";
import { DDL, EXTRA, ORDERS } from "./support/orders.mjs";
import { serve } from "./support/server.mjs";

const open = await useBrowser();

const HOST_SCRIPT = `window.messages = [];
  addEventListener("message", ({ data }) => messages.push(data));
  const frame = document.createElement("iframe");
  frame.src = new URLSearchParams(location.search).get("frame");
  frame.onload = () => frame.classList.add("loaded");
  document.body.append(frame);`;

/** `trusted` gives the frame's `origin` parameter, from the host's real origin. */
async function embed(t, trusted = (origin) => origin) {
  const tool = await portal(t, "", { policy: null });
  const { origin } = await serve(t, {
    routes: { "/index.html": html("", "host.js"), "/host.js": HOST_SCRIPT },
    policy: `default-src 'none'; script-src 'self'; frame-src ${tool.origin}`,
  });
  const address = `${tool.origin}/frame.html?origin=${trusted(origin)}`;
  const page = await open(t, { url: `${origin}/?frame=${encodeURIComponent(address)}`, prepare: record });
  await page.locator("iframe.loaded").waitFor();
  return { page, tool, frame: page.frames()[1] };
}

/** Messages arrive in order, so once a last one has crossed each way, all before it have. */
async function exchange(page, frame, message) {
  const next = (scope) =>
    scope.evaluateHandle(() => ({
      arrived: new Promise((resolve) => addEventListener("message", ({ data }) => data === "last" && resolve())),
    }));
  const [inFrame, inHost] = [await next(frame), await next(page)];
  await page.evaluate((message) => {
    for (const each of [message, "last"]) frames[0].postMessage(each, "*");
  }, message);
  await inFrame.evaluate(({ arrived }) => arrived.then(() => parent.postMessage("last", "*")));
  await inHost.evaluate(({ arrived }) => arrived);
  return page.evaluate(() => messages.filter((each) => each !== "last"));
}

const CONFIGURE = { type: "parqcheck:configure", target: { name: "orders.sql", text: DDL }, lock: "target policy" };

test("the frame works for its origin", async (t) => {
  const { page, frame } = await embed(t);
  assert.deepEqual((await exchange(page, frame, CONFIGURE))[0], { type: "parqcheck:ready" });
  await pick(frame, "Source files", { "extra.parquet": EXTRA });
  await shows(frame, "irreconcilable_drift");
  await page.evaluate(
    (bytes) => {
      const source = new File([new Uint8Array(bytes)], "orders.parquet");
      frames[0].postMessage({ type: "parqcheck:configure", source }, "*");
    },
    [...ORDERS],
  );
  await shows(frame, "exact_match");
  const messages = await exchange(page, frame, { type: "parqcheck:configure", innerHTML: "<i>No setting</i>" });
  assert.deepEqual(
    messages.filter(({ height }) => height === undefined).map(({ type, report }) => report?.verdict ?? type),
    ["parqcheck:ready", "irreconcilable_drift", "parqcheck:clear", "exact_match"],
  );
  assert.ok(messages.some(({ type, height }) => type === "parqcheck:resize" && height > 100));
  assert.equal(await frame.getByText("No setting").count(), 0);
  assert.deepEqual([await violationsOn(page), await violationsOn(frame)], [[], []]);
});

test("the frame neither hears nor answers another origin", async (t) => {
  const { page, frame } = await embed(t, () => "https://portal.example");
  await pick(frame, "Source files", { "extra.parquet": EXTRA });
  await shows(frame, "exact_match");
  assert.deepEqual(await exchange(page, frame, CONFIGURE), []);
  assert.equal(await frame.getByText("orders.sql").count(), 0);
});

test("without an exact origin, the frame only says what it needs", async (t) => {
  for (const trusted of [() => "*", () => "null", () => "", (origin) => `${origin}/path`]) {
    const { page, frame } = await embed(t, trusted);
    assert.deepEqual(await exchange(page, frame, CONFIGURE), []);
    assert.match(await frame.locator("main").innerText(), /exact origin/);
  }
});

test("the frame fetches no URL, even for its origin", async (t) => {
  const { page, frame, tool } = await embed(t);
  await exchange(page, frame, { ...CONFIGURE, source: "orders.parquet" });
  await shows(frame, "error");
  assert.deepEqual(tool.asked(/parquet$/), []);
});
