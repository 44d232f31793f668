// A zip's own bytes, wherever they lie.
import { type Handle, Unreadable } from "../../core/listing.ts";
import { bytesOf, pieces } from "../../core/pieces.ts";

const READ_BYTES = 1 << 20;
const STREAMED_BYTES = 8 << 20;

export interface Archive {
  size: number;
  /** Shorter than asked only at the archive's end. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** Set where the zip is one. */
  blob?: Blob | undefined;
}

/** What an entry's place and form are, by the zip's directory. */
export interface Member {
  path: string;
  /** Of its header. */
  offset: number;
  /** Where the next entry starts, or the directory. */
  end: number;
  size: number;
  packedSize: number;
  method: number;
  checksum: number;
  isEncrypted: boolean;
  isLink: boolean;
}

export function archiveOf(file: Blob | Handle): Archive {
  return {
    size: file.size,
    blob: "read" in file ? undefined : file,
    async read(offset, most) {
      const length = Math.min(most, file.size - offset);
      if (length <= 0) return new Uint8Array();
      const read = await ("read" in file
        ? file.read(offset, length)
        : file.slice(offset, offset + length).arrayBuffer());
      if (read.byteLength !== length) throw new Unreadable("The zip changed while it was being read. Check it again.");
      return bytesOf(read);
    },
  };
}

/** A long range. A piece is good only until the next is asked for. */
export async function* piecesOf(archive: Archive, start: number, length: number): AsyncGenerator<Uint8Array> {
  const [{ blob }, end] = [archive, start + length];
  if (blob) {
    // A buffer for each read would take a tab hundreds of megabytes, before the browser collects them.
    for (let at = start; at < end; at += STREAMED_BYTES)
      yield* pieces(blob.slice(at, Math.min(at + STREAMED_BYTES, end)));
    return;
  }
  const readAhead = (at: number): Promise<Uint8Array> => {
    const bytes = archive.read(at, Math.min(READ_BYTES, end - at));
    // It fails when it is awaited, which it may never be.
    bytes.catch(() => undefined);
    return bytes;
  };
  for (let [at, next] = [start, readAhead(start)]; at < end; at += READ_BYTES) {
    const bytes = await next;
    next = readAhead(at + READ_BYTES);
    yield bytes;
  }
}

export function damaged(cause: string): Unreadable {
  return new Unreadable(`The zip is damaged: ${cause}. Fetch it again, or have it made again.`);
}
