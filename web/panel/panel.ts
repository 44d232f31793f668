// <parqcheck-panel>: the host's attributes, properties and events, over a checker and its views.
import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Reading } from "../core/slots.ts";
import type { PanelOptions, ParqcheckPanel } from "../element-types.ts";
import { type Dropped, droppedItems, listDropped } from "../inputs/drop.ts";
import type { Side } from "../inputs/input.ts";
import { readOptions } from "../options.ts";
import type { Dialect, Engine, ManyReport, Mode, Policy, Profile, Report, Role } from "../types.ts";
import { checkedAmong } from "./checked-files.ts";
import { Checker } from "./checker.ts";
import type { Context, Dialog } from "./context.ts";
import type { Origin } from "./origin.ts";
import { pairOf } from "./pairing.ts";
import { Preset } from "./preset.ts";
import { type Lister, ROLES } from "./sides.ts";
import base from "./styles/base.css";
import controls from "./styles/controls.css";
import estimates from "./styles/estimates.css";
import results from "./styles/results.css";
import timeline from "./styles/timeline.css";
import tree from "./styles/tree.css";
import zones from "./styles/zones.css";
import { UserChoices } from "./user-choices.ts";
import { button } from "./views/controls.ts";
import "./views/dialogs.ts";
import { icon } from "./views/icons.ts";
import { backToList, manyView } from "./views/many.ts";
import { pairNote } from "./views/pair.ts";
import { reportView } from "./views/report.ts";
import { status } from "./views/status.ts";
import { define } from "./views/view.ts";
import { zone } from "./views/zone.ts";

/** A `Preset` decides whether a side has changed. */
const SIDE = { noAccessor: true };
/** The options that bear on the gate, which a locked policy keeps from the user. */
const GATING = [
  "policy",
  "profile",
  "failOn",
  "requireParity",
  "allowUnavailable",
  "tolerance",
  "mode",
  "since",
] as const;

class Panel extends LitElement implements ParqcheckPanel {
  static override styles = [base, controls, zones, results, timeline, tree, estimates].map((sheet) => unsafeCSS(sheet));
  static override properties = {
    ...{
      source: SIDE,
      target: SIDE,
      policy: {},
      profile: {},
      mode: {},
      dialect: {},
      engine: {},
      options: { attribute: false },
    },
    ...{ lock: {}, layout: { reflect: true }, theme: { reflect: true }, contracts: { type: Boolean } },
  };

  declare policy: Policy | string | null | undefined;
  declare profile: Profile | null | undefined;
  declare mode: Mode | null | undefined;
  declare dialect: Dialect | null | undefined;
  declare engine: Engine | null | undefined;
  declare options: PanelOptions | undefined;
  declare lock: string | null | undefined;
  declare layout: "full" | "compact" | null | undefined;
  declare theme: "light" | "dark" | null | undefined;
  declare contracts: boolean | undefined;

  #dialog: Dialog | undefined;
  #over: Role | undefined;
  #announced: Report | undefined;
  /** The user has given a side, and is yet to see what came of it. */
  #owesVerdict = false;
  readonly #choices: UserChoices = new UserChoices({
    sides: () => this.#origins(ROLES),
    changed: () => this.#checker.judge(),
  });
  readonly #checker: Checker = new Checker({
    options: () => this.#options(),
    isLocked: (role) => this.#isLocked(role),
    sidesChanged: () => {
      // A locked side never goes, so it must not keep a choice alive.
      const open = ROLES.filter((role) => !this.#isLocked(role));
      this.#choices.keepFor(this.#origins(open.length > 0 ? open : ROLES));
    },
    prepare: (read) => this.#choices.weigh(this.#hostOptions(), read),
    changed: () => this.requestUpdate(),
  });

  readonly #presets = { source: new Preset(this.#checker, "source"), target: new Preset(this.#checker, "target") };

  get source(): Side | null | undefined {
    return this.#presets.source.side;
  }

  set source(side: Side | null | undefined) {
    this.#presets.source.set(side);
    this.requestUpdate();
  }

  get target(): Side | null | undefined {
    return this.#presets.target.side;
  }

  set target(side: Side | null | undefined) {
    this.#presets.target.set(side);
    this.requestUpdate();
  }

  get report(): Report | undefined {
    // One member's pass must not be taken for that of all.
    return this.#checker.isBusy || this.#checker.many ? undefined : this.#checker.result?.report;
  }

  get manyReport(): ManyReport | undefined {
    return this.#checker.isBusy ? undefined : this.#checker.many;
  }

  files(role: Role): File[] {
    return this.#checker.slots[role]?.listing?.entries.filter((entry) => entry instanceof File) ?? [];
  }

  checkedFiles(role: Role): File[] {
    const [listing, side] = [this.#checker.slots[role]?.listing, this.#checker.sideOf(role)];
    return this.report && listing && side ? checkedAmong(listing, side) : [];
  }

  whenSettled(): Promise<void> {
    return this.#checker.whenSettled();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#checker.resume();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#checker.suspend();
  }

  override willUpdate(changed: PropertyValues<this>): void {
    // A host's framework may make equal options anew on every render, which must not start a check.
    const differs = (name: "policy" | "options" | "profile" | "mode" | "engine" | "lock"): boolean =>
      changed.has(name) && JSON.stringify(changed.get(name)) !== JSON.stringify(this[name]);
    const readsDiffer =
      changed.has("dialect") || (differs("options") && readsOf(changed.get("options")) !== readsOf(this.options));
    this.#choices.yieldTo((["policy", "profile", "mode", "engine"] as const).filter(differs));
    for (const role of ROLES) {
      const wasSet = this.#presets[role].apply(this.options ?? {});
      if (readsDiffer && !wasSet) this.#checker.reread(role);
    }
    if ((["policy", "options", "profile", "mode", "engine", "lock"] as const).some(differs)) this.#checker.judge();
  }

  override updated(): void {
    const { report } = this;
    if (report === this.#announced) return;
    this.#announced = report;
    if (report && this.#owesVerdict) {
      this.#owesVerdict = false;
      // On a narrow screen it lands below the fold.
      this.renderRoot.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
    }
    this.dispatchEvent(
      new CustomEvent(report ? "parqcheck-report" : "parqcheck-clear", {
        detail: report,
        bubbles: true,
        composed: true,
      }),
    );
  }

  override render(): TemplateResult {
    const context = this.#context();
    const { result, many, slots } = this.#checker;
    const canSwap = !ROLES.some((role) => this.#isLocked(role));
    const swap = button(
      icon("swap"),
      () => this.#checker.swap(),
      `square swap ${slots.source || slots.target ? "" : "faint"}`,
      "Swap source and target",
    );
    return html`<div class="surface" @dragover=${this.#dragOver} @dragleave=${() => this.#hover(undefined)} @drop=${this.#drop}>
      <div class="panel" part="panel">
        <slot name="header"></slot>
        <div class="zones" part="zones">
          ${zone(context, "source", this.#over === "source")}${canSwap ? swap : html`<span></span>`}${zone(context, "target", this.#over === "target")}
        </div>
        ${pairNote(context)}
        <slot></slot>
        ${backToList(context)}
        ${status(context)}
        ${result ? reportView(context, result) : many ? manyView(context, many) : nothing}
        ${slots.source || slots.target ? nothing : html`<slot name="idle"></slot>`}
        ${this.#dialog ? keyed(this.#dialog, html`<parqcheck-dialog .context=${context} .dialog=${this.#dialog}></parqcheck-dialog>`) : nothing}
      </div>
    </div>`;
  }

  #context(): Context {
    return {
      checker: this.#checker,
      choices: this.#choices,
      hostOptions: this.#hostOptions(),
      options: this.#options(),
      isCompact: this.layout === "compact",
      keepsContracts: !!this.contracts,
      isLocked: (what) => this.#isLocked(what),
      fill: (role, lister, origin, options) => this.#fill(role, lister, origin, options),
      receive: (role, items) => this.#receive(role, items),
      show: (dialog) => {
        this.#dialog = dialog;
        this.requestUpdate();
      },
    };
  }

  #hostOptions(): PanelOptions {
    const { policy, profile, mode, dialect, engine } = this;
    const own = Object.entries({ policy, profile, mode, dialect, engine }).filter(([, value]) => value);
    return { ...this.options, ...Object.fromEntries(own) };
  }

  #options(): PanelOptions {
    const host = this.#hostOptions();
    const locked = this.#isLocked("policy") ? Object.fromEntries(GATING.map((name) => [name, host[name]])) : {};
    return { ...this.#choices.over(host), ...locked };
  }

  #origins(roles: readonly Role[]): Origin[] {
    return roles.flatMap((role) => this.#checker.slots[role]?.origin ?? []);
  }

  #isLocked(what: Role | "policy"): boolean {
    return !!this.lock?.split(/[\s,]+/).includes(what);
  }

  /** The zone under the pointer or, between zones, the first that is open and empty. */
  #roleAt(event: DragEvent): Role | undefined {
    const under = zoneUnder(event);
    const open = ROLES.filter((role) => !this.#isLocked(role));
    return open.find((role) => role === under) ?? open.find((role) => !this.#checker.slots[role]) ?? open.at(-1);
  }

  #hover(role: Role | undefined): void {
    if (role !== this.#over) this.requestUpdate();
    this.#over = role;
  }

  #dragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.#hover(this.#roleAt(event));
  }

  #drop(event: DragEvent): void {
    const items = event.dataTransfer ? droppedItems(event.dataTransfer) : [];
    const role = this.#roleAt(event);
    this.#hover(undefined);
    if (items.length > 0) event.preventDefault();
    if (items.length > 0 && role) this.#receive(role, items, !zoneUnder(event));
  }

  /** Two things are a pair to compare, unless that would displace a side that the user did not aim at. */
  #receive(role: Role, items: Dropped[], aimsAtBoth = false): void {
    const list =
      (items: Dropped[]): Lister =>
      (signal, onFound) =>
        listDropped(items, signal, onFound);
    const isFree = (each: Role): boolean =>
      !this.#isLocked(each) && (aimsAtBoth || each === role || !this.#checker.slots[each]);
    const [one, other, third] = items;
    if (!one || !other || third || !ROLES.every(isFree)) {
      this.#fill(role, list(items));
      return;
    }
    const pair = pairOf(one, other);
    const [source, target] = pair.items;
    this.#fill("source", list([source]), { pair, item: source });
    this.#fill("target", list([target]), { pair, item: target });
  }

  #fill(role: Role, lister: Lister, origin?: Origin, options?: Reading): void {
    this.#owesVerdict = true;
    this.#checker.set(role, lister, origin, options);
  }
}

function readsOf(options: PanelOptions = {}): string {
  return JSON.stringify(ROLES.map((role) => readOptions(options, role)));
}

function zoneUnder({ target }: Event): Role | undefined {
  return (target as Element).closest<HTMLElement>("[data-role]")?.dataset.role as Role | undefined;
}

define("parqcheck-panel", Panel);
