// Many tables, manifests, consumers and scan cost, on the page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  check,
  click,
  downloaded,
  drop,
  openSection,
  pick,
  report,
  settled,
  steps,
  useBrowser,
  verdict,
} from "../support/browser.mjs";
import { scratch } from "../support/disk.mjs";
import { parquet } from "../support/footer.mjs";
import { DATABASES, ids, LAKES } from "../support/lake.mjs";

const open = await useBrowser();
const disk = scratch({
  ...LAKES,
  ...DATABASES,
  ...Object.fromEntries(
    ["twins/buyers", "twins/sellers", "twin/buyers"].map((table) => [`${table}/p.parquet`, ids(true)]),
  ),
  "delivery/a.parquet": parquet([{ name: "id" }]),
  "delivery/manifest.csv": "file,rows\na.parquet,12\nb.parquet,3\n",
});

test("more than one schema against one", async (t) => {
  const page = await open(t);
  const names = () => page.locator("[part=checks] tbody td:first-child").allInnerTexts();
  const type = async (label, text) => {
    await page.getByLabel(label, { exact: true }).last().fill(text);
    await page.keyboard.press("Tab");
    await settled(page);
  };
  await steps(t, page, {
    async "two lakes open as a list, worst first, and each row opens its report"() {
      await pick(page, "Source folder", join(disk, "old"));
      await settled(page);
      assert.deepEqual(await names(), ["customers", "orders", "refunds"]);
      await pick(page, "Target folder", join(disk, "new"));
      assert.equal(await verdict(page), "irreconcilable_drift");
      assert.deepEqual(await names(), ["orders", "customers"]);
      const signOff = await downloaded(page, "Download Sign-off");
      assert.ok(signOff.indexOf("Signature") < signOff.indexOf("<hr>") && signOff.includes("refunds"));

      await click(page, "Accept in all");
      await click(page, "Open customers");
      assert.equal(await verdict(page), "tolerable_drift");
      assert.equal(await page.locator("parqcheck-panel").evaluate((panel) => panel.report), undefined);
      await click(page, /All 2 checks/);
      await click(page, "Open orders");
      await click(page, "Accept this change");
      await click(page, /All 2 checks/);
      await click(page, "Accept this change");
      assert.equal(await verdict(page), "tolerable_drift");
      const { policy } = await page.locator("parqcheck-panel").evaluate((panel) => panel.manyReport);
      assert.deepEqual(
        policy.members.orders.accept.map(({ column }) => column),
        ["orders_3"],
      );
    },
    async "a manifest in the folder is one click away"() {
      await pick(page, "Source folder", join(disk, "delivery"));
      await click(page, "Check against manifest.csv");
      const { findings } = await report(page);
      assert.deepEqual(
        findings.map(({ rule }) => rule),
        ["file_missing", "count_mismatch"],
      );
    },
    async "one that is dropped with the data is too"() {
      await drop(page, "source", join(disk, "delivery/manifest.csv"), join(disk, "twin"));
      await click(page, "Use manifest.csv as the manifest");
      assert.equal((await report(page)).findings[0].rule, "file_missing");
    },
    async "consumers are edited, drawn and named in the finding"() {
      await check(page, parquet([{ name: "qty", type: "INT32" }]), parquet([{ name: "qty" }]));
      await openSection(page, "Consumers");
      for (const [name, label, text] of [
        ["board", "Owner", "bi"],
        ["stock", "Reads", "qty"],
      ]) {
        await click(page, "Add a consumer");
        await type("Name", name);
        await type(label, text);
      }
      await type("Feeds", "bord");
      assert.equal(await verdict(page), "error");
      await type("Feeds", "board");
      assert.deepEqual((await report(page)).findings.at(-1).consumers, ["stock", "board (bi)"]);
      assert.deepEqual(await page.locator(".radius text:not(.muted)").allTextContents(), ["qty", "stock", "board"]);
    },
    async "a filter shows each side's share, and a file's row groups"() {
      await check(page, ids(true), ids(false));
      await openSection(page, "Scan cost");
      await type("Where", "id = 95");
      const { source, target } = await report(page);
      assert.deepEqual([source.scan.rowGroups, target.scan.rowGroups], [1, 4]);
      assert.match(
        await page.locator("parqcheck-scan").last().innerText(),
        /id = 95 prunes nothing, as the values' range/,
      );
      await page.getByLabel("Source: Row groups of").selectOption("old.parquet");
      await settled(page);
      const outcomes = await page.getByRole("group", { name: "Row groups" }).locator("td:nth-child(4)").allInnerTexts();
      assert.deepEqual(outcomes, ["pruned", "pruned", "pruned", "scanned"]);
    },
    async "lakes of databases open down to their tables"() {
      await pick(page, "Source folder", join(disk, "first"));
      await pick(page, "Target folder", join(disk, "moved"));
      assert.equal(await verdict(page), "irreconcilable_drift");
      assert.deepEqual(await names(), ["orders", "customers", "staff"]);
      await click(page, "Open orders");
      await openSection(page, "Consumers");
      await click(page, "Add a consumer");
      await type("Reads", "email");
      const { policy, checks } = await page.locator("parqcheck-panel").evaluate((panel) => panel.manyReport);
      assert.deepEqual(policy.members.orders.consumers, [{ name: "consumer 1", reads: ["email"] }]);
      assert.deepEqual(
        checks.map(({ report }) => report.impact[0]?.breaks),
        [undefined, true, undefined],
      );
    },
    async "splitting one lake of twin tables splits the other"() {
      await pick(page, "Source folder", join(disk, "twins"));
      await pick(page, "Target folder", join(disk, "twin"));
      await click(page, "Check each file or subfolder of the source by itself");
      assert.equal(await verdict(page), "irreconcilable_drift");
    },
    async "a saved contract is checked against in all its versions"() {
      for (const columns of [[{ name: "id" }, { name: "gone" }], [{ name: "id" }]]) {
        await pick(page, "Source files", { "orders.parquet": parquet(columns) });
        await click(page, "Save as contract");
        await click(page, "Save in this browser");
      }
      await click(page, "Saved contracts for the target");
      await click(page, "Check against all versions of orders");
      assert.equal(await verdict(page), "irreconcilable_drift");
      assert.deepEqual(await names(), ["version 1", "version 2"]);
    },
  });
});
