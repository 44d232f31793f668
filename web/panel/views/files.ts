// What each file's footer says of its layout, what was skipped, and how paths are read.
import { html, nothing, type TemplateResult } from "lit";
import type { FileDetail, Partitioning, Role, SideReport } from "../../types.ts";
import type { Context } from "../context.ts";
import { byteSize, counted, grouped } from "../format.ts";
import { section, table, valueIn } from "./controls.ts";
import { swatch } from "./strip.ts";

const HEADERS = ["File", "Size", "Rows", "Row groups", "Codecs", "Encodings", "Page index", "Writer"];

export function files(context: Context, role: Role, side: SideReport, title: string): unknown {
  const { fileDetails, skipped, writers, groups } = side;
  if (fileDetails.length + skipped.length === 0) return nothing;
  const cells = (file: FileDetail): unknown[] => [
    html`${groups.length > 1 ? swatch(file.group) : nothing} <code>${file.name}</code>`,
    byteSize(file.bytes),
    grouped(file.rows),
    grouped(file.rowGroups),
    file.codecs.join(", "),
    file.encodings.join(", "),
    { all: "yes", some: "some columns", none: "no" }[file.pageIndex],
    writers[file.writer],
  ];
  const body = () => html`${partitioning(context, role)}
    ${fileDetails.length > 0 ? table(title, HEADERS, fileDetails, cells) : nothing}
    ${skipped.length > 0 ? table("Skipped files", ["Skipped", "Reason"], skipped, ({ file, reason }) => [html`<code>${file}</code>`, reason]) : nothing}`;
  return section(
    title,
    `${counted(fileDetails.length, "file")} read${skipped.length > 0 ? `, ${grouped(skipped.length)} skipped` : ""}`,
    body,
  );
}

function partitioning(context: Context, role: Role): TemplateResult | typeof nothing {
  const slot = context.checker.slots[role];
  if (!slot || slot.listing?.given === "file" || context.isLocked(role)) return nothing;
  const current = slot.options.partitioning;
  const field = (scheme: keyof Partitioning, label: string) => {
    const declare = (event: Event): void => {
      const keys = valueIn(event)
        .split(",")
        .map((key) => key.trim());
      context.checker.reread(role, { partitioning: { ...current, [scheme]: keys.filter(Boolean) } });
    };
    return html`<label class="field"><span>${label}</span><input placeholder="year, month" .value=${current?.[scheme]?.join(", ") ?? ""} @change=${declare} /></label>`;
  };
  return html`<p class="muted">Paths such as <code>day=1/</code> name their own keys. For <code>2025/01/</code> or <code>2025_01_part.parquet</code>, name them here.</p>
    <div class="row">${field("directories", "Directory keys")}${field("fileNames", "File-name keys")}</div>`;
}
