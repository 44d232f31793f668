// One side: a place to drop on and, once filled, what was read.
import { html, nothing, type TemplateResult } from "lit";
import { DIALECTS, SCHEMA_FORMATS } from "../../choices.ts";
import { listingOf } from "../../inputs/input.ts";
import type { ReadOptions, Role, SideReport } from "../../types.ts";
import type { Context } from "../context.ts";
import { byteSize, counted, grouped, ROLE_TITLES } from "../format.ts";
import type { Slot } from "../sides.ts";
import { button, copyButton, picker, select } from "./controls.ts";
import { icon } from "./icons.ts";

const HINTS: Record<Role, string> = { source: "The old file, or the data", target: "The new file, table or contract" };

const FILTERED = html`<p class="caution">${icon("coercible_mismatch")}<span>
  On a page opened from disk, this browser leaves odd names, such as <code>t=10:30</code> or <code>co=Inc.</code>, out of a
  drop. If there may be any, use the Folder button.
</span></p>`;

export function zone(context: Context, role: Role, isOver: boolean): TemplateResult {
  const { checker } = context;
  const [slot, isLocked, title] = [checker.slots[role], context.isLocked(role), ROLE_TITLES[role]];
  const clear = (event: Event): void => {
    (event.target as Element).closest(".zone")?.querySelector("input")?.focus();
    checker.set(role, undefined);
  };
  return html`<section class="zone ${slot ? "filled" : ""} ${isOver ? "over" : ""}" part="zone ${role}" data-role=${role} aria-label=${title}>
    <div class="zone-head">
      <h2>${title}</h2>
      <span class="muted">${context.isLocked("source") || context.isLocked("target") ? nothing : HINTS[role]}</span>
      ${isLocked ? html`<span class="tag">${icon("lock")}Locked</span>` : nothing}
      ${slot && !isLocked ? button(icon("close"), clear, "quiet square", `Clear ${role}`) : nothing}
    </div>
    ${slot ? contents(context, role, slot) : html`<p class="invitation">${isLocked ? "Nothing is set" : "Drop Parquet files, a folder, a zip or a schema"}</p>`}
    ${isLocked ? nothing : actions(context, role)}
  </section>`;
}

function actions(context: Context, role: Role): TemplateResult {
  const pickFolder = (files: File[]): void => context.fill(role, () => listingOf(files));
  const title = ROLE_TITLES[role];
  const open = (kind: "paste" | "contracts") => () => context.show({ kind, role });
  return html`<div class="row">
    ${picker(`${title} files`, html`${icon("file")}Files`, "files", (files) => context.receive(role, files))}
    ${picker(`${title} folder`, html`${icon("folder")}Folder`, "folder", pickFolder)}
    ${button(html`${icon("text")}Paste`, open("paste"), "", `Paste a ${role} schema`)}
    ${context.keepsContracts ? button(html`${icon("contract")}Contracts`, open("contracts"), "", `Saved contracts for the ${role}`) : nothing}
  </div>`;
}

function contents(context: Context, role: Role, slot: Slot): TemplateResult {
  const { result } = context.checker;
  const side = context.checker.sideOf(role);
  const reported = result?.roles.length === 1 ? "source" : role;
  const isWhole = !result?.report.errors.some((error) => (error.side ?? reported) === reported);
  const edit =
    slot.origin.pasted && !context.isLocked(role)
      ? button("Edit", () => context.show({ kind: "paste", role }), "quiet link", `Edit the pasted ${role}`)
      : nothing;
  return html`<div class="contents">
    <p class="name">${icon(slot.given === "file" ? "file" : "folder")}<bdi>${slot.listing?.name ?? "Listing…"}</bdi>${edit}</p>
    ${slot.given === "filtered_folder" ? FILTERED : nothing}
    ${slot.isRead ? nothing : progress(slot, role)}
    ${slot.options.split && !context.isLocked(role) ? html`<p class="muted">Checked table by table. ${button("Check as one", () => context.checker.split(role, false), "quiet link", `Check the ${role} as one`)}</p>` : nothing}
    ${slot.options.split && !side && !context.isLocked(role) && slot.given === "file" ? select("Dialect", DIALECTS, slot.options.dialect, (dialect) => context.checker.reread(role, { dialect })) : nothing}
    ${side?.fingerprint ? facts(context, role, side, isWhole) : nothing}
    <p class="receipt" aria-live="polite">${slot.origin.receipt ? html`${icon("check")}<bdi>${slot.origin.receipt}</bdi>` : nothing}</p>
    ${side?.declared && !context.isLocked(role) ? reading(side, slot.options, (options) => context.checker.reread(role, options)) : nothing}
  </div>`;
}

function progress({ progress, found }: Slot, role: Role): TemplateResult {
  const text = progress?.total
    ? `${grouped(progress.done)} of ${counted(progress.total, "file")}`
    : found > 0
      ? `Found ${counted(found, "file")}`
      : "Reading";
  const { inflated } = progress ?? {};
  const bar = inflated ?? progress;
  const share = inflated && `, ${Math.floor((100 * inflated.done) / inflated.total)}% inflated`;
  return html`<progress aria-label="Reading the ${role}" max=${bar?.total || 1} value=${bar?.done ?? nothing}></progress>
    <p class="muted">${text}${share}…</p>`;
}

function facts(context: Context, role: Role, side: SideReport, isWhole: boolean): TemplateResult {
  const { declared, files, rows, partitionKeys, fingerprint, shapeFingerprint } = side;
  const summary = [
    files > 1 && counted(files, "file"),
    counted(side.columns.length, "column"),
    rows !== null && counted(rows, "row"),
    declared?.records && `from ${counted(declared.records, "record")}`,
    !declared && byteSize(side.bytes),
    partitionKeys?.length && `partitioned by ${partitionKeys.join(", ")}`,
  ];
  const line = html`<p>${summary.filter(Boolean).join(" · ")}</p>`;
  if (context.isCompact) return line;
  const writers = side.writers.map((writer) => writer.replace(/ \(build .*\)$/, "") || "an unnamed writer");
  const others = writers.length > 2 ? ` and ${writers.length - 2} more` : "";
  const print = (name: string, hash: string | null) =>
    copyButton(
      `Copy the ${role}'s fingerprint: ${name} ${hash?.slice(0, 8)}`,
      hash ?? "",
      html`${name} <code>${hash?.slice(0, 8)}</code>`,
    );
  return html`${line}
    ${writers.length > 0 ? html`<p class="muted" title=${side.writers.slice(0, 20).join("\n")}>Written by ${writers.slice(0, 2).join(", ")}${others}</p>` : nothing}
    <div class="row prints">
      ${!declared && !side.table && files > 1 && !side.partitionKeys?.length && !context.checker.many && !context.isLocked(role) ? button("Check each by itself", () => context.checker.split(role, true), "quiet link", `Check each file or subfolder of the ${role} by itself`) : nothing}
      ${print("strict", fingerprint)}${print("shape", shapeFingerprint)}
      ${isWhole && !context.checker.many ? button("Save as contract", () => context.show({ kind: "save", role }), "quiet link") : nothing}
    </div>`;
}

function reading({ declared }: SideReport, chosen: ReadOptions, reread: (options: ReadOptions) => void): unknown {
  if (!declared) return nothing;
  const tables = declared.tables.map((name): [string, string] => [name, name]);
  return html`<div class="row">
    ${select("Format", SCHEMA_FORMATS, chosen.schemaFormat ?? declared.format, (schemaFormat) => reread({ schemaFormat }))}
    ${declared.format === "sql" || chosen.dialect ? select("Dialect", DIALECTS, chosen.dialect ?? declared.dialect, (dialect) => reread({ dialect })) : nothing}
    ${tables.length > 1 ? select("Table", tables, chosen.table ?? declared.table, (table) => reread({ table })) : nothing}
  </div>`;
}
