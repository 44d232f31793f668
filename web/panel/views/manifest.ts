// Holding the source to a manifest: one that lies among its files, or any other.
import { html, nothing } from "lit";
import type { Context } from "../context.ts";
import { ROLES } from "../sides.ts";
import { button, picker, section } from "./controls.ts";
import { icon } from "./icons.ts";

const OFFERED = 3;

/** `names` are the source's. */
export function manifestOffer({ checker, choices, options }: Context, names: string[]): unknown {
  const zone = ROLES.find((role) => checker.slots[role]);
  if (!zone || options.manifest !== undefined || options.manifestFailure || names.length === 0) return nothing;
  const use = (name: string) => async (): Promise<void> =>
    choices.set(
      "manifest",
      await checker.errand(
        checker.text(zone, name).then(
          (text) => ({ name, text }),
          ({ message }: Error) => ({ name, failure: message }),
        ),
      ),
    );
  const offer = (name: string) => button(html`Check against <bdi>${name}</bdi>`, use(name), "primary");
  return html`<div class="offer row">${names.slice(0, OFFERED).map(offer)}</div>`;
}

export function manifestSection({ checker, choices, options, hostOptions }: Context): unknown {
  if (hostOptions.manifest !== undefined) return nothing;
  const load = async ([file]: File[]): Promise<void> =>
    file && choices.set("manifest", { name: file.name, text: await checker.errand(file.text()) });
  const body = () => html`<p class="muted">
      A vendor's list of files with their rows or bytes, or a warehouse's <code>SELECT day, COUNT(*)</code>, as CSV or JSON.
      Whatever is missing, short or extra in the source is a finding.
    </p>
    <div class="row">${picker("Load a manifest", html`${icon("file")}Load`, "file", load)}</div>`;
  return section("Manifest", options.manifestName ?? "Check the files against a list of what should be there", body);
}
