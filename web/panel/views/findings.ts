// Errors and findings, worst first.
import { html, nothing, type TemplateResult } from "lit";
import { DIALECTS, SCHEMA_FORMATS, VERDICTS } from "../../choices.ts";
import type { Dialect, ErrorCode, Finding, ReadOptions, Report, ReportError, Verdict } from "../../types.ts";
import type { Result } from "../checker.ts";
import type { Context } from "../context.ts";
import { grouped, ROLE_TITLES } from "../format.ts";
import { button, paged, select } from "./controls.ts";
import { icon } from "./icons.ts";

/** Errors after which another reading of the same text may succeed. */
const MISREADINGS: ErrorCode[] = ["syntax", "unknown_type"];

export function errors(context: Context, { report, roles }: Result): unknown {
  if (report.errors.length === 0) return nothing;
  const item = (error: ReportError): TemplateResult => {
    const role = error.side && roles[error.side === "source" ? 0 : 1];
    const offers =
      role && !context.isLocked(role)
        ? ways(error, context.checker.slots[role]?.options, (options) => context.checker.reread(role, options))
        : nothing;
    return html`<li class="finding error" part="error" data-code=${error.code}>
      <div class="finding-head">
        ${icon("error")}<h3><bdi>${error.file}</bdi></h3>
        ${role && roles.length > 1 ? html`<span class="tag">${ROLE_TITLES[role]}</span>` : nothing}
        <code class="muted id">${error.code}</code>
      </div>
      <p>${error.message}</p>
      <div class="row">${offers}</div>
    </li>`;
  };
  return html`<section class="card" part="errors">
    <h2 class="card-head">Errors <span class="count">${grouped(report.errors.length)}</span></h2>
    ${paged(report.errors, 10, (shown) => html`<ul class="findings">${shown.map(item)}</ul>`)}
  </section>`;
}

/** What the user can do about an error, right here. */
function ways(
  { code, choices = [] }: ReportError,
  chosen: ReadOptions | undefined,
  reread: (options: ReadOptions) => void,
): unknown {
  if (code === "table_format") return button("Check as a plain folder", () => reread({ plainFolder: true }), "primary");
  if (code === "dialect_needed")
    return (choices as Dialect[]).map((dialect) => button(DIALECTS[dialect], () => reread({ dialect })));
  if (code === "table_needed")
    return select(
      "Table",
      choices.map((name): [string, string] => [name, name]),
      undefined,
      (table) => reread({ table }),
    );
  if (!MISREADINGS.includes(code) && !chosen?.schemaFormat) return nothing;
  return html`${select("Read as", SCHEMA_FORMATS, chosen?.schemaFormat, (schemaFormat) => reread({ schemaFormat }))}
  ${select("SQL dialect", DIALECTS, chosen?.dialect, (dialect) => reread({ dialect, schemaFormat: "sql" }))}`;
}

export function findings(context: Context, report: Report): unknown {
  if (report.findings.length === 0) return nothing;
  const tally = new Map<Verdict, number>();
  for (const { grade } of report.findings) tally.set(grade, (tally.get(grade) ?? 0) + 1);
  const count = ([grade, number]: [Verdict, number]) =>
    html`<span class="tag ${grade}">${icon(grade)}${grouped(number)} ${adjective(grade).toLowerCase()}</span>`;
  const item = (finding: Finding) =>
    findingItem(finding, !!report.target, context.isLocked("policy") ? nothing : acceptance(context, report, finding));
  return html`<section class="card" part="findings">
    <div class="card-head"><h2>Findings</h2>${[...tally].map(count)}</div>
    ${paged(report.findings, context.isCompact ? 3 : 8, (shown) => html`<ul class="findings">${shown.map(item)}</ul>`)}
  </section>`;
}

function findingItem(finding: Finding, namesSide: boolean, action: unknown = nothing): TemplateResult {
  const { grade, side, files, fileCount, waiver } = finding;
  const others = fileCount > 2 ? ` and ${grouped(fileCount - 2)} more` : "";
  return html`<li class="finding ${grade}" part="finding" data-rule=${finding.rule}>
    <div class="finding-head">
      ${icon(grade)}<h3>${finding.title}</h3>
      <span class="tag ${grade}">${waiver ? (waiver === "ignored" ? "Ignored" : "Accepted") : adjective(grade)}</span>
      ${side && namesSide ? html`<span class="tag">Within the ${side}</span>` : nothing}
      <span class="muted">${finding.breaksConsumers ? "Breaks consumers" : "Consumers keep working"}</span>
      <code class="muted id">${finding.rule}</code>
    </div>
    <p class="message">${message(finding)}</p>
    <div class="finding-foot">
      <dl>
        <dt>Why</dt><dd>${finding.why}</dd>
        <dt>Fix</dt><dd>${finding.remedy}</dd>
        ${side ? html`<dt>Files</dt><dd><code>${files.slice(0, 2).join(", ")}</code>${others}</dd>` : nothing}
      </dl>
      ${action}
    </div>
  </li>`;
}

function adjective(grade: Verdict): string {
  return VERDICTS[grade].split(" ")[0] ?? "";
}

/** The message, with the column that it opens with set as code. */
export function message({ message, column }: Finding): unknown {
  return column && message.startsWith(`${column} `)
    ? html`<code><bdi>${column}</bdi></code>${message.slice(column.length)}`
    : message;
}

function acceptance(context: Context, { policy }: Report, finding: Finding): unknown {
  const accepted = policy.accept ?? [];
  const same = (entry: object): boolean => JSON.stringify(entry) === JSON.stringify(finding.acceptance);
  if (finding.waiver && !accepted.some(same)) return nothing;
  const toggle = (): void => {
    const accept = finding.waiver ? accepted.filter((entry) => !same(entry)) : [...accepted, finding.acceptance];
    context.choose({ policy: { ...policy, accept: accept.length > 0 ? accept : undefined } });
  };
  return button(finding.waiver ? "Undo" : "Accept this change", toggle);
}
