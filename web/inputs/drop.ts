// Dropped files and folders, as listings.
import { failing, type Listing } from "../core/listing.ts";
import { filesName, listingOf } from "./input.ts";

/** An entry where the browser gives one for a folder, else the file. */
export type Dropped = FileSystemDirectoryEntry | File;

/** Must be called while the drop event is being handled; the transfer is emptied after that. */
export function droppedItems(transfer: DataTransfer): Dropped[] {
  return [...transfer.items].flatMap((item) => {
    const entry = item.kind === "file" ? item.webkitGetAsEntry() : null;
    return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
}

export async function listDropped(
  items: Dropped[],
  signal: AbortSignal,
  onFound: (count: number) => void,
): Promise<Listing> {
  const [only] = items;
  if (items.every((item) => item instanceof File)) return listingOf(items);
  const alone = items.length === 1 && only;
  const listing: Listing = { name: alone ? only.name : "", given: "folder", paths: [], entries: [] };
  const add = (path: string, entry: Listing["entries"][number]): void => {
    listing.paths.push(path);
    listing.entries.push(entry);
  };
  let files = 0;

  async function addEntry(entry: FileSystemEntry, path: string, directories: Directory[]): Promise<void> {
    if (entry.isDirectory) {
      add(`${path}/`, undefined);
      directories.push([entry as FileSystemDirectoryEntry, `${path}/`]);
      return;
    }
    const file = new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    add(path, await file.catch(failing));
    files++;
  }

  async function addChildren([directory, prefix]: Directory, directories: Directory[]): Promise<void> {
    const reader = directory.createReader();
    // Chromium hands over 100 entries a call; only an empty batch means the end.
    const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    try {
      for (let batch = await nextBatch(); batch.length > 0 && !signal.aborted; batch = await nextBatch()) {
        await Promise.all(batch.map((entry) => addEntry(entry, prefix + entry.name, directories)));
        onFound(files);
      }
    } catch (failure) {
      add(prefix.slice(0, -1) || directory.name, failing(failure));
    }
  }

  const directories: Directory[] = [];
  for (const item of items) {
    if (item instanceof File) add(item.name, item);
    else directories.push([item, alone ? "" : `${item.name}/`]);
  }
  while (directories.length > 0) {
    await Promise.all(directories.splice(-DIRECTORIES_AT_ONCE).map((directory) => addChildren(directory, directories)));
    signal.throwIfAborted();
  }
  listing.name ||= filesName(listing.entries.filter(Boolean).length);
  return listing;
}

/** A directory still to list, and its path. */
type Directory = [FileSystemDirectoryEntry, string];

const DIRECTORIES_AT_ONCE = 16;
