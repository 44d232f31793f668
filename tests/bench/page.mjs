// Measurements of the page itself, from real drops.
import { readFileSync } from "node:fs";
import { drop, SINGLE_FILE, settled } from "../support/browser.mjs";

export async function openPage(browser) {
  const page = await browser.newPage();
  await page.goto(SINGLE_FILE);
  // A person takes a moment to find their files.
  await page.waitForTimeout(1000);
  return page;
}

/** Milliseconds from the drop until the frame with the verdict has been painted. */
export async function timeDrop(page, ...paths) {
  // With the target filled, two files on the source's zone would be one side.
  for (const role of ["target", "source"]) {
    const clear = page.getByRole("button", { name: `Clear ${role}` });
    if (await clear.isVisible()) await clear.click();
    await settled(page);
  }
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

/** The time of a new page's first drop, and that of its third. */
export async function dropToPaint(browser, paths) {
  const page = await openPage(browser);
  const times = [];
  while (times.length < 3) {
    times.push(await timeDrop(page, ...paths));
    await page.waitForTimeout(200);
  }
  await page.close();
  return { first: times[0], ms: times[2] };
}

/** Milliseconds from the start of loading a page until it has painted the verdict on two files, given at once. */
export async function firstVerdict(browser, url, paths) {
  const page = await browser.newPage();
  await page.addInitScript(
    (files) => {
      const [source, target] = files.map((bytes, index) => new File([Uint8Array.from(bytes)], `${index}.parquet`));
      customElements
        .whenDefined("parqcheck-panel")
        .then(() => Object.assign(document.querySelector("parqcheck-panel"), { source, target }));
      globalThis.painted = new Promise((resolve) => {
        const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        addEventListener("parqcheck-report", ({ detail }) => detail.target && afterPaint());
      });
    },
    paths.map((path) => [...readFileSync(path)]),
  );
  await page.goto(url);
  const ms = await page.evaluate(() => painted);
  await page.close();
  return ms;
}
