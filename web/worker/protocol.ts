import type { Listing, Progress } from "../core/listing.ts";
import type { Session } from "../core/session.ts";
import type { ReadOptions } from "../types.ts";

export type Query = Exclude<keyof Session, "read" | "ready">;

/** A Blob crosses to the worker. `true` marks a file that stays on the page, to be read through it. */
export type SentEntry = Blob | true | undefined;

/** Entries cross a batch at a time, as they are needed: the browser keeps kilobytes for each copy of a File. */
export const BATCH = 250;

export interface WorkerMethods {
  start(module: WebAssembly.Module | undefined, translatedUrl: string | undefined): Promise<void>;
  /** The listing holds the first batch of entries. */
  read(id: number, listing: Omit<Listing, "entries"> & { entries: SentEntry[] }, options: ReadOptions): Promise<void>;
  query(name: Query, parameters: unknown[]): Promise<unknown>;
}

export interface PageMethods {
  progress(id: number, progress: Progress): void;
  entries(id: number, batch: number): SentEntry[];
  /** Resolves to the file's size. */
  open(id: number, index: number, tailBytes: number): Promise<number>;
  read(id: number, index: number, offset: number, length: number): Promise<ArrayBuffer | Uint8Array>;
  close(id: number, index: number): void;
}
