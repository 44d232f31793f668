import type { Progress } from "./core/listing.ts";
import type { HttpOptions } from "./inputs/url.ts";
import type { JudgeOptions, Partitioning, Policy, ReadOptions } from "./types.ts";

/** Options that need no new read. */
export interface ReportOptions extends Omit<JudgeOptions, "policy" | "tolerance"> {
  /** A policy, or its JSON text. Default: that of the target's contract or, if the target is Parquet, the source's. */
  policy?: Policy | string;
  /** How far counts may be apart and still be equal: `10`, or `"0.5%"` of the source's. */
  tolerance?: number | string;
}

export interface Options extends ReadOptions, ReportOptions, HttpOptions {
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress & { side: "source" | "target" }) => void;
}

const NAMES: Record<keyof Options, 0> = {
  ...{ policy: 0, policyName: 0, policyFailure: 0, profile: 0, bounds: 0, engine: 0, remedy: 0 },
  ...{ failOn: 0, requireParity: 0, allowUnavailable: 0, tolerance: 0 },
  ...{ dialect: 0, schemaFormat: 0, table: 0, plainFolder: 0, partitioning: 0 },
  ...{ fetch: 0, headers: 0, credentials: 0, concurrency: 0, signal: 0, onProgress: 0 },
};
const PARTITIONING_NAMES: Record<keyof Partitioning, 0> = { directories: 0, fileNames: 0 };

/** A misspelt `failOn` must not let a check pass. */
export function refuseUnknown(options: Options): void {
  for (const [given, names] of [
    [options, NAMES],
    [options.partitioning ?? {}, PARTITIONING_NAMES],
  ] as const) {
    const unknown = Object.keys(given).find((name) => !Object.hasOwn(names, name));
    if (unknown !== undefined)
      throw new TypeError(`Bad option. "${unknown}" is not one of: ${Object.keys(names).join(", ")}.`);
  }
}

/** The options as plain data, which can cross to a worker. */
export function judgeOptions(options: Options): JudgeOptions {
  refuseUnknown(options);
  const { policy, policyName, policyFailure, tolerance, profile, failOn, requireParity, allowUnavailable } = options;
  const { bounds, engine, remedy } = options;
  return {
    ...{ profile, policyName, policyFailure, failOn, requireParity, allowUnavailable, bounds, engine, remedy },
    policy: typeof policy === "object" && policy !== null ? JSON.stringify(policy) : policy,
    tolerance: tolerance?.toString(),
  };
}

export function readOptions({ dialect, schemaFormat, table, plainFolder, partitioning }: ReadOptions): ReadOptions {
  return { dialect, schemaFormat, table, plainFolder, partitioning };
}
