import { parseArgs } from "node:util";
import { DIALECTS, ENGINES, FORMAT_FLAGS, keysOf, PROFILES, QUESTIONS, SCHEMA_FORMATS, VERDICTS } from "../choices.ts";
import type { EachOptions, Options } from "../options.ts";
import { STDIN } from "./stdin.ts";

const FORMATS = [...keysOf(FORMAT_FLAGS), "json"] as const;
const OPERANDS = { compare: ["SOURCE", "TARGET"], inspect: ["PATH"], snapshot: ["PATH"] };

export interface Invocation {
  command: keyof typeof OPERANDS;
  paths: string[];
  format: (typeof FORMATS)[number];
  policyFile: string | undefined;
  manifestFile: string | undefined;
  /** Set if a side is to be split. */
  split: Pick<EachOptions, "each" | "eachSource" | "eachTarget"> | undefined;
  options: Options;
}

/** Throws an error whose message is for the user. */
export function parseInvocation(args: string[]): Invocation | "help" | "version" {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...{ format: text, engine: text, remedy: text, bounds: flag, profile: text, policy: text, tolerance: text },
      ...{ "fail-on": text, "require-parity": flag, "allow-unavailable": flag, dialect: text, "schema-format": text },
      ...{ table: text, "partition-dirs": text, "partition-names": text, "plain-folder": flag },
      ...{ mode: text, since: text, "source-dialect": text, "source-format": text, "source-table": text },
      ...{ "target-dialect": text, "target-format": text, "target-table": text },
      ...{ endpoint: text, concurrency: text, timeout: text, retries: text },
      ...{ manifest: text, each: flag, "each-source": flag, "each-target": flag, where: text, columns: text },
      ...{ "table-version": text, "source-version": text, "target-version": text, "log-only": flag },
      help: { ...flag, short: "h" },
      version: { ...flag, short: "v" },
    },
  });
  const [word, ...paths] = positionals;
  if (values.help || word === "help") return "help";
  if (values.version) return "version";
  const command = oneOf("The command", word ?? "", keysOf(OPERANDS)) ?? "compare";
  if (paths.length !== OPERANDS[command].length)
    throw new Error(`Usage: parqcheck ${command} ${OPERANDS[command].join(" ")}`);

  if (paths.filter((path) => path === STDIN).length > 1) throw new Error("Only one side can be -, standard input.");

  const format = oneOf("--format", values.format, FORMATS) ?? "text";
  const dialect = oneOf("--dialect", values.dialect, keysOf(DIALECTS));
  const targetDialect = oneOf("--target-dialect", values["target-dialect"], keysOf(DIALECTS));
  const remedy =
    oneOf("--remedy", values.remedy, keysOf(DIALECTS)) ?? (format === "sql" ? (targetDialect ?? dialect) : undefined);
  if (format === "sql" && (!remedy || command !== "compare"))
    throw new Error("--format sql needs compare, and --dialect or --remedy.");
  const keys = (list: string | undefined): string[] =>
    list
      ?.split(",")
      .map((key) => key.trim())
      .filter(Boolean) ?? [];
  const options: Options = {
    dialect,
    remedy,
    mode: oneOf("--mode", values.mode, keysOf(QUESTIONS)),
    since: values.since,
    where: values.where,
    columns: values.columns === undefined ? undefined : keys(values.columns),
    madeAt: format === "html" ? `${new Date().toISOString().slice(0, 16).replace("T", " ")} UTC` : undefined,
    sourceDialect: oneOf("--source-dialect", values["source-dialect"], keysOf(DIALECTS)),
    targetDialect,
    sourceFormat: oneOf("--source-format", values["source-format"], keysOf(SCHEMA_FORMATS)),
    targetFormat: oneOf("--target-format", values["target-format"], keysOf(SCHEMA_FORMATS)),
    sourceTable: values["source-table"],
    targetTable: values["target-table"],
    engine: oneOf("--engine", values.engine, keysOf(ENGINES)),
    profile: oneOf("--profile", values.profile, keysOf(PROFILES)),
    failOn: oneOf("--fail-on", values["fail-on"], keysOf(VERDICTS).slice(1)),
    schemaFormat: oneOf("--schema-format", values["schema-format"], keysOf(SCHEMA_FORMATS)),
    bounds: values.bounds,
    requireParity: values["require-parity"],
    allowUnavailable: values["allow-unavailable"],
    tolerance: values.tolerance,
    table: values.table,
    tableVersion: versionOf("--table-version", values["table-version"]),
    sourceVersion: versionOf("--source-version", values["source-version"]),
    targetVersion: versionOf("--target-version", values["target-version"]),
    logOnly: values["log-only"],
    plainFolder: values["plain-folder"],
    partitioning: { directories: keys(values["partition-dirs"]), fileNames: keys(values["partition-names"]) },
    endpoint: values.endpoint,
    concurrency: numberOf("--concurrency", values.concurrency, /^[1-9]\d*$/, "a whole number from 1"),
    timeout: numberOf("--timeout", values.timeout, /^(?=.*[1-9])\d*\.?\d+$/, "a number of seconds above 0"),
    retries: numberOf("--retries", values.retries, /^\d+$/, "a whole number"),
  };
  const split = { each: values.each, eachSource: values["each-source"], eachTarget: values["each-target"] };
  const isSplit = Object.values(split).includes(true);
  if (isSplit && command === "snapshot") throw new Error("A contract is of one table, so snapshot takes no --each.");
  if (split.eachTarget && command !== "compare") throw new Error("--each-target needs compare.");
  return {
    command,
    paths,
    format,
    policyFile: values.policy,
    manifestFile: values.manifest,
    split: isSplit ? split : undefined,
    options,
  };
}

function numberOf(flag: string, value: string | undefined, form: RegExp, described: string): number | undefined {
  if (value !== undefined && !form.test(value)) throw new Error(`${flag} must be ${described}.`);
  return value === undefined ? undefined : Number(value);
}

function versionOf(flag: string, value: string | undefined): number | undefined {
  return numberOf(flag, value, /^\d{1,15}$/, "a version's number");
}

function oneOf<Choice extends string>(
  what: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((choice) => choice === value?.toLowerCase());
  if (value !== undefined && !choice) throw new Error(`${what} must be one of: ${choices.join(", ")}.`);
  return choice;
}
