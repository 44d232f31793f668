// A zip's own bytes, wherever they lie.
import { type Handle, Unreadable } from "../../core/listing.ts";

export interface Archive {
  size: number;
  /** Shorter than asked only at the archive's end. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** Whether what `read` gives is the caller's alone. */
  givesCopies?: boolean;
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
    givesCopies: !("read" in file),
    async read(offset, most) {
      const length = Math.min(most, file.size - offset);
      if (length <= 0) return new Uint8Array();
      const read = await ("read" in file
        ? file.read(offset, length)
        : file.slice(offset, offset + length).arrayBuffer());
      if (read.byteLength !== length) throw new Unreadable("The zip changed while it was being read. Check it again.");
      return ArrayBuffer.isView(read) ? read : new Uint8Array(read);
    },
  };
}

export function damaged(cause: string): Unreadable {
  return new Unreadable(`The zip is damaged: ${cause}. Fetch it again, or have it made again.`);
}
