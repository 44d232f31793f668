// Supplies the bytes that the core asks for.
import type { Intake } from "../generated/bindings.js";
import type { Core } from "./instance.ts";
import { type Entry, explain, type Handle, type Listing, type Progress } from "./listing.ts";

const CONCURRENCY = 16;
/** Reads longer than this take turns, so that many long footers are never in memory at once. */
const LONG_READ_BYTES = 4 << 20;
/** How often to report progress, and to let a cancellation in when reads never wait. */
const BREATH_MS = 50;

export interface Job {
  listing: Listing;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Files that made the core trap. */
  fatal: Set<number>;
  /** Files that did not, by position. */
  cleared: Uint8Array;
}

/** Feeds `files` to the intake. Stops early if the job is cancelled or the core traps. */
export async function feed(core: Core, intake: Intake, files: Uint32Array, job: Job): Promise<void> {
  const reader = new Reader(core, intake, job);
  let [next, done, lastBreath] = [0, 0, performance.now()];
  async function work(): Promise<void> {
    for (let index = files[next++]; index !== undefined && reader.isLive(); index = files[next++]) {
      await reader.read(index);
      done++;
      if (performance.now() - lastBreath < BREATH_MS || !reader.isLive()) continue;
      lastBreath = performance.now();
      job.onProgress({ done, total: files.length });
      await new Promise((resume) => setTimeout(resume));
    }
  }
  const workers = Math.min(job.listing.concurrency ?? CONCURRENCY, files.length);
  await Promise.all(Array.from({ length: workers }, work));
  if (reader.isLive()) job.onProgress({ done, total: files.length });
}

class Reader {
  readonly #core: Core;
  readonly #intake: Intake;
  readonly #job: Job;
  #longReads: Promise<unknown> = Promise.resolve();

  constructor(core: Core, intake: Intake, job: Job) {
    this.#core = core;
    this.#intake = intake;
    this.#job = job;
  }

  isLive(): boolean {
    return !this.#core.trapped && !this.#job.signal.aborted;
  }

  async read(index: number): Promise<void> {
    const intake = this.#intake;
    if (this.#job.fatal.has(index)) return intake.trapped(index);
    const entry: Entry = this.#job.listing.entries[index];
    let file: Blob | Handle | undefined;
    try {
      file = typeof entry === "function" ? await entry(this.#core.tailBytes(), this.#job.signal) : entry;
      if (!file) return;
      const { size } = file;
      let request = this.#ask(index, file, () => intake.open(index, size));
      while (request) request = await request();
    } catch (failure) {
      if (this.isLive()) intake.unreadable(index, explain(failure));
    } finally {
      if (this.isLive()) this.#job.cleared[index] = 1;
      if (file && "close" in file) file.close?.();
    }
  }

  /** Makes a call into the core, and returns the read that it asks for. */
  #ask(index: number, file: Blob | Handle, call: () => number): Request | undefined {
    if (!this.isLive()) return undefined;
    let length: number;
    try {
      length = call();
    } catch {
      this.#core.trapped = true;
      this.#job.fatal.add(index);
      return undefined;
    }
    if (length === 0) return undefined;
    const offset = this.#intake.offset();
    const part = "read" in file ? { arrayBuffer: () => file.read(offset, length) } : this.#intake.slice(file);
    const request: Request = async () => {
      if (!this.isLive()) return undefined;
      const bytes = await part.arrayBuffer();
      const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
      return this.#ask(index, file, () => this.#intake.supply(index, view));
    };
    return length > LONG_READ_BYTES ? () => this.#inTurn(request) : request;
  }

  #inTurn(request: Request): ReturnType<Request> {
    const result = this.#longReads.then(request);
    this.#longReads = result.catch(() => undefined);
    return result;
  }
}

/** Reads, supplies, and resolves to the next request for the same file. */
type Request = () => Promise<Request | undefined>;
