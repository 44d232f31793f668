// All that the user has chosen about a check, and how long it holds:
//
// - A choice ends once the last of the sides that it was made on is gone.
// - The question, the date and the manifest end as soon as any of them is.
// - A contract that brings a policy ends those that could loosen it.
import type { ReportOptions } from "../options.ts";
import type { Acceptance, Dialect, Engine, Mode, Policy, Profile } from "../types.ts";
import type { Origin } from "./origin.ts";
import { changeKey, isEmpty, withAccepted } from "./policies.ts";

export interface Settings {
  profile: Profile;
  /** As it was typed or loaded, typos and all. Accepted changes are kept apart, and never rewrite it. */
  policy: { text: string; name?: string };
  mode: Mode;
  since: string;
  manifest: { name: string; text?: string; failure?: string };
  query: { where: string; columns: string[] };
  /** In place of the policy's own, or of a member's. */
  consumers: Map<string | undefined, NonNullable<Policy["consumers"]>>;
  tolerance: string;
  bounds: boolean;
  boundsInDownloads: true;
  engine: Engine;
  remedy: Dialect;
}

/** What an open section shows until the user or the host picks something. */
export type Suggestions = Partial<Pick<Settings, "engine" | "remedy">>;

/** A policy as the core reads it. */
export interface Basis {
  /** `undefined` if it is not valid. */
  policy: Policy | undefined;
  /** The side whose own policy applies when none is given. */
  declaring: Origin | undefined;
}

interface Held<Value> {
  value: Value;
  sides: Origin[];
}

interface Decision {
  change: Acceptance;
  /** False for one that the policy accepts, and the user has taken back. */
  isAccepted: boolean;
  /** The one of many checks that it is for. */
  member: string | undefined;
}

export interface Holder {
  sides(): Origin[];
  changed(): void;
}

export class UserChoices {
  /** The policy of the contract in use, once a choice has had to be weighed against it. */
  contractPolicy: Policy | undefined;

  readonly #holder: Holder;
  readonly #settings = new Map<keyof Settings, Held<Settings[keyof Settings]>>();
  readonly #decisions = new Map<string, Held<Decision>>();
  #suggestions: Suggestions = {};
  /** The policy beneath the profile and the decisions. */
  #beneath: Policy | undefined;

  constructor(holder: Holder) {
    this.#holder = holder;
  }

  get<Name extends keyof Settings>(name: Name): Settings[Name] | undefined {
    return this.#settings.get(name)?.value as Settings[Name] | undefined;
  }

  /** `undefined` takes the choice back. */
  set<Name extends keyof Settings>(name: Name, value: Settings[Name] | undefined): void {
    if (value === undefined) this.#settings.delete(name);
    else this.#settings.set(name, { value, sides: this.#holder.sides() });
    if (name === "bounds" && !value) this.#settings.delete("boundsInDownloads");
    this.#holder.changed();
  }

  /** A whole policy stands for the profile and the decisions too. With none, the host's or the contract's applies. */
  setPolicy(policy: Settings["policy"] | undefined): void {
    this.#settings.delete("profile");
    this.#settings.delete("consumers");
    this.#decisions.clear();
    this.#beneath = undefined;
    this.set("policy", policy);
  }

  decide(change: Acceptance, isAccepted: boolean, member?: string): void {
    const key = `${changeKey(change)}${member ?? ""}`;
    if (this.#decisions.get(key)?.value.isAccepted === !isAccepted) this.#decisions.delete(key);
    else this.#decisions.set(key, { value: { change, isAccepted, member }, sides: this.#holder.sides() });
    this.#holder.changed();
  }

  decided(isAccepted: boolean): Acceptance[] {
    return [...this.#decisions.values()].flatMap(({ value }) =>
      value.isAccepted === isAccepted ? [value.change] : [],
    );
  }

  undecide(isAccepted: boolean): void {
    dropWhere(this.#decisions, ({ value }) => value.isAccepted === isAccepted);
    this.#holder.changed();
  }

  suggest<Name extends keyof Suggestions>(name: Name, value: Suggestions[Name]): void {
    this.#suggestions[name] = value;
    this.#holder.changed();
  }

  /** The profile that would apply if the user had chosen none. */
  profileBeneath(host: ReportOptions): Profile {
    return host.profile ?? this.#beneath?.profile ?? "default";
  }

  /** The host has set these anew, and has the last word. The caller judges again. */
  yieldTo(names: (keyof Settings)[]): void {
    for (const name of names) this.#settings.delete(name);
    if (names.includes("policy")) this.#decisions.clear();
  }

  /** Ends the choices that were made on none of these sides. */
  keepFor(sides: Origin[]): void {
    const isOver = (held: Held<unknown>): boolean => !held.sides.some((side) => sides.includes(side));
    // These are about one side's data, and must not loosen or describe the next delivery.
    const isOfOneSide = (name: keyof Settings): boolean => name === "mode" || name === "since" || name === "manifest";
    const hasLostASide = (held: Held<unknown>): boolean => !held.sides.every((side) => all.includes(side));
    const all = this.#holder.sides();
    dropWhere(this.#settings, (held, name) => isOver(held) || (isOfOneSide(name) && hasLostASide(held)));
    dropWhere(this.#decisions, isOver);
    this.#suggestions = {};
    this.#beneath = this.contractPolicy = undefined;
  }

  /** To be awaited before each judgement. `read` rejects if the sides or the choices have changed meanwhile. */
  async weigh(host: ReportOptions, read: (policy: ReportOptions["policy"]) => Promise<Basis>): Promise<void> {
    this.contractPolicy = undefined;
    if (this.#bearsOnPolicy() && !host.policy) {
      const { policy, declaring } = await read(undefined);
      if (declaring && !(policy && isEmpty(policy))) this.#makeWayFor(declaring, policy);
    }
    if (this.#bearsOnPolicy()) this.#beneath = (await read(this.get("policy")?.text ?? host.policy)).policy;
    // A setting that was made on one side, while the other was yet to come, is meant for both.
    for (const held of this.#settings.values()) if (held.sides.length === 1) held.sides = this.#holder.sides();
  }

  /** The host's options, with the user's over them. */
  over<Options extends ReportOptions>(host: Options): Options {
    const [typed, manifest, query] = [this.get("policy"), this.get("manifest"), this.get("query")];
    const isEdited = this.#decisions.size > 0 || this.#settings.has("consumers");
    const names = ["profile", "mode", "since", "tolerance", "bounds", "engine", "remedy"] as const;
    const chosen = names.filter((name) => this.#settings.has(name)).map((name) => [name, this.get(name)]);
    return {
      ...host,
      engine: host.engine ?? this.#suggestions.engine,
      remedy: host.remedy ?? this.#suggestions.remedy,
      ...(typed && { policy: typed.text, policyName: typed.name, profile: undefined }),
      ...(manifest && { manifest: manifest.text, manifestName: manifest.name, manifestFailure: manifest.failure }),
      ...(query && { where: query.where, columns: query.columns.length > 0 ? query.columns : undefined }),
      ...(isEdited && this.#beneath && { policy: this.#decidedOver(this.#beneath) }),
      ...Object.fromEntries(chosen),
    };
  }

  #decidedOver(policy: Policy): Policy {
    const decisions = [...this.#decisions.values()].map(({ value }) => value);
    const edited = this.get("consumers");
    const over = (part: Policy, member: string | undefined): Policy => {
      const own = decisions.filter((decision) => decision.member === member);
      const decided = new Set(own.map(({ change }) => changeKey(change)));
      const kept = (part.accept ?? []).filter((entry) => !decided.has(changeKey(entry)));
      const consumers = edited?.get(member);
      return withAccepted({ ...part, ...(consumers && { consumers }) }, [
        ...kept,
        ...own.flatMap(({ change, isAccepted }) => (isAccepted ? [change] : [])),
      ]);
    };
    const members = [...decisions.map(({ member }) => member), ...(edited?.keys() ?? [])];
    const named = new Set(members.filter((member) => member !== undefined));
    const parts = [...named].map((name) => [name, over(policy.members?.[name] ?? {}, name)]);
    return {
      ...over(policy, undefined),
      ...(named.size > 0 && { members: { ...policy.members, ...Object.fromEntries(parts) } }),
    };
  }

  #bearsOnPolicy(): boolean {
    return (
      this.#decisions.size > 0 || (["policy", "profile", "consumers"] as const).some((name) => this.#settings.has(name))
    );
  }

  #makeWayFor(contract: Origin, policy: Policy | undefined): void {
    const isOlder = (held: Held<unknown>): boolean => !held.sides.includes(contract);
    const loosens = (name: keyof Settings): boolean =>
      name === "policy" || (name === "profile" && this.get(name) !== "strict");
    dropWhere(this.#settings, (held, name) => loosens(name) && isOlder(held));
    dropWhere(this.#decisions, isOlder);
    this.contractPolicy = policy;
  }
}

function dropWhere<Key, Value>(map: Map<Key, Value>, test: (value: Value, key: Key) => boolean): void {
  for (const [key, value] of map) if (test(value, key)) map.delete(key);
}
