// A side as the core's host sees it: paths, and a way to get at each one's bytes.
import type { ErrorCode, Given } from "../types.ts";

type Awaitable<T> = T | Promise<T>;

export interface Handle {
  size: number;
  read(offset: number, length: number): Awaitable<ArrayBuffer | Uint8Array>;
  /** As `read`, at once, and into the core's own memory. Returns how many bytes there were. */
  readInto?(bytes: Uint8Array, offset: number): number;
  /** As `read`, in pieces, where a long range is not at hand whole. */
  stream?(offset: number, length: number): AsyncIterable<Uint8Array>;
  close?(): void;
}

/** Opens a file that is not at hand. The first read will be of its last `tailBytes`. */
export type Opener<Opened = Handle> = (tailBytes: number, signal: AbortSignal) => Awaitable<Opened>;

/** `undefined` for a directory. */
export type Entry = Blob | Opener | undefined;

/** What is known of a side before it is listed. */
export interface Label {
  name: string;
  given: Given;
  /** Where the host knows it, the side's whole path, with `/` between segments. */
  location?: string | undefined;
  /** Where the host can see one, the folder of a table that the side is inside. */
  enclosingTable?: string | undefined;
  /** How many files to read at once. */
  concurrency?: number | undefined;
}

export interface Files {
  /** Relative to the side's root. A directory's ends with a slash. */
  paths: string[];
  /** By the position of the path. They may be elsewhere until they are opened. */
  entries: { at(index: number): Entry | Opener<Blob | Handle | undefined> };
}

/** Wherever a side's files live. The core reads only what a listing has named. */
export interface Store extends Label {
  /** The files whose paths start with `prefix`. */
  list(prefix: string, signal: AbortSignal): Awaitable<Files>;
}

/** A side whose paths are all at hand. */
export interface Listing extends Label, Files {
  entries: Entry[];
  /** Where the side is a host's store or a bucket, the listing is empty and only stands for what this finds. */
  find?(signal: AbortSignal): Awaitable<Store>;
}

export function labelOf({ name, given, location, enclosingTable, concurrency }: Label): Label {
  return { name, given, location, enclosingTable, concurrency };
}

export function storeOf(side: Listing | Store): Store {
  return "list" in side ? side : { ...labelOf(side), list: (prefix) => startingWith(prefix, side) };
}

/** A failure to find the side becomes its store's. */
export async function found(side: Listing | Store, signal: AbortSignal): Promise<Store> {
  try {
    return "find" in side && side.find ? await side.find(signal) : storeOf(side);
  } catch (failure) {
    return unlistable(side, failure);
  }
}

export function unlistable(label: Label, failure: unknown): Store {
  return { ...labelOf(label), list: () => Promise.reject(failure) };
}

export function startingWith(prefix: string, files: Files): Files {
  if (prefix === "") return files;
  const kept = [...files.paths.keys()].filter((index) => files.paths[index]?.startsWith(prefix));
  const at = (index: number) => files.entries.at(kept[index] ?? files.paths.length);
  return { paths: kept.map((index) => files.paths[index] ?? ""), entries: { at } };
}

export interface Amount {
  done: number;
  total: number;
}

/** Counts files. */
export interface Progress extends Amount {
  /** Counts the bytes of a zip's deflated entries, one of which can take minutes. */
  inflated?: Amount;
}

/** A failure to get at bytes, whose message already says what to do. */
export class Unreadable extends Error {
  override name = "Unreadable";
  readonly code: ErrorCode;

  constructor(message: string, code: ErrorCode = "unreadable") {
    super(message);
    this.code = code;
  }
}

/** Goes by the name, since the failure may come from another thread or script. */
export function codeOf(failure: unknown): ErrorCode | undefined {
  return failure instanceof Error && failure.name === "Unreadable" ? (failure as Unreadable).code : undefined;
}

/** The message that a report gives for a failure to get at a file's bytes. */
export function explain(failure: unknown): string {
  const { name, message } = failure instanceof Error ? failure : new Error(String(failure));
  if (name === "Unreadable") return message;
  if (name === "NotReadableError" || name === "NotFoundError") {
    return "The file was changed, moved or deleted after it was chosen, or may not be read. Choose it again.";
  }
  return `The file could not be read (${message}). Check that it exists and that you may read it.`;
}

/** Stands for a file or folder that is already known to be unreadable. */
export function failing(failure: unknown): Opener {
  return () => Promise.reject(failure);
}
