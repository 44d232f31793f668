// Real servers on loopback: SeaweedFS with signatures enforced, Azurite, and Express.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "../../dist/lib/index.js";
import { azuriteModules } from "../../scripts/engines/stores.mjs";
import { EXTRA, ORDERS } from "../embed/support/orders.mjs";
import { reportFrom, setEnvironment } from "../stores/support/bucket.mjs";
import { assertRefused, assertWeek, namesIn, under, WEEK } from "../stores/support/files.mjs";
import { assertAsOnDisk, FORMATS, tableFiles } from "../stores/support/tables.mjs";
import { zip } from "../stores/support/zip.mjs";
import { scratch } from "../support/disk.mjs";
import { parquet, wide } from "../support/footer.mjs";
import { startAzurite, startSeaweedFs } from "./support/stores.mjs";

const ODD = ["a b+c/é&'(1)%41!.parquet", "t=10%3A30/q?x#y;z.parquet"];
const LAKE = {
  ...under("orders/", { ...WEEK, _SUCCESS: "" }),
  ...Object.fromEntries(ODD.map((key) => [`odd one+/${key}`, ORDERS])),
  ...under("delta/", tableFiles("delta")),
  ...under("iceberg/", tableFiles("iceberg")),
  "orders_old/a.parquet": EXTRA,
  "wide.parquet": parquet(wide(1500), { padding: 1 << 18 }),
  "week.zip": zip(WEEK),
};

async function fill({ put }) {
  for (const [key, contents] of Object.entries(LAKE)) assert.ok(await put(key, Buffer.from(contents)), key);
}

/** What every store must do. `look` inspects a key on the command line. */
async function readsTheLake(t, look) {
  await t.test("a prefix, a pattern and a zip", async () => {
    for (const key of ["orders", "orders/", "orders/day=*/*.parquet", "week.zip"]) assertWeek(await look(key));
  });
  await t.test("one object, with a long footer", async () => {
    assert.equal((await look("wide.parquet")).source.columns.length, 1500);
  });
  await t.test("tables", async () => {
    for (const format of FORMATS) assertAsOnDisk(await look(format), format);
  });
  await t.test("odd keys", async () => assert.deepEqual(namesIn(await look("odd one+")), ODD));
  await t.test("nothing", async () => assertRefused(await look("order"), "unreadable", /no object of this name/));
}

test("SeaweedFS", async (t) => {
  const store = await startSeaweedFs(t);
  const { endpoint, reader, getter, presign } = store;
  await fill(store);
  const look = (key, env = reader) => reportFrom(["inspect", `s3://lake/${key}`, "--endpoint", endpoint], env);
  await readsTheLake(t, look);

  await t.test("more objects than a page holds", async (t) => {
    for (let batch = 0; batch < 51; batch++) {
      const keys = Array.from({ length: 20 }, (_, index) => `many/${batch}-${index}.parquet`);
      assert.ok((await Promise.all(keys.map((key) => store.put(key, ORDERS)))).every(Boolean));
    }
    setEnvironment(t, reader);
    const { verdict, source } = await inspect("s3://lake/many", { endpoint });
    assert.deepEqual([verdict, source.files], ["exact_match", 1020]);
  });

  await t.test("each refusal says its cause", async () => {
    for (const [env, message] of [
      [{}, /listing the files is denied. No credentials were sent/],
      [getter, /listing the files is denied.*s3:ListBucket/],
      [{ ...reader, AWS_SECRET_ACCESS_KEY: "wrong" }, /signature does not match/],
      [{ ...reader, AWS_ACCESS_KEY_ID: "unknown" }, /does not know the access key/],
    ]) {
      const report = await look("orders/", env);
      assertRefused(report, "unreadable", message);
      assert.ok(![reader, getter].some((keys) => report.printed.includes(keys.AWS_SECRET_ACCESS_KEY)));
    }
    assert.equal((await look("wide.parquet", getter)).verdict, "exact_match");
  });

  await t.test("a signed URL, until it expires", async () => {
    assertWeek(await inspect(await presign("week.zip")));
    assertRefused(
      await inspect(await presign("week.zip", { datetime: "20200101T000000Z" })),
      "unreadable",
      /has expired/,
    );
  });
});

test("Azurite", async (t) => {
  const store = await startAzurite(t);
  const { container, sas } = store;
  await fill(store);
  const look = (key, query = sas("rl")) => reportFrom(["inspect", `${container}/${key}?${query}`]);
  await readsTheLake(t, look);

  await t.test("a listing of several pages", async () => {
    let pages = 0;
    const paging = (url, init) => fetch(url.includes("comp=list") && ++pages ? `${url}&maxresults=2` : url, init);
    assertWeek(await inspect(`${container}/orders/?${sas("rl")}`, { fetch: paging }));
    assert.ok(pages > 1);
  });

  await t.test("each refusal says its cause", async () => {
    for (const [query, message] of [
      [sas("r"), /listing the files is denied.*sp=rl/],
      [sas("rl", -1), /has expired/],
    ]) {
      const report = await look("orders/", query);
      assertRefused(report, "unreadable", message);
      assert.ok(!report.printed.includes("sig="));
    }
  });
});

test("express.static serves a file that is shorter than a tail", async (t) => {
  const express = createRequire(join(azuriteModules(), "azurite", "package.json"))("express");
  const server = express()
    .set("env", "test")
    .use(express.static(scratch({ "a.parquet": ORDERS, "week.zip": LAKE["week.zip"] })))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  assert.equal((await inspect(`${origin}/a.parquet`)).verdict, "exact_match");
  assertWeek(await inspect(`${origin}/week.zip`));
});
