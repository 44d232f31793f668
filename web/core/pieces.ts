// A part of a file, a piece at a time: the core walks one piece of a long footer while the browser reads the next.
import type { Handle } from "./listing.ts";

/** A Blob, or one read of a handle. */
export interface Part {
  size: number;
  arrayBuffer(): ReturnType<Handle["read"]>;
  stream?(): ReadableStream<Uint8Array>;
  pieces?(): AsyncIterable<Uint8Array> | undefined;
}

export const PIECE_BYTES = 512 << 10;
/** Below this, a stream costs more to set up than it saves. */
const STREAMED_BYTES = 2 << 20;

/** Chromium collects a stream that only its own pending read refers to, and that read then never ends. */
const inUse = new Set<ReadableStreamBYOBReader>();

/** A piece is good only until the next is asked for. */
export async function* pieces(part: Part): AsyncGenerator<Uint8Array> {
  const own = part.size > STREAMED_BYTES ? part.pieces?.() : undefined;
  if (own) return yield* own;
  const reader = part.size > STREAMED_BYTES ? readerOf(part) : undefined;
  if (reader) return yield* streamed(reader, part.size);
  const bytes = bytesOf(await part.arrayBuffer());
  for (let at = 0; at < bytes.byteLength; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export function bytesOf(read: ArrayBuffer | Uint8Array): Uint8Array {
  return ArrayBuffer.isView(read) ? read : new Uint8Array(read);
}

function readerOf(part: Part): ReadableStreamBYOBReader | undefined {
  try {
    return part.stream?.().getReader({ mode: "byob" });
  } catch {
    // In older Safari, a Blob's stream cannot fill the caller's buffer.
    return undefined;
  }
}

/** One buffer serves every piece, since fresh memory costs more than the read. */
async function* streamed(reader: ReadableStreamBYOBReader, size: number): AsyncGenerator<Uint8Array> {
  let left = size;
  inUse.add(reader);
  try {
    for (let buffer = new ArrayBuffer(PIECE_BYTES); ; ) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      left -= value.byteLength;
      yield value;
      buffer = value.buffer;
    }
  } catch (failure) {
    // Chromium calls a file that changed under a stream a "network error".
    throw new DOMException(String(failure), "NotReadableError");
  } finally {
    inUse.delete(reader);
    if (left > 0) reader.cancel().catch(() => undefined);
  }
}
