// Says which of two things that came at once is which.
import { html, nothing, type TemplateResult } from "lit";
import { type Dropped, listDropped } from "../../inputs/drop.ts";
import type { Context } from "../context.ts";
import { dateAndTime } from "../format.ts";
import type { Pair } from "../origin.ts";
import { isSchema, mayBeManifest } from "../pairing.ts";
import { button } from "./controls.ts";

const ORDERS: Record<Pair["by"], [asGiven: string, swapped: string]> = {
  time: ["Compared older to newer", "Compared newer to older"],
  name: ["Neither is known to be older, so they are compared in the order of their names", "Swapped"],
  kind: ["The data is checked against the schema", "The schema is checked against the data"],
};

export function pairNote(context: Context): unknown {
  const { checker } = context;
  const [source, target] = [checker.slots.source?.origin, checker.slots.target?.origin];
  const pair = source?.pair;
  if (!pair || pair !== target?.pair || !source.item || !target.item) return nothing;
  const named = (item: Dropped): TemplateResult =>
    html`<b><bdi>${item.name}</bdi></b>${pair.by === "time" && item instanceof File ? ` (modified ${dateAndTime(item.lastModified)})` : ""}`;
  const join = (): void => {
    checker.set("target", undefined);
    context.fill("source", (signal, onFound) => listDropped(pair.items, signal, onFound));
  };
  const manifest = context.hostOptions.manifest === undefined ? pair.items.find(mayBeManifest) : undefined;
  const holdTo = async (file: File): Promise<void> => {
    const text = await checker.errand(file.text());
    checker.set("target", undefined);
    const data = pair.items.filter((item) => item !== file);
    context.fill("source", (signal, onFound) => listDropped(data, signal, onFound));
    context.choices.set("manifest", { name: file.name, text });
  };
  return html`<p class="pair-note muted" part="pair">
    ${ORDERS[pair.by][source.item === pair.items[0] ? 0 : 1]}: ${named(source.item)} is the source, and ${named(target.item)} the target.
    ${manifest ? button(html`Use <bdi>${manifest.name}</bdi> as the manifest`, () => holdTo(manifest), "primary") : nothing}
    ${manifest || pair.items.some(isSchema) ? nothing : button("Read both as one table", join, "quiet link")}
  </p>`;
}
