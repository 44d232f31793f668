// Answers the core's requests from a store.
import type { Queue } from "../generated/bindings.js";
import { refuseArchive, startsAsZip } from "../stores/archives.ts";
import type { Core } from "./instance.ts";
import { codeOf, explain, type Files, type Handle, type Opener, type Progress, type Store } from "./listing.ts";
import { bytesOf, type Part, PIECE_BYTES, pieces } from "./pieces.ts";

const CONCURRENCY = 16;
/** Reads longer than this take turns, so that many long footers are never in memory at once. */
const LONG_READ_BYTES = 4 << 20;
/** How often to report progress, and to let a cancellation in when reads never wait. */
const BREATH_MS = 50;

/** A request crosses as five numbers: its id, its kind, the file, and the start and length of a range. */
const REQUEST_NUMBERS = 5;
const [LIST, TAIL, RANGE] = [0, 1, 2];
/** What `Queue.answer` says follows. */
const [FILE_IS_DONE, NEXT_PIECE] = [0, 1];

export interface Job {
  store: Store;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** By prefix. They are kept, so that a file has the same position when the side is read again. */
  listings: Map<string, Files>;
  /** Files that made the core trap. */
  fatal: Set<number>;
  /** Files that did not, by position. */
  cleared: boolean[];
  /** Whether the side as a whole made the core trap, as one too large for its memory does. */
  isFatal?: boolean;
  /** Whether the side is one file that proved to start as a zip does. */
  isZip?: boolean;
}

/** A request for bytes, of a file that is open. */
interface Read {
  id: number;
  position: number;
  file: Blob | Handle;
  size: number;
  /** Of what is yet to be given. */
  offset: number;
  end: number;
}

/**
 * Serves the queue until it asks no more, the job is cancelled or the core traps. With `isScouting`, the files that
 * are known to be harmless are not read, and the result is only which of the others trap.
 */
export function serve(core: Core, queue: Queue, job: Job, isScouting: boolean): Promise<void> {
  return new Server(core, queue, job, isScouting).run();
}

class Server {
  readonly #core: Core;
  readonly #queue: Queue;
  readonly #job: Job;
  readonly #isScouting: boolean;
  readonly #listed: Files[] = [];
  /** Files of which the core will ask more. */
  readonly #open = new Map<number, Blob | Handle>();
  #longReads: Promise<unknown> = Promise.resolve();

  constructor(core: Core, queue: Queue, job: Job, isScouting: boolean) {
    this.#core = core;
    this.#queue = queue;
    this.#job = job;
    this.#isScouting = isScouting;
  }

  async run(): Promise<void> {
    const most = this.#job.store.concurrency ?? CONCURRENCY;
    let [running, lastBreath] = [0, performance.now()];
    let wake = (): void => {};
    const finished = (): void => {
      running--;
      wake();
    };
    for (;;) {
      const batch = this.#call(undefined, () => this.#queue.requests(most - running)) ?? new Float64Array();
      for (let at = 0; at < batch.length; at += REQUEST_NUMBERS) {
        running++;
        this.#answer(batch[at], batch[at + 1], batch[at + 2], batch[at + 3], batch[at + 4]).then(finished);
      }
      if (running === 0) break;
      await new Promise<void>((resume) => {
        wake = resume;
      });
      if (performance.now() - lastBreath < BREATH_MS) continue;
      this.#tellProgress();
      // In Node, a timeout takes a millisecond at least.
      await new Promise<void>((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
      lastBreath = performance.now();
    }
    this.#tellProgress();
    for (const file of this.#open.keys()) this.#close(file);
  }

  #isLive(): boolean {
    return !this.#core.trapped && !this.#job.signal.aborted;
  }

  #tellProgress(): void {
    const [done = 0, total = 0] = this.#call(undefined, () => this.#queue.progress()) ?? [];
    if (this.#isLive()) this.#job.onProgress({ done, total });
  }

  /** Never rejects: a failure is the request's answer. */
  async #answer(id = 0, kind = 0, file = 0, start = 0, length = 0): Promise<void> {
    const { fatal, cleared } = this.#job;
    const position = kind === LIST ? undefined : file;
    let isDone = true;
    try {
      if (kind === LIST) await this.#list(id);
      else if (fatal.has(file) || (this.#isScouting && cleared[file]))
        this.#call(undefined, () => this.#queue.trapped(id));
      else {
        const opened = await this.#opening(file, kind === TAIL ? length : this.#core.tailBytes());
        const read = this.#begin(id, file, opened, kind, start, length);
        isDone = this.#readAtOnce(read) ?? (await this.#read(read));
      }
    } catch (failure) {
      this.#call(position, () => this.#queue.unreadable(id, explain(failure), codeOf(failure)));
    }
    if (position === undefined || !isDone) return;
    if (this.#isLive()) cleared[file] = true;
    this.#close(file);
  }

  async #list(id: number): Promise<void> {
    const { store, listings, signal } = this.#job;
    const prefix = this.#call(undefined, () => this.#queue.prefix(id)) ?? "";
    const files = listings.get(prefix) ?? (await store.list(prefix, signal));
    listings.set(prefix, files);
    this.#listed.push(files);
    this.#call(undefined, () => this.#queue.listed(id, files.paths.join("\0")));
  }

  #opening(position: number, tailBytes: number): ReturnType<Opener<Blob | Handle | undefined>> {
    const entry = this.#open.get(position) ?? this.#listedAt(position, ({ entries }, index) => entries.at(index));
    return typeof entry === "function" ? entry(tailBytes, this.#job.signal) : entry;
  }

  #begin(
    id: number,
    position: number,
    file: Blob | Handle | undefined,
    kind: number,
    start: number,
    length: number,
  ): Read {
    if (!file) throw new Error("it is a directory");
    this.#open.set(position, file);
    const { size } = file;
    const offset = kind === TAIL ? Math.max(0, size - length) : Math.min(start, size);
    return { id, position, file, size, offset, end: kind === RANGE ? Math.min(offset + length, size) : size };
  }

  /** Whether the file is done with; `undefined` if its bytes must be waited for. */
  #readAtOnce(read: Read): boolean | undefined {
    const { file, offset, end } = read;
    let after = NEXT_PIECE;
    if (this.#isLive() && offset < end) {
      if (!("readInto" in file && file.readInto)) return undefined;
      for (let at = offset; at < end && after === NEXT_PIECE; at += PIECE_BYTES) {
        const room = this.#call(read.position, () => this.#room(Math.min(PIECE_BYTES, end - at)));
        after = room ? this.#answerFrom(room, file.readInto(room, at), read) : FILE_IS_DONE;
      }
    }
    return this.#conclude(read, after);
  }

  /** Resolves to whether the file is done with. */
  async #read(read: Read): Promise<boolean> {
    const part = partOf(read.file, read.offset, read.end - read.offset);
    if (part.size <= PIECE_BYTES) return this.#conclude(read, this.#give(read, bytesOf(await part.arrayBuffer())));
    const supply = async (): Promise<boolean> => {
      for await (const piece of this.#isLive() ? pieces(part) : []) {
        const after = this.#give(read, piece);
        if (after !== NEXT_PIECE) return this.#conclude(read, after);
      }
      return this.#conclude(read, NEXT_PIECE);
    };
    if (part.size <= LONG_READ_BYTES) return supply();
    const result = this.#longReads.then(supply);
    this.#longReads = result.catch(() => undefined);
    return result;
  }

  /** Returns what the core says follows. */
  #give(read: Read, piece: Uint8Array): number {
    const room = this.#call(read.position, () => this.#room(piece.length));
    room?.set(piece);
    return room ? this.#answerFrom(room, room.length, read) : FILE_IS_DONE;
  }

  /** A view of the core's memory, good until the next call into it. */
  #room(length: number): Uint8Array {
    // The call may grow the memory, which then has another buffer.
    const address = this.#queue.room(length);
    return new Uint8Array(this.#core.memory.buffer, address, length);
  }

  #answerFrom(room: Uint8Array, length: number, read: Read): number {
    if (read.offset === 0 && length > 0) this.#lookAtHead(room.subarray(0, length), read.position);
    read.offset += length;
    return this.#call(read.position, () => this.#queue.answer(read.id, read.size, length)) ?? FILE_IS_DONE;
  }

  /** An empty piece says that no more will come. */
  #conclude(read: Read, after: number): boolean {
    return (after === NEXT_PIECE ? this.#give(read, new Uint8Array()) : after) === FILE_IS_DONE;
  }

  /** The core asks for the head of any file that is not Parquet, so telling an archive costs no read. */
  #lookAtHead(head: Uint8Array, position: number): void {
    if (this.#job.store.given === "file" && startsAsZip(head)) this.#job.isZip = true;
    else refuseArchive(head, this.#listedAt(position, ({ paths }, index) => paths[index]) ?? "");
  }

  #listedAt<T>(position: number, take: (files: Files, index: number) => T): T | undefined {
    let index = position;
    for (const files of this.#listed) {
      if (index < files.paths.length) return take(files, index);
      index -= files.paths.length;
    }
    return undefined;
  }

  #close(position: number): void {
    const file = this.#open.get(position);
    this.#open.delete(position);
    if (file && "close" in file) file.close?.();
  }

  /** Makes a call into the core. If that traps, `file` is to blame or, without one, the side. */
  #call<T>(file: number | undefined, call: () => T): T | undefined {
    try {
      return this.#isLive() ? call() : undefined;
    } catch {
      this.#core.trapped = true;
      if (this.#core.isSmall) return undefined;
      // A file that was read once is not the cause. Blaming each in turn would cost a pass for each.
      if (file === undefined || this.#job.cleared[file]) this.#job.isFatal = true;
      else this.#job.fatal.add(file);
      return undefined;
    }
  }
}

function partOf(file: Blob | Handle, offset: number, size: number): Part {
  if (!("read" in file)) return file.slice(offset, offset + size);
  return { size, arrayBuffer: () => file.read(offset, size), pieces: () => file.stream?.(offset, size) };
}
