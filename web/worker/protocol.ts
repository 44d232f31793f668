import type { Listing, Progress } from "../core/listing.ts";
import type { Session } from "../core/session.ts";
import type { ReadOptions } from "../types.ts";

export type Query = Exclude<keyof Session, "read" | "ready">;

/** A Blob crosses to the worker. `true` marks a file that stays on the page, to be read through it. */
export type SentEntry = Blob | true | undefined;

export interface WorkerMethods {
  start(module: WebAssembly.Module | undefined, translatedUrl: string | undefined): Promise<void>;
  /** Entries come in batches, so that the page stays responsive while 100,000 files cross. */
  append(id: number, entries: SentEntry[]): void;
  /** The listing holds the last batch. */
  read(id: number, listing: Omit<Listing, "entries"> & { entries: SentEntry[] }, options: ReadOptions): Promise<void>;
  query(name: Query, parameters: unknown[]): Promise<unknown>;
}

export interface PageMethods {
  progress(id: number, progress: Progress): void;
  /** Resolves to the file's size. */
  open(id: number, index: number, tailBytes: number): Promise<number>;
  read(id: number, index: number, offset: number, length: number): Promise<ArrayBuffer | Uint8Array>;
  close(id: number, index: number): void;
}
