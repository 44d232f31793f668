// The report's downloads.
import { html, nothing, type TemplateResult } from "lit";
import { DOWNLOADS } from "../../choices.ts";
import type { ExportFormat } from "../../types.ts";
import type { Context } from "../context.ts";
import { localTime } from "../format.ts";
import { button, checkbox, download } from "./controls.ts";
import { icon } from "./icons.ts";

const EXPORTS: [title: string, file: string, type: string, format?: ExportFormat][] = [
  ["JSON", "parqcheck-report.json", "application/json"],
  ...DOWNLOADS,
];

export function exportButtons({ checker, choices, options }: Context): TemplateResult {
  const withBounds = !!options.bounds && !!choices.get("boundsInDownloads");
  const save = async ([, file, type, format]: (typeof EXPORTS)[number]): Promise<void> => {
    const madeAt = format === "html" ? localTime(new Date()) : undefined;
    const text = await checker.render(format, { bounds: withBounds, madeAt });
    if (text !== undefined) download(file, format ? text : `${JSON.stringify(JSON.parse(text), null, 2)}\n`, type);
  };
  const optIn = (checked: boolean): void => choices.set("boundsInDownloads", checked || undefined);
  const each = (entry: (typeof EXPORTS)[number], index: number): TemplateResult =>
    button(
      html`${index === 0 ? icon("download") : nothing}${entry[0]}`,
      () => save(entry),
      "quiet",
      `Download ${entry[0]}`,
    );
  return html`<div class="row">
    ${EXPORTS.map(each)}${options.bounds ? checkbox("Include bounds (real values)", withBounds, optIn) : nothing}
  </div>`;
}
