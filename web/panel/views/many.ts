// Many checks as a list, worst first. Each row opens its report.
import { html, nothing, type TemplateResult } from "lit";
import { VERDICTS } from "../../choices.ts";
import type { ManyReport, NamedCheck, Repeated, SideReport } from "../../types.ts";
import type { Context } from "../context.ts";
import { counted, grouped } from "../format.ts";
import { button, table } from "./controls.ts";
import { errorList } from "./errors.ts";
import { acceptButton, findingItem } from "./findings.ts";
import { icon } from "./icons.ts";
import { manifestSection } from "./manifest.ts";
import { policy } from "./policy.ts";

const WORST_FIRST = [null, ...Object.keys(VERDICTS).reverse()];

export function manyView(context: Context, many: ManyReport): TemplateResult {
  const rank = ({ report }: NamedCheck): number => 2 * WORST_FIRST.indexOf(report.verdict) + Number(report.gate.passed);
  const checks = many.checks.toSorted((one, other) => rank(one) - rank(other));
  const ofChecks = new Set(many.checks.flatMap(({ report }) => report.errors.map(({ message }) => message)));
  const unpaired = many.findings.map((finding) =>
    findingItem(finding, false, acceptButton(context, many, finding.acceptance, !!finding.waiver)),
  );
  return html`${errorList(many.errors.filter(({ message }) => !ofChecks.has(message)))}
    ${unpaired.length > 0 ? html`<section class="card" part="findings"><h2 class="card-head">Tables without a partner</h2><ul class="findings">${unpaired}</ul></section>` : nothing}
    <section class="card" part="checks">
      <div class="card-head"><h2>${counted(checks.length, "check")}</h2><span class="muted">worst first</span></div>
      <div class="padded">${table("Checks", ["Name", "Verdict", "Rows", "Parity", "Layout"], checks, (check) => cells(context, check), { kind: "stacked", step: 50 })}</div>
    </section>
    ${many.repeated.length > 0 ? repeated(context, many) : nothing}
    <div class="card sections" part="details">${policy(context, { ...many, profile: many.policy.profile ?? "default" })}${manifestSection(context)}</div>`;
}

export function backToList({ checker }: Context): unknown {
  if (!checker.many || checker.member === undefined) return nothing;
  return html`<div class="row">${button(`← All ${counted(checker.many.checks.length, "check")}`, () => checker.open(undefined))}<h2><bdi>${checker.member}</bdi></h2></div>`;
}

function cells({ checker }: Context, { name, report }: NamedCheck): unknown[] {
  const { verdict, source, target, parity, reason, caveats } = report;
  const both = (of: (side: SideReport) => string | undefined): string =>
    [...new Set([source, target].flatMap((side) => (side && of(side)) ?? []))].join(" → ");
  const tone = verdict ?? "error";
  const said = [...(verdict === "exact_match" ? [] : [reason]), ...caveats];
  return [
    button(html`<bdi>${name}</bdi>`, () => checker.open(name), "quiet link", `Open ${name}`),
    html`<span class="outcome ${tone}">${icon(tone)}${verdict ? VERDICTS[verdict] : "Could not check"}</span>${said.map((text) => html`<p class="muted">${text}</p>`)}`,
    both(({ rows }) => (rows === null ? undefined : counted(rows, "row"))),
    parity
      ? html`<span class="outcome ${parity.status}"><span class="when-stacked">parity</span> ${parity.status}</span>`
      : "",
    both(({ partitionKeys }) => (partitionKeys ? partitionKeys.join("/") || "no partitions" : undefined)),
  ];
}

function repeated(context: Context, many: ManyReport): TemplateResult {
  const item = ({
    grade,
    title,
    checks,
    columns,
    accepted,
    acceptance,
  }: Repeated) => html`<li class="finding ${grade}" part="finding">
    <div class="finding-head">${icon(grade)}<h3><bdi>${title}</bdi></h3>${accepted ? html`<span class="tag">Accepted</span>` : nothing}</div>
    <div class="finding-foot">
      <p class="grow muted">${counted(columns, "column")}, in ${grouped(checks)} of ${counted(many.checks.length, "check")}</p>
      ${acceptButton(context, many, acceptance, accepted, "Accept in all")}
    </div>
  </li>`;
  // By title, so that an accepted one stays under the pointer.
  const changes = many.repeated.toSorted(
    (one, other) => other.columns - one.columns || one.title.localeCompare(other.title),
  );
  return html`<section class="card" part="repeated"><h2 class="card-head">Changes that repeat</h2><ul class="findings">${changes.map(item)}</ul></section>`;
}
