import { html, nothing, type TemplateResult } from "lit";
import type { Agreement, Bounds, ColumnDisparity, Parity, PartitionParity } from "../../types.ts";
import type { Context } from "../context.ts";
import { grouped } from "../format.ts";
import { section, table, valueIn } from "./controls.ts";

const SIGNS: Record<Agreement, string> = { equal: "=", differs: "≠", unavailable: "?" };
const WORST_FIRST: Agreement[] = ["differs", "unavailable", "equal"];

function agreement(status: Agreement, words: string = status): TemplateResult {
  return html`<span class="tag ${status}"><span aria-hidden="true">${SIGNS[status]}</span>${words}</span>`;
}

export function parity(context: Context, parity: Parity): TemplateResult {
  const aside = (["rows", "nulls", "bounds"] as const).map((what) =>
    agreement(parity[what], `${what} ${parity[what].replace("differs", "differ")}`),
  );
  const body = (): TemplateResult => {
    const statusOf = ({ rows, nulls, bounds }: PartitionParity) =>
      WORST_FIRST.find((status) => [rows, nulls, bounds].includes(status));
    const partitions = WORST_FIRST.flatMap((status) =>
      parity.partitions.filter((partition) => statusOf(partition) === status),
    );
    const tolerate = (event: Event): void => context.choose({ tolerance: valueIn(event).trim() || undefined });
    return html`<p class="muted">
        Do the footers tell of the same rows? This stands beside the verdict. Equal statistics do not prove equal rows, and an absent one
        is unavailable, never zero. ${parity.byPartition ? nothing : "The sides share no partition layout, so they are compared whole."}
      </p>
      <label class="field"><span>Tolerance for counts</span><input size="9" ?disabled=${context.isLocked("policy")} placeholder="10 or 0.5%" .value=${String(context.options.tolerance ?? "")} @change=${tolerate} /></label>
      ${table("Parity by partition", ["Partition", "Source rows", "Target rows", "Rows", "Nulls", "Bounds", "Columns"], partitions, cells)}`;
  };
  return section("Row parity", aside, body);
}

function cells(partition: PartitionParity): unknown[] {
  const { name, onlyIn, columns, columnCount } = partition;
  const shown = columns.slice(0, name ? 4 : undefined);
  return [
    name ? html`<code>${name}</code>` : "All rows",
    grouped(partition.sourceRows),
    grouped(partition.targetRows),
    agreement(partition.rows, onlyIn && `${onlyIn} only`),
    agreement(partition.nulls),
    agreement(partition.bounds),
    html`${shown.map(disparity)}${columnCount > shown.length ? `${shown.length > 0 ? "and " : ""}${grouped(columnCount - shown.length)} more` : nothing}`,
  ];
}

function disparity(column: ColumnDisparity): TemplateResult {
  const count = (nulls: number | null): string => (nulls === null ? "unavailable" : grouped(nulls));
  const range = (bounds: Bounds | null): string =>
    bounds ? `${bounds.min} to ${bounds.max}${bounds.minExact && bounds.maxExact ? "" : " (inexact)"}` : "none";
  const hasValues = column.sourceBounds ?? column.targetBounds;
  const parts = [
    column.nulls !== "equal" && `nulls ${count(column.sourceNulls)} → ${count(column.targetNulls)}`,
    column.bounds !== "equal" &&
      `bounds ${hasValues ? `${range(column.sourceBounds)} → ${range(column.targetBounds)}` : column.bounds.replace("differs", "differ")}`,
  ];
  return html`<div><code>${column.column}</code> ${parts.filter(Boolean).join("; ")}</div>`;
}
