// A folder's story: what happened when, and which files differ. Without a time axis, nothing is earlier or later.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Finding, Role, SideReport, TimeAxis, TimelineEntry } from "../../types.ts";
import type { Context } from "../context.ts";
import { counted, grouped, nodesOf, percent } from "../format.ts";
import { ignore } from "../waiting.ts";
import { aroundMean, chart, type Plot } from "./chart.ts";
import { button, paged, select } from "./controls.ts";
import { message } from "./findings.ts";
import { groupTable, offendersButton, saveNames } from "./groups.ts";
import { icon } from "./icons.ts";
import { type Line, lineOf, strip } from "./strip.ts";
import { define, View } from "./view.ts";

/** A menu of more columns than this would be of no use. */
const CHARTABLE_COLUMNS = 1000;
const KINDS: Record<TimelineEntry["kind"], string> = { schema: "Schema", nulls: "Nulls", rows: "Rows", gap: "Gap" };
const LEGEND: Plot["legend"] = ["level", "Left the level"];

class Timeline extends View {
  static override properties = {
    side: {},
    period: { state: true },
    changes: { state: true },
    nullRates: { state: true },
  };
  declare context: Context;
  declare side: SideReport;
  declare zone: Role;
  /** Names the side, when there are two. */
  lead = "";
  /** The one that is chosen, by its position on the axis. */
  period: number | undefined;
  changes: Finding[] = [];
  nullRates: Plot | undefined;
  #node: number | undefined;
  #line: Line = { steps: [], length: 0 };

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has("side")) return;
    const { axis, timeline, hints, columns } = this.side;
    this.#line = lineOf(this.side);
    this.#choose(this.period ?? axis?.boundaries[0]?.period);
    if (this.#node !== undefined || !hints) return;
    const nulls = nodesOf(columns)
      .slice(0, CHARTABLE_COLUMNS)
      .map(({ column }) => column.nulls ?? -1);
    this.#chartNulls(timeline.findLast(({ kind }) => kind === "nulls")?.node ?? nulls.indexOf(Math.max(...nulls)));
  }

  override render(): TemplateResult {
    const { groups, partitions, partitionKeys, hints, axis } = this.side;
    const unit = partitionKeys?.length ? "partition" : "part";
    return html`<section class="card" part="timeline">
      <div class="card-head">
        <h2>${this.lead}${hints ? (axis ? "Over time" : `Schema by ${unit}`) : "Schema groups"}</h2>
        <span class="muted">${hints ? `${counted(partitions.length, unit)} · ` : ""}${counted(groups.length, "schema")}</span>
        ${offendersButton(this.context, this.zone, this.side)}
      </div>
      <div class="stack padded">
        ${hints && axis ? this.#history(axis) : nothing}
        ${hints && !axis ? html`<div>${strip(this.#line, undefined, undefined, ignore)}</div><p class="muted">The paths spell no date, so these are in the order of their names.</p>` : nothing}
        ${groupTable(this.side)}
        ${this.#line.steps.length > 2 ? this.#charts() : nothing}
      </div>
    </section>`;
  }

  #history({ periods }: TimeAxis): TemplateResult {
    const since = this.context.checker.result?.report.since;
    const judgedFrom = since ? periods.filter(({ name }) => name < since).length : undefined;
    const entry = (each: TimelineEntry) => {
      const choose = (): void => {
        this.#choose(each.period);
        if (each.kind === "nulls") this.#chartNulls(each.node ?? -1);
        const figure = { rows: 0, nulls: 1, schema: undefined, gap: undefined }[each.kind];
        this.querySelectorAll("figure")[figure ?? -1]?.scrollIntoView({ block: "nearest" });
      };
      return html`<li><button type="button" class=${each.ongoing ? "ongoing" : ""} aria-pressed=${each.period !== undefined && each.period === this.period} @click=${choose}>
        <time>${each.at}</time><span class="tag">${KINDS[each.kind]}</span><bdi>${each.message}</bdi>
      </button></li>`;
    };
    // A table's versions have a card of their own.
    const dated = this.side.timeline.filter(({ period }) => !this.side.table || period !== undefined);
    // What still holds is the news, and the newest of that most of all.
    const entries = dated.toReversed().sort((one, other) => Number(other.ongoing) - Number(one.ongoing));
    return html`<div>${strip(this.#line, this.period, judgedFrom, (period) => this.#choose(period))}</div>
      ${entries.length > 0 ? paged(entries, 8, (shown) => html`<ul class="log">${shown.map(entry)}</ul>`) : html`<p>${this.side.table ? "No gap" : "No change of schema, gap"} or shift was found. Gaps and shifts show only against a regular history.</p>`}
      ${this.#chosen(periods.map(({ name }) => name))}`;
  }

  #chosen(dates: string[]): TemplateResult {
    const { period, context } = this;
    const date = dates[period ?? -1];
    const saveLater = (): void =>
      saveNames(`files-from-${date}.txt`, this.side, (file) => (file.period ?? -1) >= (period ?? 0));
    const canJudge = date && !context.isLocked("policy") && context.checker.result?.roles[0] === this.zone;
    const change = (finding: Finding) =>
      html`<li class=${finding.grade}>${icon(finding.grade)}<span><b>${finding.title}.</b> ${message(finding)}</span></li>`;
    const options = dates.map((name, index): [string, string] => [String(index), name]).slice(-CHARTABLE_COLUMNS);
    return html`<div class="boundary">
      <div class="row">
        ${select("Point in time", options, String(period), (index) => this.#choose(Number(index)))}
        ${canJudge ? button("Judge from here on", () => context.choices.set("since", date)) : nothing}
        ${date ? button(html`${icon("download")}Files from here on`, saveLater, "quiet") : nothing}
      </div>
      ${this.changes.length > 0 ? paged(this.changes, 10, (shown) => html`<ul class="changes">${shown.map(change)}</ul>`) : nothing}
    </div>`;
  }

  #charts(): unknown {
    const { axis, hints, columns } = this.side;
    if (!hints) return nothing;
    const leaves = nodesOf(columns).flatMap(({ column, path }, node): [string, string][] =>
      !column.children && (node < CHARTABLE_COLUMNS || node === this.#node) ? [[String(node), path]] : [],
    );
    const picker = select("Null rate of", leaves, String(this.#node), (node) => this.#chartNulls(Number(node)));
    const rows = axis ? { ...axis.rows, marks: this.#marks("rows"), legend: LEGEND } : aroundMean(hints.rows);
    const remark = axis
      ? "They touch the verdict only when you judge from a date on."
      : "They do not touch the verdict.";
    return html`<div class="charts">
      <h3>Hints <span class="muted">at drift in meaning. ${remark}</span></h3>
      ${chart(html`<b>Rows</b>`, rows, this.#line, grouped)}
      ${this.nullRates ? chart(picker, this.nullRates, this.#line, percent) : nothing}
      ${axis ? nothing : chart(html`<b>Columns in the files</b>`, aroundMean(hints.columns), this.#line, grouped)}
    </div>`;
  }

  #marks(kind: TimelineEntry["kind"], node?: number): number[] {
    return this.side.timeline.flatMap((entry) =>
      entry.kind === kind && entry.node === node ? (entry.period ?? []) : [],
    );
  }

  #choose(period: number | undefined): void {
    if (period !== this.period) this.changes = [];
    this.period = period;
    const boundary = this.side.axis?.boundaries.find((each) => each.period === period);
    if (!boundary) return;
    this.context.checker
      .about(this.zone)
      .compareGroups(boundary.before, boundary.after)
      .then((changes) => {
        if (this.period === period) this.changes = changes;
      }, ignore);
  }

  #chartNulls(node: number): void {
    this.#node = node;
    if (node < 0) return;
    const { checker } = this.context;
    const plot = this.side.axis
      ? checker
          .about(this.zone)
          .nullSeries(node)
          .then((series) => ({ ...series, marks: this.#marks("nulls", node), legend: LEGEND }))
      : checker.about(this.zone).nullRates(node).then(aroundMean);
    plot.then((rates) => {
      if (this.#node === node) this.nullRates = rates;
    }, ignore);
  }
}

define("parqcheck-timeline", Timeline);
