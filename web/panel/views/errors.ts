// What could not be read, and what the user can do about it right here.
import { html, nothing, type TemplateResult } from "lit";
import { DIALECTS, SCHEMA_FORMATS } from "../../choices.ts";
import type { Dialect, ErrorCode, ReadOptions, ReportError } from "../../types.ts";
import type { Context } from "../context.ts";
import { grouped, ROLE_TITLES } from "../format.ts";
import type { Result } from "../sides.ts";
import { button, paged, select } from "./controls.ts";
import { icon } from "./icons.ts";
import { excerpt } from "./paste.ts";

/** Errors after which another reading of the same text may succeed. */
const MISREADINGS: ErrorCode[] = ["syntax", "unknown_type"];
/** Errors that a choice answers, with nothing wrong in the text. */
const QUESTIONS: ErrorCode[] = ["dialect_needed", "table_needed"];
/** Errors of a side that may hold several tables. */
const OF_MANY: ErrorCode[] = ["several_tables", "table_needed", "table_format"];

/** Errors that no side can mend. */
export function errorList(errors: ReportError[]): unknown {
  return card(errors, (error) => item(error, nothing, nothing));
}

export function errors(context: Context, { report, roles }: Result): unknown {
  const withWays = (error: ReportError): TemplateResult => {
    const role = error.side && roles[error.side === "source" ? 0 : 1];
    const offers =
      role && !context.isLocked(role)
        ? ways(error, context.checker.slots[role]?.options, (options) => context.checker.reread(role, options))
        : nothing;
    const pasted = role && context.checker.slots[role]?.origin.pasted;
    const edit =
      role && pasted && !QUESTIONS.includes(error.code)
        ? button("Correct the text", () => context.show({ kind: "paste", role }), "primary")
        : nothing;
    const tag = role && roles.length > 1 ? html`<span class="tag">${ROLE_TITLES[role]}</span>` : nothing;
    const each =
      role && !context.isLocked(role) && OF_MANY.includes(error.code) && context.checker.member === undefined
        ? button(
            "Check each table",
            () => context.checker.split(role, true),
            error.code === "several_tables" ? "primary" : "",
          )
        : nothing;
    return item(
      error,
      tag,
      html`${pasted ? excerpt(pasted, error) : nothing}<div class="row">${edit}${offers}${each}</div>`,
    );
  };
  return card(report.errors, withWays);
}

function item({ code, file, message }: ReportError, tag: unknown, more: unknown): TemplateResult {
  return html`<li class="finding error" part="error" data-code=${code}>
    <div class="finding-head">${icon("error")}<h3><bdi>${file}</bdi></h3>${tag}<code class="muted id">${code}</code></div>
    <p>${message}</p>
    ${more}
  </li>`;
}

function card(errors: ReportError[], show: (error: ReportError) => TemplateResult): unknown {
  if (errors.length === 0) return nothing;
  return html`<section class="card" part="errors">
    <h2 class="card-head">Errors <span class="count">${grouped(errors.length)}</span></h2>
    ${paged(errors, 10, (shown) => html`<ul class="findings">${shown.map(show)}</ul>`)}
  </section>`;
}

function ways(
  { code, choices = [] }: ReportError,
  chosen: ReadOptions | undefined,
  reread: (options: ReadOptions) => void,
): unknown {
  if (chosen?.tableVersion !== undefined)
    return button("Read the current version", () => reread({ tableVersion: undefined }), "primary");
  if (code === "table_format") return button("Check as a plain folder", () => reread({ plainFolder: true }), "primary");
  if (code === "several_tables") return button("Merge them", () => reread({ plainFolder: true }));
  if (code === "dialect_needed")
    return (choices as Dialect[]).map((dialect) => button(DIALECTS[dialect], () => reread({ dialect })));
  if (code === "table_needed")
    return select(
      "Table",
      choices.map((name): [string, string] => [name, name]),
      undefined,
      (table) => reread({ table }),
    );
  const isText = code === "unrecognized_format" && choices.length > 0;
  if (!MISREADINGS.includes(code) && !isText && !chosen?.schemaFormat) return nothing;
  return html`${select("Read as", SCHEMA_FORMATS, chosen?.schemaFormat, (schemaFormat) => reread({ schemaFormat }))}
  ${select("SQL dialect", DIALECTS, chosen?.dialect, (dialect) => reread({ dialect }))}`;
}
