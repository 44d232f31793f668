// A folder's story: when its schema changed, which files differ, and hints at drift in meaning.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Chart, Finding, Role, SchemaGroup, SideReport } from "../../types.ts";
import { ignore } from "../checker.ts";
import type { Context } from "../context.ts";
import { counted, grouped, nodesOf, percent } from "../format.ts";
import { chart } from "./chart.ts";
import { button, download, paged, select, table } from "./controls.ts";
import { message } from "./findings.ts";
import { icon } from "./icons.ts";
import { type Boundary, boundariesOf, type Run, runsOf, strip, swatch } from "./strip.ts";
import { define, View } from "./view.ts";

/** A menu of more columns than this would be of no use. */
const CHARTABLE_COLUMNS = 1000;

class Timeline extends View {
  static override properties = {
    side: {},
    selected: { state: true },
    changes: { state: true },
    nullRates: { state: true },
  };
  declare context: Context;
  declare side: SideReport;
  declare zone: Role;
  /** Names the side, when there are two. */
  lead = "";
  hasOffenders = false;
  selected = 0;
  changes: Finding[] | undefined;
  nullRates: Chart | undefined;
  #node: number | undefined;
  #runs: Run[] = [];
  #boundaries: Boundary[] = [];

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has("side")) return;
    this.#runs = runsOf(this.side.partitions);
    this.#boundaries = boundariesOf(this.#runs);
    this.#select(this.selected);
    if (this.#node !== undefined || !this.side.hints) return;
    const nulls = nodesOf(this.side.columns)
      .map(({ column }) => column.nulls ?? -1)
      .slice(0, CHARTABLE_COLUMNS);
    this.#chartNulls(nulls.indexOf(Math.max(...nulls)));
  }

  override render(): TemplateResult {
    const { groups, partitions, hints } = this.side;
    const save = async (): Promise<void> =>
      download("offending-files.txt", await this.context.checker.offenders(this.zone));
    const unit = this.side.partitionKeys?.length ? "partition" : "part";
    return html`<section class="card" part="timeline">
      <div class="card-head">
        <h2>${this.lead}${hints ? "Schema over time" : "Schema groups"}</h2>
        <span class="muted">${hints ? `${counted(partitions.length, unit)} · ` : ""}${counted(groups.length, "schema")}</span>
        ${this.hasOffenders ? button(html`${icon("download")}Offending files`, save, "quiet end", "Download the list of offending files") : nothing}
      </div>
      <div class="stack padded">
        ${hints ? this.#strip() : nothing}
        ${groups.length > 1 ? table("Schema groups", ["Schema", "Files", "Rows", "Differs from A", "Which files"], [...groups.entries()], (entry) => this.#group(entry)) : nothing}
        ${hints && partitions.length > 2 ? this.#charts(hints.rows, hints.columns) : nothing}
      </div>
    </section>`;
  }

  #strip(): TemplateResult {
    const { partitions } = this.side;
    const boundaries = this.#boundaries;
    const nearest = (index: number): void => {
      const distances = boundaries.map(({ at }) => Math.abs(at - index));
      this.#select(distances.reduce((best, distance, each) => (distance < (distances[best] ?? 0) ? each : best), 0));
    };
    const choice = ({ at, before, after }: Boundary, index: number) =>
      html`<button type="button" class="button" aria-pressed=${index === this.selected} @click=${() => this.#select(index)}>
        ${swatch(before)}<span class="spoken">to</span><span aria-hidden="true">→</span>${swatch(after)} at <bdi>${partitions[at]?.name}</bdi>
      </button>`;
    const change = (finding: Finding) =>
      html`<li class=${finding.grade}>${icon(finding.grade)}<span><b>${finding.title}.</b> ${message(finding)}</span></li>`;
    return html`<div>${strip(this.#runs, partitions, boundaries[this.selected], nearest)}</div>
      ${
        boundaries.length === 0
          ? html`<p>The schema never changes.</p>`
          : html`<div class="boundary">
        <h3>The schema changes ${boundaries.length === 1 ? "once" : `${grouped(boundaries.length)} times`}</h3>
        ${paged(boundaries, 6, (shown) => html`<div class="row">${shown.map(choice)}</div>`)}
        ${paged(this.changes ?? [], 10, (shown) => html`<ul class="changes">${shown.map(change)}</ul>`)}
      </div>`
      }`;
  }

  #group([index, group]: [number, SchemaGroup]): unknown[] {
    const more = group.differenceCount - group.differences.length;
    const differences =
      index === 0
        ? html`<span class="muted">the commonest</span>`
        : `${group.differences.join("; ")}${more > 0 ? `; and ${grouped(more)} more` : ""}`;
    const saveNames = (): void => {
      const names = this.side.fileDetails.filter((file) => file.group === index).map((file) => `${file.name}\n`);
      download(`schema-${group.fingerprint.slice(0, 8)}-files.txt`, names.join(""));
    };
    const others = group.files > 1 ? button(`and ${grouped(group.files - 1)} more`, saveNames, "quiet link") : nothing;
    return [
      swatch(index),
      grouped(group.files),
      grouped(group.rows),
      differences,
      html`<code>${group.firstFile}</code> ${others}`,
    ];
  }

  #charts(rows: Chart, columns: Chart): TemplateResult {
    const { partitions } = this.side;
    const leaves = nodesOf(this.side.columns)
      .slice(0, CHARTABLE_COLUMNS)
      .flatMap(({ column, path }, node): [string, string][] => (column.children ? [] : [[String(node), path]]));
    const picker = select("Null rate of", leaves, String(this.#node), (node) => this.#chartNulls(Number(node)));
    return html`<div class="charts">
      <h3>Hints <span class="muted">at drift in meaning. They are not findings, and do not touch the verdict.</span></h3>
      ${chart(html`<b>Rows</b>`, rows, partitions, grouped)}
      ${chart(html`<b>Columns in the files</b>`, columns, partitions, (count) => String(Math.round(count * 10) / 10))}
      ${this.nullRates ? chart(picker, this.nullRates, partitions, percent) : nothing}
    </div>`;
  }

  #select(index: number): void {
    this.selected = index;
    const boundary = this.#boundaries[index];
    if (!boundary) return;
    this.context.checker.compareGroups(this.zone, boundary.before, boundary.after).then((changes) => {
      if (this.selected === index) this.changes = changes;
    }, ignore);
  }

  #chartNulls(node: number): void {
    this.#node = node;
    if (node < 0) return;
    this.context.checker.nullRates(this.zone, node).then((rates) => {
      if (this.#node === node) this.nullRates = rates;
    }, ignore);
  }
}

define("parqcheck-timeline", Timeline);
