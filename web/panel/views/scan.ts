// What a query would read of each side.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Report, Role, Scan, ScannedRowGroup, SideReport } from "../../types.ts";
import type { Context } from "../context.ts";
import { byteSize, counted, grouped, percent, ROLE_TITLES } from "../format.ts";
import { ignore } from "../waiting.ts";
import { section, select, table, valueIn } from "./controls.ts";
import { define, View } from "./view.ts";

/** A menu of more files than this would be of no use. */
const LISTED_FILES = 2000;

export function scanSection(context: Context, report: Report, sides: [Role, SideReport][]): unknown {
  const withFiles = sides.filter(([, side]) => side.fileDetails.length > 0);
  if (withFiles.length === 0) return nothing;
  const { where = "", columns = [] } = context.options;
  const ask = (query: { where: string; columns: string[] }): void =>
    context.choices.set("query", query.where.trim() || query.columns.length > 0 ? query : undefined);
  const names = (event: Event): string[] =>
    valueIn(event)
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
  const problem = report.errors.find(({ file, message }) => file === "where" || message.startsWith("The query names"));
  const body = () => html`<div class="row">
      <label class="field wide"><span>Where</span><input spellcheck="false" placeholder="day = '2026-11-01' AND id < 100" .value=${where} @change=${(event: Event) => ask({ where: valueIn(event), columns })} /></label>
      <label class="field"><span>Columns</span><input spellcheck="false" placeholder="all" .value=${columns.join(", ")} @change=${(event: Event) => ask({ where, columns: names(event) })} /></label>
    </div>
    ${problem ? html`<p class="problem">${problem.message}</p>` : nothing}
    ${withFiles.map(([zone, side]) =>
      side.scan
        ? html`<parqcheck-scan .context=${context} .zone=${zone} .side=${side} .lead=${report.target ? `${ROLE_TITLES[zone]}: ` : ""}></parqcheck-scan>`
        : nothing,
    )}
    <p class="muted">An estimate from metadata, not a bill.</p>`;
  const shares = withFiles.flatMap(([, { scan }]) => (scan ? [percent(share(scan))] : []));
  return section("Scan cost", shares.length > 0 ? `${shares.join(" → ")} scanned` : "What a query would read", body);
}

function share({ bytes, total }: Scan): number {
  return total.bytes > 0 ? bytes / total.bytes : 0;
}

class ScanView extends View {
  static override properties = { side: {}, rowGroups: { state: true } };
  declare context: Context;
  declare zone: Role;
  declare side: SideReport;
  lead = "";
  rowGroups: ScannedRowGroup[] | undefined;
  #file: string | undefined;

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("side") && this.#file) this.#list(this.#file);
  }

  override render(): unknown {
    const { scan, fileDetails } = this.side;
    if (!scan) return nothing;
    const { total, conditions } = scan;
    const files = fileDetails.slice(0, LISTED_FILES).map(({ name }): [string, string] => [name, name]);
    const outcome = ({ text, pruned, reason }: Scan["conditions"][number]): TemplateResult =>
      html`<li><code>${text}</code> ${reason ? `prunes nothing, as ${reason}.` : `rules out ${counted(pruned, "row group")}.`}</li>`;
    const cells = ([index, { rows, bytes, scanned, evidence }]: [number, ScannedRowGroup]): unknown[] => [
      index + 1,
      grouped(rows),
      byteSize(bytes),
      scanned ? "scanned" : "pruned",
      ...evidence,
    ];
    const headers = ["Row group", "Rows", "Bytes", "Outcome", ...conditions.map(({ text }) => text)];
    return html`<div class="stack">
      <div>
        <p><b>${this.lead}${percent(share(scan))}</b>, ${byteSize(scan.bytes)} of ${byteSize(total.bytes)}
          <span class="muted">· ${grouped(scan.files)} of ${counted(total.files, "file")} · ${grouped(scan.rowGroups)} of ${counted(total.rowGroups, "row group")}</span></p>
        <div class="bar" aria-hidden="true"><i .style=${`width:${100 * share(scan)}%`}></i></div>
        <ul class="bullets">${conditions.map(outcome)}</ul>
      </div>
      ${select(`${this.lead}Row groups of`, files, this.#file, (file) => this.#list(file))}
      ${this.rowGroups ? table("Row groups", headers, [...this.rowGroups.entries()], cells) : nothing}
    </div>`;
  }

  #list(file: string): void {
    this.#file = file;
    this.context.checker
      .about(this.zone)
      .rowGroups(file)
      .then((rowGroups) => {
        if (this.#file === file) this.rowGroups = rowGroups;
      }, ignore);
  }
}

define("parqcheck-scan", ScanView);
