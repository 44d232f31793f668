// A report crosses from the worker in parts. Whole, one on 100,000 files would be in memory four times over.
import type { JudgeOptions, ManyReport, Report } from "../types.ts";
import type { Connection } from "./client.ts";

/** Of a side's files or partitions. */
const AT_ONCE = 2000;

export async function fetchReport(
  ask: Connection["query"],
  ids: number[],
  options: JudgeOptions,
): Promise<Report | ManyReport> {
  const report: Report | ManyReport = JSON.parse(await ask("report", ids, options, undefined, undefined, AT_ONCE));
  if ("checks" in report) return report;
  for (const [index, id] of ids.entries()) {
    for (const list of ["fileDetails", "partitions"] as const) {
      const rows: unknown[] = (index === 0 ? report.source : report.target)?.[list] ?? [];
      for (let from = AT_ONCE; rows.length === from; from += AT_ONCE)
        rows.push(...JSON.parse(await ask("more", id, list, from, AT_ONCE)));
    }
  }
  return report;
}
