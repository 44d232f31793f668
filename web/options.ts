import type { Progress } from "./core/listing.ts";
import type { HttpOptions } from "./inputs/url.ts";
import type { JudgeOptions, Policy, ReadOptions } from "./types.ts";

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

/** The options as plain data, which can cross to a worker. */
export function judgeOptions(options: ReportOptions): JudgeOptions {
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
