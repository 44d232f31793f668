// A small editor for the policy's consumers.
import { html, nothing, type TemplateResult } from "lit";
import type { Policy, Report } from "../../types.ts";
import type { Context } from "../context.ts";
import { counted } from "../format.ts";
import { button, section, valueIn } from "./controls.ts";
import { icon } from "./icons.ts";

type Consumer = NonNullable<Policy["consumers"]>[number];

export function consumersSection({ checker, choices, isLocked }: Context, report: Report): unknown {
  if (isLocked("policy")) return nothing;
  const { many, member } = checker;
  const stated = member === undefined ? report.policy : many?.policy.members?.[member];
  const edit = (consumers: Consumer[]): void =>
    choices.set("consumers", new Map(choices.get("consumers")).set(member, consumers));
  // The chosen ones stay editable while a typo in them keeps the policy from being read.
  const current = (): Consumer[] => choices.get("consumers")?.get(member) ?? stated?.consumers ?? [];
  const row = (consumer: Consumer, index: number): TemplateResult => {
    const change = (part: Partial<Consumer>): void =>
      edit(current().map((each, at) => (at === index ? { ...each, ...part } : each)));
    const list = (text: string): string[] =>
      text
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
    const field = (label: string, value: string, hint: string, part: (text: string) => Partial<Consumer>) =>
      html`<label class="field"><span>${label}</span><input spellcheck="false" placeholder=${hint} .value=${value} @change=${(event: Event) => change(part(valueIn(event).trim()))} /></label>`;
    return html`<div class="row consumer" role="group" aria-label="Consumer ${index + 1}">
      ${field("Name", consumer.name, "", (name) => ({ name }))}
      ${field("Owner", consumer.owner ?? "", "a team", (owner) => ({ owner: owner || undefined }))}
      ${field("Reads", consumer.reads?.join(", ") ?? "", "columns, or *", (text) => ({ reads: list(text) }))}
      ${field("Feeds", consumer.feeds?.join(", ") ?? "", "consumers", (text) => ({ feeds: list(text) }))}
      ${button(icon("close"), () => edit(current().toSpliced(index, 1)), "quiet square", `Remove ${consumer.name}`)}
    </div>`;
  };
  const add = (): void => {
    let number = current().length + 1;
    while (current().some(({ name }) => name === `consumer ${number}`)) number++;
    edit([...current(), { name: `consumer ${number}` }]);
  };
  const problem = choices.get("consumers") && (many ?? report).errors.find(({ code }) => code === "invalid_policy");
  const body =
    () => html`<p class="muted">Say who reads which columns, and each finding names whom it breaks. They are kept in the policy.</p>
    ${current().map(row)}
    ${problem ? html`<p class="problem">${problem.message}</p>` : nothing}
    <div class="row">${button("Add a consumer", add)}</div>`;
  return section(
    "Consumers",
    current().length > 0 ? counted(current().length, "consumer") : "Whom a change would break",
    body,
  );
}
