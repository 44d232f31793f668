// What the page holds, in MB: by the engine's own count, and as the operating system sees the tab. Linux only.
import { readFileSync, writeFileSync } from "node:fs";
import { launch } from "../support/browser.mjs";
import { median } from "./arena.mjs";
import { openPage, timeDrop } from "./page.mjs";

const SAMPLE_MS = 50;

/** Playwright has no protocol session for a worker, so its commands go through the page's. */
async function workerOf(session) {
  const attached = new Promise((resolve) => session.once("Target.attachedToTarget", resolve));
  await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  const { sessionId } = await attached;
  const replies = [];
  session.on("Target.receivedMessageFromTarget", ({ message }) => {
    const { id, result } = JSON.parse(message);
    replies[id]?.(result);
  });
  const send = (method, params) =>
    new Promise((resolve) => {
      const message = JSON.stringify({ id: replies.push(resolve) - 1, method, params });
      session.send("Target.sendMessageToTarget", { sessionId, message });
    });
  return { send };
}

/** The most that one thread's JavaScript objects, buffers and browser objects took, garbage included. */
async function heapPeak(thread, isOver) {
  for (let peak = 0; ; await new Promise((resume) => setTimeout(resume, SAMPLE_MS))) {
    const isLast = isOver();
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await thread.send("Runtime.getHeapUsage");
    peak = Math.max(peak, usedSize + embedderHeapUsedSize + backingStorageSize);
    if (isLast) return peak / 1e6;
  }
}

/** Wasm memory never shrinks, so its size is its peak. */
async function wasmPeak(worker) {
  const { result: prototype } = await worker.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await worker.send("Runtime.queryObjects", { prototypeObjectId: prototype.objectId });
  const functionDeclaration = "function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) }";
  const { result } = await worker.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration });
  return result.value / 1e6;
}

/** Returns a function that tells how far the tab's process has grown: now for `VmRSS`, at most for `VmHWM`. */
async function watchTab(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const megabytes = (id, field) =>
    (readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1] * 1024) / 1e6;
  const tabs = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => ({ id, idle: megabytes(id, "VmRSS") }));
  for (const { id } of tabs) writeFileSync(`/proc/${id}/clear_refs`, "5");
  return (field) => Math.max(...tabs.map(({ id, idle }) => megabytes(id, field) - idle));
}

/** The peaks over `checks` drops of one path, and the tab's growth after each. */
export async function memory(path, checks = 1) {
  const browser = await launch(["--js-flags=--expose-gc"]);
  const page = await openPage(browser);
  const session = await page.context().newCDPSession(page);
  const [worker, growth] = [await workerOf(session), await watchTab(browser)];
  const [after, times] = [[], []];
  const heaps = Promise.all([session, worker].map((thread) => heapPeak(thread, () => after.length === checks)));
  for (let check = 0; check < checks; check++) {
    times.push(await timeDrop(page, path));
    if (check % 10 === 9) for (const thread of [page, ...page.workers()]) await thread.evaluate(() => gc());
    after.push(growth("VmRSS"));
  }
  const [tab, [onPage, inWorker], wasm] = [growth("VmHWM"), await heaps, await wasmPeak(worker)];
  await browser.close();
  return { tab, wasm, javascript: onPage + inWorker, after, ms: median(times) };
}
