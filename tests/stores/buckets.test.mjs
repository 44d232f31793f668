// Object stores, against a mock on loopback. A provider's own address only ever reaches a `fetch` of the test's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "../../dist/lib/index.js";
import { COLUMNS, EXTRA, ORDERS } from "../embed/support/orders.mjs";
import { serve } from "../embed/support/server.mjs";
import { parquet } from "../support/footer.mjs";
import { listing, mockBucket, refuse, reportFrom, run, setEnvironment } from "./support/bucket.mjs";
import { assertRefused, assertWeek, namesIn, under, WEEK } from "./support/files.mjs";
import { zip } from "./support/zip.mjs";

const LAKE = { ...under("orders/", WEEK), "orders_old/a.parquet": EXTRA, "week.zip": zip(WEEK) };
const KEYS = { AWS_ACCESS_KEY_ID: "SECRET-ID", AWS_SECRET_ACCESS_KEY: "SECRET-KEY", AWS_SESSION_TOKEN: "SECRET-TOKEN" };
const SAS = "sv=2022-11-02&sr=c&sp=rl&sig=SECRET%2B%3D";
const keysRead = (requests) => requests.filter(({ isListing }) => !isListing).map(({ key }) => key);

test("a prefix is listed page by page, and each file costs one GET of its tail", async (t) => {
  const big = parquet(COLUMNS, { padding: 1 << 20 });
  const objects = { ...LAKE, "orders/day=2025-03-03/part-0.parquet": big, "orders/_SUCCESS": "" };
  const { endpoint, requests } = await mockBucket(t, objects, { pageSize: 2 });
  assertWeek(await inspect("s3://lake/orders/", { endpoint }));
  assert.deepEqual([requests.length, keysRead(requests).sort()], [5, Object.keys(under("orders/", WEEK))]);
  assert.ok(requests.some(({ headers }) => headers.range === `bytes=${big.length - 49_152}-${big.length - 1}`));
  assert.ok(requests.every(({ headers }) => !headers.authorization));
});

test("an address may be a prefix, a pattern, an object, a zip or one of a list", async (t) => {
  const { endpoint } = await mockBucket(t, LAKE);
  const list = Object.keys(WEEK).map((path) => `s3://lake/orders/${path}`);
  const azure = (path) => `${endpoint}/account/lake/${path}?${SAS}`;
  const sides = [
    "s3://lake/orders",
    new URL("s3a://lake/orders"),
    "s3://lake/orders/day=*/*.parquet",
    "s3://lake/week.zip",
  ];
  for (const side of [
    ...sides,
    list,
    "gs://lake/orders",
    azure("orders"),
    azure("orders/*/*.parquet"),
    azure("week.zip"),
  ])
    assertWeek(await inspect(side, { endpoint }));
  assert.deepEqual(namesIn(await inspect(list[0], { endpoint })), [list[0]]);
  assertRefused(await inspect("s3://lake/order", { endpoint }), "unreadable", /no object of this name/);
});

test("odd keys are read, and objects that stand for directories are not", async (t) => {
  const odd = ["a b+c/é&<'(1)%41.parquet", "q?x#y.parquet"];
  const files = { "": "", "a b+c": "", "empty/": "", ...Object.fromEntries(odd.map((key) => [key, ORDERS])) };
  const { endpoint } = await mockBucket(t, under("t/", files), { pageSize: 2 });
  for (const side of ["s3://lake/t/", `${endpoint}/account/lake/t?${SAS}`]) {
    const report = await inspect(side, { endpoint });
    assert.deepEqual([report.verdict, report.findings, namesIn(report)], ["exact_match", [], odd]);
  }
});

test("a key cannot lead out of its prefix", async (t) => {
  const { endpoint, requests } = await mockBucket(t, { "t/a.parquet": ORDERS, "t/../b.parquet": ORDERS });
  assertRefused(await inspect("s3://lake/t/", { endpoint }), "unreadable", /No URL can name/, "../b.parquet");
  assert.deepEqual(keysRead(requests), ["t/a.parquet"]);
});

test("a listing that is not whole gives no verdict", async (t) => {
  const whole = listing(LAKE, new URLSearchParams("prefix=orders/"));
  const endless = whole.replace(
    "false</IsTruncated>",
    "true</IsTruncated><NextContinuationToken>1</NextContinuationToken>",
  );
  const foreign = listing(LAKE, new URLSearchParams());
  for (const text of [whole.slice(0, -30), whole.replace("false", "true"), endless, foreign, "<html>Sign in</html>"]) {
    const { endpoint } = await mockBucket(t, LAKE, {
      fault: ({ isListing }, response) => isListing && response.end(text),
    });
    assertRefused(await inspect("s3://lake/orders/", { endpoint }), "unreadable", /not a whole listing/);
  }
});

test("a listing of ever new and empty pages ends", async (t) => {
  let pages = 0;
  const page = () => `<ListBucketResult><NextContinuationToken>${++pages}</NextContinuationToken></ListBucketResult>`;
  const { endpoint } = await mockBucket(t, LAKE, { fault: (_, response) => response.end(page()) });
  assertRefused(await inspect("s3://lake/", { endpoint }), "unreadable", /not a whole listing/);
});

test("an object whose size changes after it was listed is an error", async (t) => {
  const objects = { "t/a.parquet": ORDERS };
  const fault = ({ isListing }) => void (isListing || Object.assign(objects, { "t/a.parquet": EXTRA }));
  const { endpoint } = await mockBucket(t, objects, { fault });
  assertRefused(await inspect("s3://lake/t/", { endpoint }), "unreadable", /changed on the server/);
});

test("each refusal says its cause, and repeats no secret", async (t) => {
  setEnvironment(t, KEYS);
  const elsewhere = { headers: { "x-amz-bucket-region": "eu-west-1" } };
  for (const [status, code, details, message] of [
    [301, "PermanentRedirect", elsewhere, /in the region eu-west-1, not us-east-1/],
    [400, "AuthorizationHeaderMalformed", { more: "<Region>eu-north-1</Region>" }, /AWS_REGION=eu-north-1/],
    [400, "ExpiredToken", { more: "<Token-0>SECRET-TOKEN</Token-0>" }, /has expired/],
    [403, "AccessDenied", { more: "<Message>Request has expired</Message>" }, /has expired/],
    [403, "SignatureDoesNotMatch", { more: "<AWSAccessKeyId>SECRET-ID</AWSAccessKeyId>" }, /does not match/],
    [403, "AccessDenied", {}, /listing the files is denied.*s3:ListBucket/],
    [404, "NoSuchBucket", {}, /no such bucket/],
  ]) {
    const { endpoint } = await mockBucket(t, LAKE, { fault: (_, response) => refuse(response, status, code, details) });
    const report = await inspect("s3://lake/orders", { endpoint });
    assertRefused(report, "unreadable", message);
    assert.doesNotMatch(JSON.stringify(report), /SECRET/);
  }
});

test("an object is read by one who may not list", async (t) => {
  const fault = ({ isListing }, response) => isListing && refuse(response, 403, "AccessDenied");
  const { endpoint } = await mockBucket(t, LAKE, { fault });
  assert.equal((await inspect("s3://lake/orders_old/a.parquet", { endpoint })).verdict, "exact_match");
  assertRefused(await inspect("s3://lake/orders", { endpoint }), "unreadable", /No credentials were sent/);
});

test("the command line signs from the environment, and no credential follows a redirect to another origin", async (t) => {
  const other = await serve(t, { routes: { "/a": ORDERS } });
  const fault = ({ isListing }, response) =>
    !isListing && response.writeHead(307, { Location: `${other.origin}/a` }).end();
  const { endpoint, requests } = await mockBucket(t, LAKE, { fault });
  assertWeek(
    await reportFrom(["inspect", "s3://lake/orders"], { ...KEYS, AWS_ENDPOINT_URL: endpoint, AWS_REGION: "eu-west-1" }),
  );
  for (const { headers } of requests) {
    assert.match(headers.authorization, /^AWS4-HMAC-SHA256 Credential=SECRET-ID\/\d{8}\/eu-west-1\/s3\//);
    assert.equal(headers["x-amz-security-token"], "SECRET-TOKEN");
  }
  assert.equal(other.requests.length, 3);
  assert.doesNotMatch(JSON.stringify(other.requests), /SECRET|amz/);
});

test("no secret in an address or a variable is printed", async (t) => {
  const { endpoint } = await mockBucket(t, { ...LAKE, "orders/bad.parquet": "PAR1" });
  const container = `${endpoint}/account/lake/orders`;
  const offenders = await run([
    "compare",
    `${container}?${SAS}`,
    "s3://lake/week.zip",
    "--endpoint",
    endpoint,
    "--format",
    "offenders",
  ]);
  assert.equal(offenders.stdout, `${container}/bad.parquet\n`);
  assert.doesNotMatch(offenders.stderr, /SECRET/);
  for (const [address, env, message] of [
    ["s3://SECRET:SECRET/SECRET@lake/orders", {}, /credentials in the environment/],
    ["s3://lake/orders", { AWS_ACCESS_KEY_ID: "SECRET" }, /Only one of/],
    ["s3://lake/orders", { ...KEYS, AWS_SESSION_TOKEN: "SECRET\nSECRET" }, /request failed/],
  ]) {
    const report = await reportFrom(["inspect", address, "--endpoint", endpoint, "--retries", "0"], env);
    assertRefused(report, "unreadable", message);
    assert.doesNotMatch(report.printed, /SECRET(?!_ACCESS_KEY)/);
  }
});

test("each provider is asked at its own address, and nothing else is", async (t) => {
  setEnvironment(t, { AWS_REGION: "eu-west-1", CLOUDSDK_AUTH_ACCESS_TOKEN: "made-up" });
  const azure = "https://acme.blob.core.windows.net/lake";
  const [s3Query, azureQuery] = ["list-type=2&prefix=t%2F", "restype=container&comp=list&prefix=t%2F"];
  const at = (base, query, authorization = null) => [
    [`${base}?${query}`, authorization],
    [`${base.replace(/\/$/, "")}/t/a`, authorization],
  ];
  for (const [side, expected, endpoint] of [
    ["s3://lake/t/", at("https://lake.s3.eu-west-1.amazonaws.com/", s3Query)],
    ["s3://my.lake/t/", at("https://s3.eu-west-1.amazonaws.com/my.lake", s3Query)],
    ["gs://lake/t/", at("https://storage.googleapis.com/lake", s3Query, "Bearer made-up")],
    ["gs://lake/t/", at("http://127.0.0.1/lake", s3Query), "http://127.0.0.1"],
    [`${azure}/t`, at(azure, azureQuery)],
    [
      `${azure}/t/?${SAS}`,
      [
        [`${azure}?${azureQuery}&${SAS}`, null],
        [`${azure}/t/a?${SAS}`, null],
      ],
    ],
  ]) {
    const calls = [];
    const fetch = async (url, { headers }) => {
      if (!url.includes("maxresults")) calls.push([url, headers.get("Authorization")]);
      return new Response(headers.has("Range") ? ORDERS : listing({ "t/a": ORDERS }, new URL(url).searchParams));
    };
    assert.equal((await inspect(side, { fetch, endpoint })).verdict, "exact_match");
    assert.deepEqual(calls, expected);
  }
});

test("a store of the host's own is listed, and read by range", async () => {
  const files = Object.entries(WEEK).map(([path, { length }]) => ({ path, size: length }));
  const read = (path, offset, length) => WEEK[path].subarray(offset, offset + length);
  async function* paged() {
    yield* files;
  }
  for (const list of [() => files, async () => files, paged]) assertWeek(await inspect({ name: "orders", list, read }));
  assertRefused(await inspect({ name: "orders", list: () => ["a"], read }), "unreadable", /\{ path, size \}/);
});
