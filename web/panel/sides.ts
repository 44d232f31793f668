// What a panel holds of each side, and of the report on them.
import type { Listing, Progress } from "../core/listing.ts";
import type { Reading } from "../core/slots.ts";
import type { ManyReport, Report, ReportError, Role } from "../types.ts";
import type { Origin } from "./origin.ts";

export const ROLES: readonly Role[] = ["source", "target"];

/** Lists a side, which for a large dropped folder takes a while. */
export type Lister = (signal: AbortSignal, onFound: (count: number) => void) => Listing | Promise<Listing>;

export interface Slot {
  readonly id: number;
  readonly origin: Origin;
  readonly cancel: AbortController;
  /** What the user chose for this side, over the host's options. */
  readonly options: Reading;
  listing?: Listing;
  /** What the side proved to be once read: a zip is a folder. */
  given?: Listing["given"];
  /** Files found so far, while listing. */
  found: number;
  progress?: Progress;
  isRead: boolean;
}

export interface Result {
  report: Report;
  /** Which zone each of the report's sides came from. One side alone is the report's source, wherever it lies. */
  roles: Role[];
  /** The same for every report on one reading of the sides. */
  key: string;
  /** The same until a side is replaced, cleared or swapped. */
  arrangement: number;
}

/** The zone of the side whose own policy applies when none is given. */
export function declaringRole({ source, target }: Report, roles: Role[]): Role | undefined {
  return target?.declared ? roles[1] : source.declared ? roles[0] : undefined;
}

/** The zones of the sides that proved to hold several tables. */
export function rolesToSplit(outcome: Report | ManyReport, roles: Role[]): Role[] {
  // Beside a side that is split, a text's tables are meant to be paired with its members.
  const asksForSplit = ({ code }: ReportError): boolean =>
    code === "several_tables" || (code === "table_needed" && "checks" in outcome);
  return roles.filter((_, index) => outcome.errors.some((error) => error.side === ROLES[index] && asksForSplit(error)));
}
