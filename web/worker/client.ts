// A session in a worker or, where workers are refused, on the page's own thread.

import { compile, compileFirst, prepare } from "../core/compile.ts";
import {
  type Files,
  found,
  type Handle,
  type Listing,
  labelOf,
  type Progress,
  type Store,
  storeOf,
} from "../core/listing.ts";
import { startWorker, translatedUrl, zipUrl } from "../core/runtime.ts";
import { Session } from "../core/session.ts";
import type { Reading } from "../core/slots.ts";
import type { Given } from "../types.ts";
import { Channel } from "./channel.ts";
import { BATCH, type PageMethods, type Query, type SentEntry, type WorkerMethods } from "./protocol.ts";

export interface Connection {
  /** Resolves to what the side proved to be: a zip is a folder, and a bucket's address may be a file. */
  read(id: number, side: Listing | Store, options: Reading, onProgress: (progress: Progress) => void): Promise<Given>;
  query<Name extends Query>(name: Name, ...parameters: Parameters<Session[Name]>): ReturnType<Session[Name]>;
  close(): void;
}

export async function connect(): Promise<Connection> {
  const compiling = compileFirst();
  let remote: WorkerConnection | undefined;
  try {
    // The worker starts while the core compiles. Without wasm, a single file needs one made with the translation.
    remote = new WorkerConnection(await startWorker(false));
    const first = await compiling;
    if (!first.module && !translatedUrl()) {
      remote.close();
      remote = new WorkerConnection(await startWorker(true));
    }
    await remote.start(first);
    return remote;
  } catch {
    remote?.close();
  }
  const session = new Session(await prepare(), zipUrl());
  await session.ready();
  const ids: number[] = [];
  return {
    read(id, side, ...rest) {
      ids.push(id);
      return session.read(id, side, ...rest);
    },
    query: (name, ...parameters) => Reflect.apply(session[name], session, parameters),
    close() {
      for (const id of ids) session.release(id);
    },
  };
}

interface Served {
  store: Store;
  listings: Files[];
  onProgress(progress: Progress): void;
  cancel: AbortController;
  open: Map<number, Handle>;
}

class WorkerConnection implements Connection {
  readonly #worker: Worker;
  readonly #channel: Channel<WorkerMethods>;
  #handles = 0;
  readonly #sides = new Map<number, Served>();

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#channel = new Channel(worker, this.#pageMethods());
    worker.addEventListener("error", () => this.#channel.close(new Error("The worker stopped.")));
  }

  start(first: Parameters<WorkerMethods["start"]>[0]): Promise<void> {
    return this.#channel.call("start", first, translatedUrl(), zipUrl());
  }

  async read(
    id: number,
    side: Listing | Store,
    options: Reading,
    onProgress: (progress: Progress) => void,
  ): Promise<Given> {
    const cancel = new AbortController();
    const reading: Served = { store: storeOf(side), listings: [], onProgress, cancel, open: new Map() };
    this.#sides.set(id, reading);
    reading.store = await found(side, cancel.signal);
    cancel.signal.throwIfAborted();
    return this.#channel.call("read", id, labelOf(reading.store), options);
  }

  query<Name extends Query>(name: Name, ...parameters: Parameters<Session[Name]>): ReturnType<Session[Name]> {
    if (name === "release") {
      this.#sides.get(Number(parameters[0]))?.cancel.abort();
      this.#sides.delete(Number(parameters[0]));
    }
    return this.#channel.call("query", name, parameters) as ReturnType<Session[Name]>;
  }

  close(): void {
    this.#worker.terminate();
    for (const { cancel } of this.#sides.values()) cancel.abort();
    this.#channel.close(new DOMException("The panel was removed.", "AbortError"));
  }

  #pageMethods(): PageMethods {
    const gone = (): never => {
      throw new DOMException("The check was cancelled.", "AbortError");
    };
    const side = (id: number): Served => this.#sides.get(id) ?? gone();
    return {
      compileFull: () => compile("full"),
      progress: (id, progress) => this.#sides.get(id)?.onProgress(progress),
      async list(id, prefix) {
        const { store, listings, cancel } = side(id);
        const files = await store.list(prefix, cancel.signal);
        return { listing: listings.push(files) - 1, paths: files.paths, entries: batchOf(files, 0) };
      },
      entries: (id, listing, batch) => batchOf(side(id).listings[listing] ?? gone(), batch),
      open: async (id, listing, index, tailBytes) => {
        const { listings, cancel, open } = side(id);
        const entry = listings[listing]?.entries.at(index);
        const file = typeof entry === "function" ? await entry(tailBytes, cancel.signal) : undefined;
        if (!file || !("read" in file)) return gone();
        open.set(++this.#handles, file);
        return { handle: this.#handles, size: file.size };
      },
      read: async (id, handle, offset, length) => (side(id).open.get(handle) ?? gone()).read(offset, length),
      close: (id, handle) => {
        const open = this.#sides.get(id)?.open;
        open?.get(handle)?.close?.();
        open?.delete(handle);
      },
    };
  }
}

function batchOf({ paths, entries }: Files, batch: number): SentEntry[] {
  return Array.from({ length: Math.max(0, Math.min(BATCH, paths.length - batch * BATCH)) }, (_, index) => {
    const entry = entries.at(batch * BATCH + index);
    return typeof entry === "function" || entry;
  });
}
