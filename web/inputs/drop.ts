// Dropped files and folders, as listings.
import { type Entry, failing, type Listing } from "../core/listing.ts";
import { filesName, listingOf } from "./input.ts";

/** A dropped folder, or one inside it. */
interface Folder {
  name: string;
  /** Chromium leaves names that it deems unsafe out of a handle's listing, and does not say so. */
  isFiltered?: boolean;
  /** Each batch holds folders, and files by name that are yet to be got. */
  batches(): AsyncIterable<Child[]>;
}

type Child = Folder | { name: string; file(): Promise<File> };

export type Dropped = Folder | File;

const FOLDERS_AT_ONCE = 16;
const BATCH = 100;

/** Must be called while the drop event is being handled; the transfer is emptied after that. */
export function droppedItems(transfer: DataTransfer): Dropped[] {
  return [...transfer.items].flatMap((item: DataTransferItem & HandleSource) => {
    const entry = item.kind === "file" ? item.webkitGetAsEntry() : null;
    if (!entry?.isDirectory) return item.getAsFile() ?? [];
    // Chromium cannot list an entry on a page opened from disk, but it can list a handle.
    const handle = location.protocol === "file:" ? item.getAsFileSystemHandle?.() : undefined;
    return handle ? fromHandle(entry.name, handle) : fromEntry(entry as FileSystemDirectoryEntry);
  });
}

export async function listDropped(
  items: Dropped[],
  signal: AbortSignal,
  onFound: (count: number) => void,
): Promise<Listing> {
  if (items.every((item) => item instanceof File)) return listingOf(items);
  const [paths, entries]: [string[], Entry[]] = [[], []];
  const waiting: [Folder, prefix: string][] = [];
  let files = 0;

  function add(path: string, entry: Entry): void {
    paths.push(path);
    entries.push(entry);
    if (entry) files++;
  }

  async function addChild(child: Child, prefix: string): Promise<void> {
    if ("file" in child) return add(prefix + child.name, await child.file().catch(failing));
    add(`${prefix}${child.name}/`, undefined);
    waiting.push([child, `${prefix}${child.name}/`]);
  }

  async function addChildren([folder, prefix]: [Folder, string]): Promise<void> {
    try {
      for await (const batch of folder.batches()) {
        if (signal.aborted) return;
        await Promise.all(batch.map((child) => addChild(child, prefix)));
        onFound(files);
      }
    } catch (failure) {
      add(prefix.slice(0, -1) || folder.name, failing(failure));
    }
  }

  const only = items.length === 1 ? items[0] : undefined;
  for (const item of items) {
    if (item instanceof File) add(item.name, item);
    else waiting.push([item, only ? "" : `${item.name}/`]);
  }
  while (waiting.length > 0) {
    await Promise.all(waiting.splice(-FOLDERS_AT_ONCE).map(addChildren));
    signal.throwIfAborted();
  }
  const given = items.some((item) => "isFiltered" in item) ? "filtered_folder" : "folder";
  return { name: only?.name ?? filesName(files), given, paths, entries };
}

function fromEntry(directory: FileSystemDirectoryEntry): Folder {
  const child = (entry: FileSystemEntry): Child =>
    entry.isDirectory
      ? fromEntry(entry as FileSystemDirectoryEntry)
      : {
          name: entry.name,
          file: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
        };
  return {
    name: directory.name,
    async *batches() {
      const reader = directory.createReader();
      const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      // Chromium hands over 100 entries a call; only an empty batch means the end.
      for (let batch = await next(); batch.length > 0; batch = await next()) yield batch.map(child);
    },
  };
}

interface HandleSource {
  getAsFileSystemHandle?(): Promise<DirectoryHandle>;
}

interface DirectoryHandle {
  kind: "directory";
  name: string;
  values(): AsyncIterable<DirectoryHandle | FileSystemFileHandle>;
}

function fromHandle(name: string, directory: DirectoryHandle | Promise<DirectoryHandle>): Folder {
  return {
    name,
    isFiltered: true,
    async *batches() {
      const batch: Child[] = [];
      for await (const handle of (await directory).values()) {
        batch.push(
          handle.kind === "file"
            ? { name: handle.name, file: () => handle.getFile() }
            : fromHandle(handle.name, handle),
        );
        if (batch.length === BATCH) yield batch.splice(0);
      }
      yield batch;
    },
  };
}
