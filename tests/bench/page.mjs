// Measurements of the page itself, from real drops.
import { readFileSync, writeFileSync } from "node:fs";
import { drop, launch, SINGLE_FILE } from "../support/browser.mjs";
import { median } from "./arena.mjs";

async function openPage(browser) {
  const page = await browser.newPage();
  await page.goto(SINGLE_FILE);
  // A person takes a moment to find their files.
  await page.waitForTimeout(1000);
  return page;
}

/** Milliseconds from the drop until the frame with the verdict has been painted. */
async function timeDrop(page, ...paths) {
  await page.evaluate(() => {
    globalThis.painted = new Promise((resolve, reject) => {
      let start;
      addEventListener("drop", () => (start = performance.now()), { capture: true, once: true });
      const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      addEventListener(
        "parqcheck-report",
        ({ detail }) => (detail.verdict ? afterPaint() : reject(new Error(detail.reason))),
        { once: true },
      );
    });
  });
  await drop(page, "source", ...paths);
  return page.evaluate(() => painted);
}

/** The medians for a page's first drop, and for one on a page that has already checked a few. */
export async function dropToPaint(browser, rounds, paths) {
  const [first, later] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const page = await openPage(browser);
    for (const times of [first, [], later]) {
      times.push(await timeDrop(page, ...paths));
      await page.waitForTimeout(200);
    }
    await page.close();
  }
  return { first: median(first), later: median(later) };
}

/**
 * How far the tab's process grows at its peak, in MB, over `checks` drops of one path; and how far it has grown
 * after each. That counts wasm, JavaScript, the worker and the browser's own record of each file. Linux only.
 */
export async function memory(path, checks = 1) {
  const browser = await launch(["--js-flags=--expose-gc"]);
  const page = await openPage(browser);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const megabytes = (id, field) =>
    (readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1] * 1024) / 1e6;
  const tabs = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => ({ id, idle: megabytes(id, "VmRSS") }));
  const growth = (field) => Math.max(...tabs.map(({ id, idle }) => megabytes(id, field) - idle));
  for (const { id } of tabs) writeFileSync(`/proc/${id}/clear_refs`, "5");
  const [after, times] = [[], []];
  for (let check = 0; check < checks; check++) {
    times.push(await timeDrop(page, path));
    if (check % 10 === 9) for (const thread of [page, ...page.workers()]) await thread.evaluate(() => gc());
    after.push(growth("VmRSS"));
  }
  const peak = growth("VmHWM");
  await browser.close();
  return { peak, after, ms: median(times) };
}
