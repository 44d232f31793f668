// The generated SQL, run in real DuckDB.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DuckDBInstance } from "@duckdb/node-api";
import { reportOf, scratch } from "./support/disk.mjs";

const hostile = `"a""b'; DROP TABLE orders; --\n*/"`;
const cases = {
  flat: {
    rows: "SELECT 5::BIGINT AS id, 1.25::DECIMAL(12,2) AS amount, 'x' AS note, NULL::INTEGER AS qty, 3 AS user_id",
    table: "id INTEGER, amount DECIMAL(8,4), qty INTEGER NOT NULL, userId INTEGER",
    // The table's NOT NULL cannot hold the null, so only widening the table is expected to work.
    alterOnly: true,
  },
  lossy: {
    rows: "SELECT 5::BIGINT AS id, 1.25::DOUBLE AS ratio, 'x' AS note",
    table: "ratio FLOAT, id SMALLINT, extra DATE",
  },
  nested: {
    rows: "SELECT {'zip': 5::BIGINT, 'city': 'x'} AS address, [{'sku': 1::BIGINT, 'n': 2}] AS lines, MAP {'k': 1::BIGINT} AS attrs",
    table: "address STRUCT(zip INTEGER), lines STRUCT(n INTEGER, sku INTEGER)[], attrs MAP(VARCHAR, INTEGER)",
  },
  "hostile names": {
    rows: `SELECT 1::BIGINT AS id, {${hostile}: 2::BIGINT} AS s, 'x' AS ${hostile}`,
    table: `id INTEGER, s STRUCT(${hostile} INTEGER)`,
  },
};

for (const [name, { rows, table, alterOnly }] of Object.entries(cases)) {
  test(`${name}: after the remedy, the verdict passes`, async () => {
    const cwd = scratch({ "orders.sql": `CREATE TABLE orders (${table});` });
    const duckdb = await (await DuckDBInstance.create()).connect();
    const save = (query, file) => duckdb.run(`COPY (${query}\n) TO '${join(cwd, file)}'`);
    const check = (source, target) =>
      reportOf(cwd, "compare", source, target, "--dialect", "duckdb", "--remedy", "duckdb");
    await duckdb.run(`CREATE TABLE source_table AS ${rows}; CREATE TABLE orders (${table})`);
    await save("FROM source_table", "source.parquet");
    const { verdict, remedy } = check("source.parquet", "orders.sql");
    assert.equal(verdict, "irreconcilable_drift");

    if (!alterOnly) {
      assert.match(remedy.select, /-- LOSSY/);
      await save(remedy.select.replace(/;\s*$/, ""), "converted.parquet");
      assert.match(check("converted.parquet", "orders.sql").verdict, /exact_match|tolerable_drift/);
    }

    await duckdb.run(remedy.alter);
    const [[printed]] = (
      await duckdb.runAndReadAll("SELECT sql FROM duckdb_tables() WHERE table_name = 'orders'")
    ).getRows();
    writeFileSync(join(cwd, "altered.sql"), printed);
    assert.equal(check("source.parquet", "altered.sql").status, 0);
    await duckdb.run("INSERT INTO orders BY NAME FROM source_table");
    assert.equal((await duckdb.runAndReadAll("FROM orders")).getRows().length, 1);
  });
}
