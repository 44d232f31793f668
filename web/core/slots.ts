// Keeps sides in one sound core. Those that a trap has taken with it are read again.
// The first trap of the small build replaces it with the full one.
import type { Side } from "../generated/bindings.js";
import { isNamedZip } from "../stores/archives.ts";
import { loadZipReader } from "../stores/zip-loader.ts";
import type { Query, ReadOptions } from "../types.ts";
import { type Code, type Core, instantiate } from "./instance.ts";
import {
  type Files,
  found,
  type Listing,
  type Progress,
  type Store,
  storeOf,
  Unreadable,
  unlistable,
} from "./listing.ts";
import { memberStores } from "./members.ts";
import { type Job, serve } from "./serving.ts";

const NO_ZIP_READER =
  "The zip reader could not be loaded. Reload the page; if that fails, the site must serve zip.js beside the script.";

/** Each has many requests of its own in flight. */
const MEMBERS_AT_ONCE = 4;

/** How a side is read, with what only hosts set. */
export interface Reading extends ReadOptions {
  /** Read each of its subfolders, files or tables as a side of its own. */
  split?: boolean | undefined;
  /** A file of this name is no member. */
  manifestName?: string | undefined;
  queries?: Query[] | undefined;
  listsRowGroups?: boolean;
}

export interface Slot extends Job {
  options: Reading;
  /** How many fatal files were known when a pass last ran to its end. */
  scouted: number;
  /** The side, and the core whose memory it lives in. */
  loaded?: { core: Core; side: Side } | undefined;
  loading?: Promise<void> | undefined;
  /** Set on a folder that was split, which is then not read itself. */
  members?: Members | undefined;
  /** The files beside its members that are named as manifests are. */
  manifests?: string[];
  /** Set on a member that is to be split in its turn, so that two reports do not both do it. */
  splitting?: Promise<boolean> | undefined;
}

type Members = [name: string, slot: Slot][];

export function slotFor(
  side: Listing | Store,
  options: Reading,
  signal: AbortSignal,
  onProgress: Job["onProgress"],
): Slot {
  return { store: storeOf(side), options, signal, onProgress, ...unread() };
}

/** The slots that hold sides: its members, or else itself. */
export function leavesOf(slot: Slot): Slot[] {
  return slot.members?.map(([, member]) => member) ?? [slot];
}

/** Lets go of the side. It is read again if it is asked for. */
export function unload(slot: Slot): void {
  if (slot.loaded && !slot.loaded.core.trapped) slot.loaded.side.free();
  slot.loaded = undefined;
}

export async function listingOf(slot: Slot): Promise<Files> {
  const files = slot.listings.get("") ?? (await slot.store.list("", slot.signal));
  slot.listings.set("", files);
  return files;
}

export class Slots {
  #code: Code;
  readonly #zipUrl: string | undefined;
  #core: Promise<Core>;

  constructor(code: Code, zipUrl: string | undefined) {
    this.#code = code;
    this.#zipUrl = zipUrl;
    this.#core = instantiate(code);
  }

  /** Finds out what the side is, and reads it. */
  async read(slot: Slot, side: Listing | Store): Promise<void> {
    slot.store = await found(side, slot.signal);
    // A zip that is cut right after a stored entry ends as Parquet does, and only its name asks for a look at its head.
    if (slot.store.given === "file" && isNamedZip(slot.store.name)) await this.#unzip(slot);
    await this.#readFound(slot);
    if (slot.isZip) {
      await this.#unzip(slot);
      await this.#readFound(slot);
    }
  }

  /** Puts a member's own members in its place, as `sales.orders`. Resolves to whether it had any. */
  splitFurther(whole: Slot, member: Slot): Promise<boolean> {
    const split = async (): Promise<boolean> => {
      const files = member.store.given === "file" ? undefined : await listingOf(member).catch(() => undefined);
      const inner = files ? await this.#membersOf(member, files) : [];
      if (inner.length === 0) return false;
      await this.#readAll(inner.map(([, slot]) => slot));
      whole.members = whole.members?.flatMap(
        ([name, slot]): Members =>
          slot === member ? inner.map(([own, table]) => [`${name}.${own}`, table]) : [[name, slot]],
      );
      unload(member);
      return true;
    };
    member.splitting ??= split();
    return member.splitting;
  }

  /** The sides, all in one sound core. Rejects if one is released meanwhile. */
  async sides(slots: Slot[]): Promise<[Core, Side[]]> {
    for (;;) {
      const core = await this.soundCore();
      if (slots.some(({ signal }) => signal.aborted)) throw released();
      const sides = slots.flatMap(({ loaded }) => (loaded?.core === core ? [loaded.side] : []));
      if (sides.length === slots.length) return [core, sides];
      for (const slot of slots.filter(({ loaded }) => loaded?.core !== core)) {
        slot.loading ??= this.#load(slot, core).finally(() => {
          slot.loading = undefined;
        });
        await slot.loading;
      }
    }
  }

  async soundCore(): Promise<Core> {
    const current = this.#core;
    const core = await current;
    if (!core.trapped) return core;
    if (this.#core === current) this.#core = this.#nextCore();
    return this.soundCore();
  }

  /** Makes a call that involves no side. */
  async ask<T>(call: (core: Core) => T): Promise<T> {
    const core = await this.soundCore();
    if (core.trapped) return this.ask(call);
    try {
      return call(core);
    } catch (failure) {
      if (isBadOption(failure)) throw failure;
      core.trapped = true;
      if (core.isSmall) return this.ask(call);
      throw failure;
    }
  }

  async #nextCore(): Promise<Core> {
    const { loadFull } = this.#code;
    try {
      if (loadFull) this.#code = { module: await loadFull() };
    } catch (failure) {
      // Those who wait now fail. Later checks may need no more than the small build.
      this.#core = instantiate(this.#code);
      throw failure;
    }
    return instantiate(this.#code);
  }

  async #readFound(slot: Slot): Promise<void> {
    // What cannot be listed is read whole, which gives its error.
    const files =
      slot.options.split && slot.store.given !== "file" ? await listingOf(slot).catch(() => undefined) : undefined;
    if (!files) return void (await this.sides([slot]));
    slot.members = await this.#membersOf(slot, files);
    await this.#readAll(leavesOf(slot));
  }

  async #membersOf(slot: Slot, files: Files): Promise<Members> {
    const [members, manifests] = JSON.parse(
      await this.ask((core) => core.members(files.paths.join("\0"), slot.options.manifestName)),
    );
    slot.manifests = manifests;
    const options = { ...slot.options, split: false };
    const total = files.paths.filter((path) => !path.endsWith("/")).length;
    let done = 0;
    return memberStores(slot.store, files, members).map(([name, store]) => {
      let own = 0;
      const tell = (progress: Progress): void => {
        done += progress.done - own;
        own = progress.done;
        slot.onProgress({ done, total });
      };
      return [name, slotFor(store, options, slot.signal, tell)];
    });
  }

  async #readAll(members: Slot[]): Promise<void> {
    const waiting = members.values();
    const work = async (): Promise<void> => {
      for (const member of waiting) await this.read(member, member.store);
    };
    await Promise.all(Array.from({ length: MEMBERS_AT_ONCE }, work));
  }

  /** Puts the folder inside a zip in the zip's place, yet to be read. */
  async #unzip(slot: Slot): Promise<void> {
    const { store, signal, options, onProgress } = slot;
    let latest: Progress = { done: 0, total: 0 };
    const tell = (change: Partial<Progress>): void => {
      latest = { ...latest, ...change };
      onProgress(latest);
    };
    const bareKeys = options.partitioning?.directories?.length ?? 0;
    const inside = await loadZipReader(this.#zipUrl)
      .catch(() => raise(new Unreadable(NO_ZIP_READER)))
      .then(({ unzip }) => unzip(store, { bareKeys, signal, onProgress: (inflated) => tell({ inflated }) }))
      .catch((failure: unknown) => unlistable(store, failure));
    if (!inside || signal.aborted) return;
    unload(slot);
    Object.assign(slot, unread(), { store: inside, onProgress: tell, isZip: false });
  }

  async #load(slot: Slot, core: Core): Promise<void> {
    if (core.trapped) return;
    const { name, given, location, enclosingTable } = slot.store;
    if (slot.isFatal) {
      slot.loaded = { core, side: core.Queue.trappedSide(name) };
      return;
    }
    const options = { ...slot.options, location, enclosingTable, everyTable: slot.options.split };
    const queue = attempt(core, slot, () => new core.Queue(name, given, options));
    if (!queue) return;
    // After a trap, the files not yet tried go first and alone: many fatal files then cost one more pass, not one each.
    const isScouting = slot.fatal.size > slot.scouted;
    await serve(core, queue, slot, isScouting);
    if (core.trapped) return;
    slot.scouted = slot.fatal.size;
    if (slot.signal.aborted || isScouting) return queue.free();
    const side = attempt(core, slot, () => queue.finish());
    if (side) slot.loaded = { core, side };
  }
}

function unread(): Pick<Slot, "listings" | "fatal" | "cleared" | "scouted"> {
  return { listings: new Map(), fatal: new Set(), cleared: [], scouted: 0 };
}

/** The core throws a TypeError for a bad option, and is none the worse for it. */
export function isBadOption(failure: unknown): boolean {
  return failure instanceof TypeError;
}

/** Makes a call about a whole side. If it traps, the side is to blame, and there is no result. */
function attempt<T>(core: Core, slot: Slot, call: () => T): T | undefined {
  try {
    return call();
  } catch (failure) {
    if (isBadOption(failure)) throw failure;
    core.trapped = true;
    if (!core.isSmall) slot.isFatal = true;
    return undefined;
  }
}

export function released(): Error {
  return new DOMException("The check was cancelled.", "AbortError");
}

export function raise(error: Error): never {
  throw error;
}
