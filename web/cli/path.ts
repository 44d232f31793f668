// A path on disk, as a listing.
import {
  closeSync,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { type Entry, failing, type Handle, type Listing, Unreadable } from "../core/listing.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder. Check the path.",
  EACCES: "You may not read it. Check its permissions.",
  EISDIR: "It is a folder. Give a file.",
};

export function listPath(path: string): Listing {
  const alone = (entry: Entry): Listing => ({
    name: path || '""',
    given: "file",
    paths: [path || '""'],
    entries: [entry],
  });
  try {
    const stats = statSync(path);
    // A pipe, as in `<(pg_dump -s)`, can be read only once and from its start.
    if (!stats.isDirectory()) return alone(stats.isFile() ? () => openFile(path) : new Blob([readFileSync(path)]));
    const listing: Listing = { name: path, given: "folder", paths: [], entries: [] };
    addChildren(listing, path, "", [realpathSync(path)]);
    return listing;
  } catch (failure) {
    return alone(failing(explained(failure)));
  }
}

/** `ancestors` are real paths, so that a link back to one of them is not followed. */
function addChildren(listing: Listing, directory: string, prefix: string, ancestors: string[]): void {
  for (const child of readdirSync(directory, { withFileTypes: true })) {
    const add = (path: string, entry: Entry): void => {
      listing.paths.push(path);
      listing.entries.push(entry);
    };
    const [path, relative] = [join(directory, child.name), prefix + child.name];
    try {
      const kind: Pick<Dirent, "isDirectory" | "isFile"> = child.isSymbolicLink() ? statSync(path) : child;
      if (kind.isFile()) add(relative, () => openFile(path));
      else if (!kind.isDirectory()) throw new Unreadable("It is not a regular file. Move it out of the folder.");
      else if (!ancestors.includes(realpathSync.native(path))) {
        addChildren(listing, path, `${relative}/`, [...ancestors, realpathSync.native(path)]);
        add(`${relative}/`, undefined);
      }
    } catch (failure) {
      add(relative, failing(explained(failure)));
    }
  }
}

function openFile(path: string): Handle {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch (failure) {
    throw explained(failure);
  }
  const { size, mtimeMs } = fstatSync(descriptor);
  return {
    size,
    read(offset, length) {
      const bytes = Buffer.allocUnsafe(length);
      const read = readSync(descriptor, bytes, 0, length, offset);
      if (fstatSync(descriptor).mtimeMs !== mtimeMs) {
        throw new Unreadable("The file changed while it was being read. Wait for its writer, and check again.");
      }
      return bytes.subarray(0, read);
    },
    close: () => closeSync(descriptor),
  };
}

export function explained(failure: unknown): unknown {
  const cause = CAUSES[(failure as NodeJS.ErrnoException).code ?? ""];
  return cause ? new Unreadable(cause) : failure;
}
