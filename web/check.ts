import { prepare } from "./core/compile.ts";
import type { Listing, Store } from "./core/listing.ts";
import { zipUrl } from "./core/runtime.ts";
import { Session } from "./core/session.ts";
import type { Written } from "./core/written.ts";
import {
  type EachOptions,
  judgeOptions,
  type Options,
  type ReportOptions,
  readOptions,
  refuseUnknown,
} from "./options.ts";
import type { ExportFormat, ManyReport, Report, Role } from "./types.ts";

/** Sides that have been read. Options given to a method override those that the check was opened with. */
export interface Check<Outcome = Report> {
  report(options?: ReportOptions): Promise<Outcome>;
  render(format: ExportFormat, options?: ReportOptions): Promise<string>;
  /** The side as a contract; `undefined` if it, or the policy, could not be read whole. */
  contract(side?: Role): Promise<string | undefined>;
  /** The paths of the side's files that are unreadable, stray, or blamed by a finding of coercible or worse, one a line. */
  offenders(side?: Role): Promise<string>;
}

/** As a check, with sides that are split into members. */
export type ManyCheck = Omit<Check<ManyReport>, "contract">;

export interface WritingCheck<Outcome> extends Check<Outcome> {
  /** The report as JSON or in `format`, and whether it passed. Nothing is parsed, which a long report would feel. */
  written(format?: ExportFormat): Promise<Written>;
}

/** What the command line may ask besides. */
export interface OpenSides<Outcome> extends WritingCheck<Outcome> {
  /** One of the source's files, as text. */
  text(path: string): Promise<string>;
  /** The same sides, with these over the options that they were opened with. */
  under(options: ReportOptions): WritingCheck<Outcome>;
}

const ROLES: Role[] = ["source", "target"];

/** A core whose memory has grown for more than this is let go, since wasm memory never shrinks. */
const REUSABLE_BYTES = 32 << 20;

/** The core of the last finished check. Memory that is already mapped makes the next one faster. */
let spare: Session | undefined;

export async function reportOn(listings: (Listing | Store)[], options: Options): Promise<Report> {
  const reused = spare;
  spare = undefined;
  const session = reused ?? new Session(await prepare(), zipUrl());
  const report = await (await openSides<Report>(listings, options, [], session)).report();
  for (const id of listings.keys()) await session.release(id);
  if (report.source.bytesRead + (report.target?.bytesRead ?? 0) <= REUSABLE_BYTES) spare = session;
  return report;
}

export function openListings(listings: (Listing | Store)[], options: Options): Promise<OpenSides<Report>> {
  return openSides(listings, options, []);
}

export async function openMembers(
  listings: (Listing | Store)[],
  { each, eachSource, eachTarget, ...options }: EachOptions,
): Promise<OpenSides<ManyReport>> {
  const all = each ?? !(eachSource || eachTarget);
  const split = [all || !!eachSource, all || !!eachTarget].slice(0, listings.length);
  if (!split.includes(true)) throw new TypeError("Bad option. No side that was given is to be split.");
  return openSides(listings, options, split);
}

/** An open check has a core to itself, whose memory goes when the check does. */
async function openSides<Outcome>(
  listings: (Listing | Store)[],
  options: Options,
  split: boolean[],
  given?: Session,
): Promise<OpenSides<Outcome>> {
  const { signal, onProgress } = options;
  refuseUnknown(options);
  signal?.throwIfAborted();
  const session = given ?? new Session(await prepare(), zipUrl());
  const ids = listings.map((_, id) => id);
  const merged = (overrides?: ReportOptions) => judgeOptions({ ...options, ...overrides });
  const shared = { queries: await session.queries(merged()), manifestName: options.manifestName };
  const cancelled = withRejection(signal);
  const reads = listings.map((listing, id) =>
    session.read(id, listing, { ...readOptions(options, ROLES[id]), ...shared, split: split[id] }, (progress) =>
      onProgress?.({ ...progress, side: ROLES[id] ?? "source" }),
    ),
  );
  try {
    await Promise.race([Promise.all(reads), cancelled.promise]);
  } catch (failure) {
    for (const id of ids) await session.release(id);
    throw failure;
  } finally {
    cancelled.dispose();
  }
  const under = (changed: ReportOptions): WritingCheck<Outcome> => {
    const all = (overrides?: ReportOptions) => merged({ ...changed, ...overrides });
    return {
      report: async (overrides) => JSON.parse(await session.report(ids, all(overrides))),
      render: async (format, overrides) => session.report(ids, all(overrides), format),
      written: (format) => session.outcome(ids, all(), format),
      contract: (side = "source") => session.contract(ROLES.indexOf(side), all()),
      offenders: (side = "source") => session.report(ids, all(), side === "source" ? "offenders" : "target-offenders"),
    };
  };
  return { ...under({}), under, text: (path) => session.text(0, path) };
}

/** Rejects as soon as the signal aborts, without waiting for a read that hangs. */
function withRejection(signal: AbortSignal | undefined): { promise: Promise<never>; dispose(): void } {
  const listening = new AbortController();
  const promise = new Promise<never>((_, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
  });
  return { promise, dispose: () => listening.abort() };
}
