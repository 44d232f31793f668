import type { Reading } from "../core/slots.ts";
import type { Dropped } from "../inputs/drop.ts";
import type { ReportOptions } from "../options.ts";
import type { Role } from "../types.ts";
import type { Checker } from "./checker.ts";
import type { Origin } from "./origin.ts";
import type { Lister } from "./sides.ts";
import type { UserChoices } from "./user-choices.ts";

export type Dialog = { kind: "paste" | "contracts" | "save"; role: Role };

/** What the views may see of the panel, and do to it. */
export interface Context {
  checker: Checker;
  choices: UserChoices;
  /** What the host has set. */
  hostOptions: ReportOptions;
  /** The user's choices over the host's. */
  options: ReportOptions;
  isCompact: boolean;
  keepsContracts: boolean;
  isLocked(what: Role | "policy"): boolean;
  /** Fills a side for the user, and brings the verdict into view when it comes. */
  fill(role: Role, lister: Lister, origin?: Origin, options?: Reading): void;
  /** Fills a zone with what was dropped or picked there. Two things fill both, if the other is empty. */
  receive(role: Role, items: Dropped[]): void;
  show(dialog: Dialog | undefined): void;
}
