// A session in a worker or, where workers are refused, on the page's own thread.
import { compile, prepare } from "../core/compile.ts";
import type { Handle, Listing, Progress } from "../core/listing.ts";
import { startWorker, translatedUrl } from "../core/runtime.ts";
import { Session } from "../core/session.ts";
import type { ReadOptions } from "../types.ts";
import { Channel } from "./channel.ts";
import { BATCH, type PageMethods, type Query, type SentEntry, type WorkerMethods } from "./protocol.ts";

export interface Connection {
  read(id: number, listing: Listing, options: ReadOptions, onProgress: (progress: Progress) => void): Promise<void>;
  query<Name extends Query>(name: Name, ...parameters: Parameters<Session[Name]>): ReturnType<Session[Name]>;
  close(): void;
}

export async function connect(): Promise<Connection> {
  const module = await compile();
  let remote: WorkerConnection | undefined;
  try {
    remote = new WorkerConnection(startWorker(!module));
    await remote.start(module);
    return remote;
  } catch {
    remote?.close();
  }
  const session = new Session(await prepare());
  await session.ready();
  const ids: number[] = [];
  return {
    read(id, ...rest) {
      ids.push(id);
      return session.read(id, ...rest);
    },
    query: (name, ...parameters) => Reflect.apply(session[name], session, parameters),
    close() {
      for (const id of ids) session.release(id);
    },
  };
}

interface Reading {
  listing: Listing;
  onProgress(progress: Progress): void;
  cancel: AbortController;
  open: Map<number, Handle>;
}

class WorkerConnection implements Connection {
  readonly #worker: Worker;
  readonly #channel: Channel<WorkerMethods>;
  readonly #sides = new Map<number, Reading>();

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#channel = new Channel(worker, this.#pageMethods());
    worker.addEventListener("error", () => this.#channel.close(new Error("The worker stopped.")));
  }

  start(module: WebAssembly.Module | undefined): Promise<void> {
    return this.#channel.call("start", module, translatedUrl());
  }

  async read(
    id: number,
    listing: Listing,
    options: ReadOptions,
    onProgress: (progress: Progress) => void,
  ): Promise<void> {
    this.#sides.set(id, { listing, onProgress, cancel: new AbortController(), open: new Map() });
    await this.#channel.call("read", id, { ...listing, entries: batchOf(listing, 0) }, options);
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
    const side = (id: number): Reading => this.#sides.get(id) ?? gone();
    return {
      progress: (id, progress) => this.#sides.get(id)?.onProgress(progress),
      entries: (id, batch) => batchOf(side(id).listing, batch),
      async open(id, index, tailBytes) {
        const { listing, cancel, open } = side(id);
        const entry = listing.entries[index];
        const handle = typeof entry === "function" ? await entry(tailBytes, cancel.signal) : gone();
        open.set(index, handle);
        return handle.size;
      },
      read: async (id, index, offset, length) => (side(id).open.get(index) ?? gone()).read(offset, length),
      close: (id, index) => this.#sides.get(id)?.open.delete(index),
    };
  }
}

function batchOf({ entries }: Listing, batch: number): SentEntry[] {
  return entries.slice(batch * BATCH, (batch + 1) * BATCH).map((entry) => typeof entry === "function" || entry);
}
