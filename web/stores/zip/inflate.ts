// Inflates an entry with the platform's own decoder, a piece at a time.
import { type Archive, damaged, type Member, piecesOf } from "./archive.ts";

/** A decoder inflates all that it is handed at once, which can make it a thousand times longer. */
const FED_BYTES = 32 << 10;
/** Framed as gzip, the entry has its checksum verified by the decoder. */
const GZIP_HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

export interface Inflating {
  archive: Archive;
  signal: AbortSignal;
  onInflated(bytes: number): void;
}

/** `start` is where the entry's data does. Only a run to the end proves its size and checksum. */
export async function* inflate(member: Member, start: number, job: Inflating): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let readFailure: unknown;
  const feed = async (): Promise<void> => {
    const fail = (failure: unknown): void => {
      readFailure = failure;
      reader.cancel().catch(() => undefined);
    };
    // Each write is awaited, since Node would queue thousands.
    for await (const piece of framed(member, start, job.archive, fail)) await writer.write(piece as BufferSource);
    await writer.close();
  };
  // The reader hears of the decoder's failures too.
  feed().catch(() => undefined);
  const unlike = () => damaged(`this entry does not inflate to the size (${member.size} bytes) and checksum declared`);
  let length = 0;
  try {
    for (;;) {
      const piece = await reader.read().catch(() => undefined);
      job.signal.throwIfAborted();
      if (readFailure) throw readFailure;
      length += piece?.value?.length ?? 0;
      if (!piece || length > member.size || (piece.done && length < member.size)) throw unlike();
      if (piece.done) return;
      yield piece.value;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

async function* framed(
  { packedSize, checksum, size }: Member,
  start: number,
  archive: Archive,
  onFailure: (failure: unknown) => void,
): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(GZIP_HEADER);
  try {
    for await (const bytes of piecesOf(archive, start, packedSize))
      for (let fed = 0; fed < bytes.length; fed += FED_BYTES) yield bytes.subarray(fed, fed + FED_BYTES);
  } catch (failure) {
    return onFailure(failure);
  }
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, checksum, true);
  trailer.setUint32(4, size % 2 ** 32, true);
  yield new Uint8Array(trailer.buffer);
}
