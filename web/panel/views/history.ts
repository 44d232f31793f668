// A table's story: what each version changed, and what lies between any two.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Finding, Role, TableSummary, TableVersion, VersionChange } from "../../types.ts";
import type { Context } from "../context.ts";
import { counted, grouped } from "../format.ts";
import { ROLES } from "../sides.ts";
import { ignore } from "../waiting.ts";
import { button, checkbox, paged, select, table } from "./controls.ts";
import { message } from "./findings.ts";
import { icon } from "./icons.ts";
import { type Line, strip } from "./strip.ts";
import { define, View } from "./view.ts";

const FORMATS: Record<TableSummary["format"], string> = { delta: "Delta Lake", iceberg: "Iceberg" };
/** A menu has the newest so many versions, and those on each side of a change. The strip has all. */
const LISTED_VERSIONS = 500;

class History extends View {
  static override properties = { table: {}, pair: { state: true }, changes: { state: true } };
  declare context: Context;
  declare table: TableSummary;
  declare zone: Role;
  /** Names the side, when there are two. */
  lead = "";
  /** The versions that are compared, by their positions. */
  pair: [number, number] | undefined;
  changes: Finding[] | undefined;
  #line: Line = { steps: [], length: 0 };

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has("table")) return;
    const { versions } = this.table;
    this.#line = lineOf(versions);
    const newest = versions.findLastIndex(({ changeCount }) => changeCount > 0);
    this.#compare(this.pair ?? around(newest < 0 ? versions.length - 1 : newest));
  }

  override render(): TemplateResult {
    const { format, version, liveRows, versions } = this.table;
    const facts = [`${FORMATS[format]} at version ${version}`, liveRows !== null && counted(liveRows, "live row")];
    const changed = versions.filter(({ changeCount }) => changeCount > 0).reverse();
    return html`<section class="card" part="history">
      <div class="card-head">
        <h2>${this.lead}History</h2>
        <span class="muted">${facts.filter(Boolean).join(" · ")}</span>
      </div>
      <div class="stack padded">
        ${versions.length > 1 ? html`<div>${strip(this.#line, this.pair?.[1], undefined, (at) => this.#compare(around(at)))}</div>` : nothing}
        ${changed.length > 0 ? table("Versions that change the table", ["Version", "Time (UTC)", "Operation", "Changes"], changed, cells, { kind: "stacked", step: 8 }) : html`<p>No change of schema or layout since version ${versions[0]?.version ?? version}.</p>`}
        ${versions.length > 1 && this.pair ? this.#comparison(this.pair) : nothing}
        ${this.#reading()}
      </div>
    </section>`;
  }

  #comparison([from, to]: [number, number]): TemplateResult {
    const { versions } = this.table;
    const isListed = (at: number): boolean =>
      at >= versions.length - LISTED_VERSIONS ||
      [0, from, to].includes(at) ||
      versions.slice(at, at + 2).some(({ changeCount }) => changeCount > 0);
    const options = versions.flatMap((each, at): [string, string][] =>
      isListed(at)
        ? [
            [
              String(at),
              [each.version, each.time?.slice(0, 10), each.operation].filter((part) => part != null).join(" · "),
            ],
          ]
        : [],
    );
    const change = (finding: Finding) =>
      html`<li class=${finding.grade}>${icon(finding.grade)}<span><b>${finding.title}.</b> ${message(finding)}</span></li>`;
    return html`<div class="boundary">
      <div class="row">
        ${select("From version", options, String(from), (at) => this.#compare([Number(at), to]))}
        ${select("To version", options, String(to), (at) => this.#compare([from, Number(at)]))}
        ${this.#actions([from, to].map((at) => versions[at]?.version))}
      </div>
      ${this.changes?.length === 0 ? html`<p>Their schemas and layouts are the same.</p>` : nothing}
      ${this.changes?.length ? paged(this.changes, 10, (shown) => html`<ul class="changes">${shown.map(change)}</ul>`) : nothing}
    </div>`;
  }

  /** These read the table again, for its files at those versions. */
  #actions([from, to]: (number | undefined)[]): unknown {
    const { checker, isLocked, fill } = this.context;
    const slot = checker.slots[this.zone];
    const listing = slot?.listing;
    if (!slot || !listing || listing.given === "file" || !this.#mayReread()) return nothing;
    const inFull = (): void => {
      fill("source", () => listing, {}, { ...slot.options, tableVersion: from });
      fill("target", () => listing, {}, { ...slot.options, tableVersion: to });
    };
    const isAlone = checker.result?.roles.length === 1 && !ROLES.some(isLocked);
    return html`${isAlone && from !== to ? button("Compare in full", inFull) : nothing}
      ${to === this.table.version ? nothing : button(`Read version ${to}`, () => checker.reread(this.zone, { tableVersion: to }), "quiet")}`;
  }

  #reading(): unknown {
    const { checker } = this.context;
    const { tableVersion, logOnly } = checker.slots[this.zone]?.options ?? {};
    if (!this.#mayReread() || checker.slots[this.zone]?.listing?.given === "file") return nothing;
    return html`<div class="row">
      ${checkbox("Read only the log", logOnly ?? !this.table.audited, (logOnly) => checker.reread(this.zone, { logOnly }))}
      ${tableVersion === undefined ? nothing : button("Read the current version", () => checker.reread(this.zone, { tableVersion: undefined }), "quiet")}
    </div>`;
  }

  /** A new reading would be of the whole side, and not of one member. */
  #mayReread(): boolean {
    return !this.context.isLocked(this.zone) && !this.context.checker.slots[this.zone]?.options.split;
  }

  #compare(pair: [number, number]): void {
    const [before, after] = pair.map((at) => this.table.versions[at]?.version);
    this.pair = pair;
    this.changes = undefined;
    if (before === undefined || after === undefined) return;
    this.context.checker
      .about(this.zone)
      .compareVersions(before, after)
      .then((changes) => {
        if (this.pair === pair) this.changes = changes;
      }, ignore);
  }
}

function around(at: number): [number, number] {
  return [Math.max(0, at - 1), at];
}

/** Each version is a step, coloured anew after each change. */
function lineOf(versions: TableVersion[]): Line {
  let shape = 0;
  const steps = versions.map(({ version, changeCount }, start) => {
    shape += Number(changeCount > 0);
    return { start, partition: { name: `Version ${version}`, files: 1, rows: 1, groups: [shape] } };
  });
  return { steps, length: steps.length };
}

function cells({ version, time, operation, changes, changeCount }: TableVersion): unknown[] {
  const change = ({ grade, message }: VersionChange) =>
    html`<li class=${grade}>${icon(grade)}<span class="spoken">${grade.replace("_", " ")}:</span><bdi>${message}</bdi></li>`;
  const more = changeCount - changes.length;
  return [
    version,
    time?.slice(0, 16).replace("T", " ") ?? "",
    html`<bdi>${operation ?? ""}</bdi>`,
    html`<ul class="changes">${changes.map(change)}${more > 0 ? html`<li>and ${grouped(more)} more</li>` : nothing}</ul>`,
  ];
}

define("parqcheck-history", History);
