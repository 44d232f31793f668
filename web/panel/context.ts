import type { ReportOptions } from "../options.ts";
import type { Role } from "../types.ts";
import type { Checker } from "./checker.ts";

export type Dialog = { kind: "paste" | "contracts" | "save"; role: Role };

/** What the views may see of the panel, and do to it. */
export interface Context {
  checker: Checker;
  /** The user's choices over the host's. */
  options: ReportOptions;
  isCompact: boolean;
  keepsContracts: boolean;
  isLocked(what: Role | "policy"): boolean;
  /** Changes the user's choices, and judges again. */
  choose(options: ReportOptions): void;
  show(dialog: Dialog | undefined): void;
}
