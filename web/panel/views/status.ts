// The verdict, all that qualifies it, and the controls that act on the whole report.
import { html, nothing, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { PROFILES, VERDICTS } from "../../choices.ts";
import type { Report } from "../../types.ts";
import type { Context } from "../context.ts";
import { byteSize, counted } from "../format.ts";
import { ROLES } from "../sides.ts";
import { button, segments } from "./controls.ts";
import { exportButtons } from "./exports.ts";
import { type IconName, icon } from "./icons.ts";
import { inForce } from "./in-force.ts";
import { manifestOffer } from "./manifest.ts";
import { differingRows, parityWarning } from "./parity.ts";
import { question } from "./question.ts";

export function status(context: Context): TemplateResult {
  const { checker } = context;
  const { result, failure, isBusy, slots } = checker;
  const reading = ROLES.filter((role) => slots[role]?.isRead === false);
  // While a side is read anew, its last report stays on the page, but its verdict does not.
  const report = reading.length > 0 ? undefined : result?.report;
  const shown = result?.report ?? context.checker.many;
  const outcome = reading.length > 0 ? undefined : shown;
  const all = result ? [result.report] : (context.checker.many?.checks.map(({ report }) => report) ?? []);
  const verdict = failure ? "error" : outcome && (outcome.verdict ?? "error");
  // One file matches only itself, which would be a hollow thing to announce.
  const isAlone = report?.verdict === "exact_match" && !report.target && report.source.files === 1;
  const warnings = report ? warningsOf(report) : outcome ? warningsOfMany(all) : [];
  // Green says that all is well.
  const tone = isAlone || (verdict === "exact_match" && warnings.length > 0) ? "" : (verdict ?? "");
  const warning = (text: string) =>
    html`<p class="caveat" part="caveat">${icon("coercible_mismatch")}<span>${text}</span></p>`;
  const banner = (shape: IconName | undefined, title: string, reason: string) =>
    html`${shape ? icon(shape) : html`<span class="spinner"></span>`}<div><h2>${title}</h2><p>${reason}</p>${warnings.map(warning)}</div>`;
  let content: unknown = nothing;
  if (failure) content = banner("error", "Could not check", failure);
  else if (isAlone) content = banner("file", "Schema", report.reason);
  else if (outcome)
    content = banner(
      outcome.verdict ?? "error",
      outcome.verdict ? VERDICTS[outcome.verdict] : "Could not check",
      outcome.reason,
    );
  else if (isBusy) content = banner(undefined, "Checking", "Reading footers on this computer.");
  return html`<div class=${verdict || isBusy ? `verdict card ${tone}` : "idle"} part="verdict">
    ${question(context, all.find(({ target }) => target)?.mode)}
    <div class="banner" tabindex="-1">
      <div role="status" data-verdict=${(!isBusy && verdict) || nothing}>${content}</div>
      ${reading.some((role) => !context.isLocked(role)) ? button("Cancel", () => context.checker.cancel()) : nothing}
    </div>
    ${result?.report.parity && !context.isCompact ? differingRows(result.report.parity) : nothing}
    ${outcome ? manifestOffer(context, "checks" in outcome ? outcome.manifests : checker.many ? [] : outcome.source.manifests) : nothing}
    ${cache(shown && !context.isCompact ? toolbar(context, all) : nothing)}
    ${shown ? inForce(context, result?.report) : nothing}
  </div>`;
}

function warningsOf(report: Report): string[] {
  return [...report.caveats, ...parityWarning(report)];
}

function warningsOfMany(reports: Report[]): string[] {
  const differing = reports.filter(({ parity }) => parity?.status === "differs").length;
  const qualified = reports.filter(({ caveats }) => caveats.length > 0).length;
  return [
    ...(differing > 0 ? [`Parity differs in ${counted(differing, "check")}.`] : []),
    ...(qualified > 0 ? [`The list has a warning on ${counted(qualified, "check")}.`] : []),
  ];
}

/** Made once and reused: Chromium never frees a discarded one, nor the report that it holds. */
function toolbar(context: Context, reports: Report[]): TemplateResult {
  // A side that all checks share was read once.
  const sides = new Map(
    reports.flatMap(
      ({ source, target }) =>
        [
          [`s${source.name}`, source],
          [`t${target?.name}`, target],
        ] as const,
    ),
  );
  const sum = (field: "bytes" | "bytesRead"): number =>
    [...sides.values()].reduce((total, side) => total + (side?.[field] ?? 0), 0);
  const current = context.options.profile ?? reports[0]?.profile;
  return html`<div class="toolbar">
    <p class="muted">${icon("lock")}Read ${byteSize(sum("bytesRead"))} of ${byteSize(sum("bytes"))}; nothing left this computer</p>
    ${context.isLocked("policy") ? nothing : segments("Profile", PROFILES, current, (profile) => context.choices.set("profile", profile))}
    ${exportButtons(context)}
  </div>`;
}
