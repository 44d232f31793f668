// Holds sides in a core, so that they can be judged again and again without another read.
import type { Check, Side } from "../generated/bindings.js";
import type { ExportFormat, Given, JudgeOptions, Query } from "../types.ts";
import type { Code, Core } from "./instance.ts";
import { explain, type Files, type Listing, labelOf, type Progress, type Store } from "./listing.ts";
import {
  isBadOption,
  leavesOf,
  listingOf,
  type Reading,
  raise,
  released,
  type Slot,
  Slots,
  slotFor,
  unload,
} from "./slots.ts";
import type { Written } from "./written.ts";

/** A side's id or, for one member of it, that with the member's name as its report gives it. */
export type SideId = number | [id: number, name: string];

/** Of a side's report. */
export type LongList = "fileDetails" | "partitions";

/** Past the core's limit for a text, which then says so. */
const LONGEST_TEXT = (16 << 20) + 1;

/** Each query answers in text, which is JSON unless it says otherwise. */
export class Session {
  readonly #slots: Slots;
  readonly #held = new Map<number, { slot: Slot; cancel: AbortController }>();

  constructor(code: Code, zipUrl: string | undefined) {
    this.#slots = new Slots(code, zipUrl);
  }

  /** Rejects if the core cannot start. */
  async ready(): Promise<void> {
    await this.#slots.soundCore();
  }

  /** Reads a side and keeps it under `id`. Resolves to what it proved to be; rejects if it is released meanwhile. */
  async read(
    id: number,
    side: Listing | Store,
    options: Reading,
    onProgress: (progress: Progress) => void,
  ): Promise<Given> {
    const cancel = new AbortController();
    const slot = slotFor(side, options, cancel.signal, onProgress);
    this.#held.set(id, { slot, cancel });
    await this.#slots.read(slot, side);
    return slot.store.given;
  }

  async release(id: number): Promise<void> {
    const held = this.#held.get(id);
    this.#held.delete(id);
    held?.cancel.abort();
    if (held) leavesOf(held.slot).forEach(unload);
  }

  /** The queries that these options ask of any side. Reading with them spares a second pass. */
  async queries(options: JudgeOptions): Promise<Query[]> {
    return JSON.parse(await this.#slots.ask((core) => core.queriesOf(options)));
  }

  /**
   * The report on one side or two; in `format` if one is given. If a side is split, it is the report on many checks,
   * or the ordinary one on `member`.
   */
  async report(...parameters: Parameters<Session["outcome"]>): Promise<string> {
    return (await this.outcome(...parameters)).text;
  }

  /** As `report`, with whether the gate passed. With `most`, each side's long lists stop there, and `more` goes on. */
  async outcome(
    ids: number[],
    options: JudgeOptions,
    format?: ExportFormat,
    member?: string,
    most?: number,
  ): Promise<Written> {
    const slots = ids.map((id) => this.#slot(id));
    const judge = (check: Check): Written => ({
      text: check.report(options, format, member, most),
      passed: check.passed(),
    });
    try {
      while (await this.#splitDatabases(slots, options));
      await this.#readAsNeeded(slots, options);
      return await this.#withCheck(slots, judge);
    } catch (failure) {
      // An export must not tell of another outcome than the report that it follows.
      if (!(failure instanceof Trap) || format) throw failure;
      const core = await this.#slots.soundCore();
      const sides = slots.map(({ store }) => core.Queue.trappedSide(store.name));
      const unsplit = slots.map((slot) => ({ ...slot, members: undefined }));
      const outcome = checking(core, unsplit, sides, judge);
      for (const side of sides) side.free();
      return outcome;
    }
  }

  more(id: SideId, list: LongList, from: number, most: number): Promise<string> {
    return this.#withSide(this.#slot(id), (side) => side[list](from, most));
  }

  /** `undefined` if the side or the policy could not be read whole. */
  contract(id: SideId, options: JudgeOptions): Promise<string | undefined> {
    return this.#withSide(this.#slot(id), (side) => side.contract(options));
  }

  compareGroups(id: SideId, before: number, after: number, options: JudgeOptions): Promise<string> {
    return this.#withSide(this.#slot(id), (side) => side.compareGroups(before, after, options));
  }

  /** `null` unless the side is a table whose history has both. */
  compareVersions(id: SideId, before: number, after: number, options: JudgeOptions): Promise<string> {
    return this.#withSide(this.#slot(id), (side) => side.compareVersions(before, after, options));
  }

  nullRates(id: SideId, node: number): Promise<string> {
    return this.#withSide(this.#slot(id), (side) => side.nullRates(node));
  }

  /** By period, with the level. */
  nullSeries(id: SideId, node: number): Promise<string> {
    return this.#withSide(this.#slot(id), (side) => side.nullSeries(node));
  }

  /** A report on one of the side's files, which lists what its row groups show of the options' query. */
  async rowGroups(id: SideId, path: string, { where, columns, bounds }: JudgeOptions): Promise<string> {
    const slot = this.#slot(id);
    const [entry, options] = [await entryAt(slot, path), { where, columns, bounds }];
    const store = { ...labelOf(slot.store), list: () => ({ paths: [path], entries: [entry] }) };
    const reading = {
      partitioning: slot.options.partitioning,
      plainFolder: true,
      listsRowGroups: true,
      queries: await this.queries(options),
    };
    const alone = slotFor(store, reading, slot.signal, () => undefined);
    return this.#withSide(alone, (side) => side.inspect(options, undefined)).finally(() => unload(alone));
  }

  /** One of the side's files, such as its manifest, as text. It rejects with a message for the user. */
  async text(id: number, path: string): Promise<string> {
    const slot = this.#slot(id);
    try {
      const entry = await entryAt(slot, path);
      const file = typeof entry === "function" ? await entry(LONGEST_TEXT, slot.signal) : entry;
      if (!file) throw new Error("it is not there");
      const length = Math.min(file.size, LONGEST_TEXT);
      if (!("read" in file)) return await file.slice(0, length).text();
      const bytes = await Promise.resolve(length > 0 ? file.read(0, length) : undefined).finally(() => file.close?.());
      return new TextDecoder().decode(bytes);
    } catch (failure) {
      throw new Error(explain(failure));
    }
  }

  #slot(id: SideId): Slot {
    const [number, name] = typeof id === "number" ? [id] : id;
    const slot = this.#held.get(number)?.slot ?? raise(released());
    return leavesOf(slot).find(({ store }) => store.name === name) ?? slot;
  }

  /** Splits the members that prove to hold tables. Resolves to whether there were any. */
  async #splitDatabases(slots: Slot[], options: JudgeOptions): Promise<boolean> {
    if (!slots.some(({ members }) => members)) return false;
    const leaves = slots.flatMap((whole) => leavesOf(whole).map((member) => ({ whole, member })));
    const nested = [...(await this.#withCheck(slots, (check) => check.nested(options)))].flatMap(
      (at) => leaves[at] ?? [],
    );
    let isChanged = false;
    for (const { whole, member } of nested) {
      if (whole.members && (await this.#slots.splitFurther(whole, member))) isChanged = true;
    }
    return isChanged;
  }

  /** Reads again each side whose reading left out what these options need: earlier periods, or a query's cost. */
  async #readAsNeeded(slots: Slot[], options: JudgeOptions): Promise<void> {
    const again = (slot: Slot, change: Reading): void => {
      slot.options = { ...slot.options, ...change };
      unload(slot);
    };
    const leaves = slots.flatMap(leavesOf);
    for (const slot of leaves.filter(
      ({ options: { since } }) => since && (since !== options.since || options.manifest),
    ))
      again(slot, { since: undefined });
    const missing = await this.#withCheck(slots, (check) => check.missingQueries(options));
    if (missing !== undefined) for (const slot of leaves) again(slot, { queries: JSON.parse(missing) });
  }

  #withSide<T>(slot: Slot, ask: (side: Side) => T): Promise<T> {
    return this.#ask([slot], (_, [side]) => ask(side ?? raise(released())));
  }

  #withCheck<T>(slots: Slot[], ask: (check: Check) => T): Promise<T> {
    // Another report may split a member meanwhile.
    const asNow = slots.map((slot) => ({ ...slot }));
    return this.#ask(slots.flatMap(leavesOf), (core, sides) => checking(core, asNow, sides, ask));
  }

  async #ask<T>(slots: Slot[], ask: (core: Core, sides: Side[]) => T): Promise<T> {
    const [core, sides] = await this.#slots.sides(slots);
    if (core.trapped || slots.some((slot, index) => slot.loaded?.side !== sides[index])) return this.#ask(slots, ask);
    try {
      return ask(core, sides);
    } catch (failure) {
      if (isBadOption(failure)) throw failure;
      core.trapped = true;
      if (core.isSmall) return this.#ask(slots, ask);
      throw new Trap(failure);
    }
  }
}

/** `sides` are those of the slots' leaves, in order. */
function checking<T>(core: Core, slots: Slot[], sides: Side[], ask: (check: Check) => T): T {
  const [check, next] = [new core.Check(), sides.values()];
  for (const { members, manifests = [], options } of slots) {
    check.beginSide(!!options.split, manifests.join("\0"));
    for (const [name] of members ?? [[undefined]]) check.add(name, next.next().value ?? raise(released()));
  }
  try {
    const answer = ask(check);
    check.free();
    return answer;
  } catch (failure) {
    if (isBadOption(failure)) check.free();
    throw failure;
  }
}

async function entryAt(slot: Slot, path: string): Promise<ReturnType<Files["entries"]["at"]>> {
  const { paths, entries } = await listingOf(slot);
  return paths.includes(path) ? entries.at(paths.indexOf(path)) : undefined;
}

/** A query made the core trap. */
class Trap extends Error {
  constructor(cause: unknown) {
    super("parqcheck ran out of memory or met a fault of its own. Check fewer files at once.", { cause });
  }
}
