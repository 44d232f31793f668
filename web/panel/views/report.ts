// Everything below the verdict, in the order of a good code review.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Note, Report, Role, SideReport } from "../../types.ts";
import type { Context } from "../context.ts";
import { counted, ROLE_TITLES } from "../format.ts";
import type { Result } from "../sides.ts";
import { engines, remedies } from "./advice.ts";
import { consumersSection } from "./consumers.ts";
import { paged, section } from "./controls.ts";
import { errors } from "./errors.ts";
import { files } from "./files.ts";
import { findings } from "./findings.ts";
import { manifestSection } from "./manifest.ts";
import { parity } from "./parity.ts";
import { policy } from "./policy.ts";
import { blastRadius } from "./radius.ts";
import { scanSection } from "./scan.ts";
import "./history.ts";
import "./timeline.ts";
import "./tree.ts";

export function reportView(context: Context, result: Result): unknown {
  const { report, roles } = result;
  const summary = html`${errors(context, result)}${findings(context, report)}${blastRadius(report)}`;
  if (context.isCompact) return keyed(result.key, summary);
  const sides = roles.map((role, index): [Role, SideReport] => [role, (index > 0 && report.target) || report.source]);
  // These belong to the whole run.
  const isMember = context.checker.member !== undefined;
  const hasSchema = sides.some(([, side]) => side.fingerprint);
  const isMendable = !!report.source.fingerprint && !!report.target?.fingerprint && report.findings.length > 0;
  const reading = html`${summary}
    ${sides.map(([role, side]) => history(context, report, role, side))}
    ${sides.map(([role, side]) => timeline(context, report, role, side))}
    ${hasSchema ? html`<parqcheck-tree .context=${context} .report=${report}></parqcheck-tree>` : nothing}`;
  // These outlive a new reading of the same sides, which a field in one of them may have asked for.
  const details = html`<div class="card sections" part="details">
      ${notes(report)}
      ${report.parity ? parity(context, report.parity) : nothing}
      ${report.source.fingerprint ? engines(context, report) : nothing}
      ${isMendable ? remedies(context, report) : nothing}
      ${scanSection(context, report, sides)}
      ${report.source.rows === null || isMember ? nothing : manifestSection(context)}
      ${hasSchema ? consumersSection(context, report) : nothing}
      ${isMember ? nothing : policy(context, report)}
      ${sides.map(([role, side]) => files(context, role, side, report.target ? `Files of the ${role}` : "Files"))}
      ${hasSchema ? section("Not proved", "What footers cannot establish", () => bullets(report.unproved)) : nothing}
    </div>`;
  return html`${keyed(result.key, reading)}${keyed(result.arrangement, details)}`;
}

function history(context: Context, report: Report, role: Role, { table }: SideReport): unknown {
  if (!table) return nothing;
  const lead = report.target ? `${ROLE_TITLES[role]}: ` : "";
  return html`<parqcheck-history .context=${context} .zone=${role} .lead=${lead} .table=${table}></parqcheck-history>`;
}

function timeline(context: Context, report: Report, role: Role, side: SideReport): unknown {
  if (!side.hints && (side.files === 0 || side.offenders.count === 0)) return nothing;
  const lead = report.target ? `${ROLE_TITLES[role]}: ` : "";
  return html`<parqcheck-timeline .context=${context} .zone=${role} .lead=${lead} .side=${side}></parqcheck-timeline>`;
}

function notes({ notes, target }: Report): unknown {
  const text = ({ side, message }: Note): string => (side && target ? `${ROLE_TITLES[side]}: ${message}` : message);
  if (notes.length === 0) return nothing;
  return section("Notes", `${counted(notes.length, "note")}, with no bearing on the verdict`, () =>
    bullets(notes.map(text)),
  );
}

function bullets(lines: string[]): TemplateResult {
  return paged(lines, 25, (shown) => html`<ul class="bullets">${shown.map((line) => html`<li>${line}</li>`)}</ul>`);
}
