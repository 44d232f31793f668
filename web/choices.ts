// The values that each option takes, with their names for people. The types make each list complete.
import type { Dialect, Engine, Profile, SchemaFormat, Verdict } from "./types.ts";

export const PROFILES: Record<Profile, string> = { lenient: "Lenient", default: "Default", strict: "Strict" };

export const VERDICTS: Record<Verdict, string> = {
  exact_match: "Exact match",
  tolerable_drift: "Tolerable drift",
  coercible_mismatch: "Coercible mismatch",
  irreconcilable_drift: "Irreconcilable drift",
};

export const DIALECTS: Record<Dialect, string> = {
  spark: "Spark",
  hive: "Hive",
  trino: "Trino",
  bigquery: "BigQuery",
  snowflake: "Snowflake",
  duckdb: "DuckDB",
  postgres: "PostgreSQL",
};

export const ENGINES: Record<Engine, string> = {
  spark: "Spark",
  duckdb: "DuckDB",
  pyarrow: "pyarrow",
  bigquery: "BigQuery",
  iceberg: "Iceberg",
  delta: "Delta Lake",
};

export const SCHEMA_FORMATS: Record<SchemaFormat, string> = {
  contract: "Contract",
  sql: "SQL",
  spark: "Spark schema",
  bigquery: "BigQuery schema",
  avro: "Avro",
  protobuf: "Protobuf",
  json_schema: "JSON Schema",
  json_sample: "JSON sample",
};

export function keysOf<Key extends string>(choices: Record<Key, unknown>): Key[] {
  return Object.keys(choices) as Key[];
}
