// A path on disk, as a store.
import { closeSync, fstatSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import {
  type Entry,
  failing,
  type Handle,
  type Listing,
  type Store,
  startingWith,
  Unreadable,
} from "../core/listing.ts";
import { enclosingTable } from "./enclosing.ts";
import { childrenOf, type DiskPath, inside, readable, recovered } from "./names.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder. Check the path.",
  EACCES: "You may not read it. Check its permissions.",
  EISDIR: "It is a folder. Give a file.",
};

/** Files open faster one after another than with reads between. */
const CONCURRENCY = 64;

/** A folder's directories are walked only where `isNeeded`. */
export function listPath(path: string, isNeeded: (directory: string) => boolean = () => true): Listing | Store {
  const alone = (entry: Entry): Listing => ({
    name: path || '""',
    given: "file",
    paths: [path || '""'],
    entries: [entry],
  });
  try {
    const onDisk = recovered(path);
    const stats = statSync(onDisk);
    // A pipe, as in `<(pg_dump -s)`, can be read only once and from its start.
    if (!stats.isDirectory()) return alone(stats.isFile() ? () => openFile(onDisk) : new Blob([readFileSync(onDisk)]));
    const root = realPath(onDisk);
    const list = (prefix: string) => {
      const [found, directory] = [{ paths: [], entries: [], isNeeded }, prefix.slice(0, prefix.lastIndexOf("/") + 1)];
      try {
        addChildren(found, directory ? inside(onDisk, directory) : onDisk, directory, [root]);
      } catch (failure) {
        const { code } = failure as NodeJS.ErrnoException;
        if (!directory || (code !== "ENOENT" && code !== "ENOTDIR")) throw explained(failure);
      }
      return startingWith(prefix, found);
    };
    return {
      name: path,
      given: "folder",
      location: locate(path, root),
      concurrency: CONCURRENCY,
      enclosingTable: enclosingTable(root),
      list,
    };
  } catch (failure) {
    return alone(failing(explained(failure)));
  }
}

/** A link may be named for a partition, or lead to one as `latest` does. */
function locate(path: string, real: string): string {
  return basename(resolve(path)).includes("=") ? withSlashes(resolve(path)) : real;
}

/** `ancestors` are real paths, from the folder's own down, so that a link back to one of them is not followed. */
function addChildren(
  listing: Pick<Listing, "paths" | "entries"> & { isNeeded(directory: string): boolean },
  directory: DiskPath,
  prefix: string,
  ancestors: string[],
): void {
  const add = (path: string, entry: Entry): void => {
    listing.paths.push(path);
    listing.entries.push(entry);
  };
  for (const child of childrenOf(directory)) {
    const [path, relative] = [inside(directory, child.name), prefix + readable(child.name)];
    if (child.isFile()) {
      add(relative, () => openFile(path));
      continue;
    }
    let isDirectory = false;
    try {
      const kind = child.isSymbolicLink() ? statSync(path) : child;
      isDirectory = kind.isDirectory();
      if (isDirectory && !listing.isNeeded(`${relative}/`)) continue;
      const end = isDirectory ? "/" : "";
      const real = child.isSymbolicLink()
        ? realPath(path)
        : `${ancestors.at(-1)?.replace(/\/$/, "")}/${readable(child.name)}`;
      if (child.isSymbolicLink() && isSecondName(relative + end, real + end, ancestors[0] ?? "")) continue;
      if (kind.isFile()) add(relative, () => openFile(path));
      else if (!isDirectory) throw new Unreadable("It is not a regular file. Move it out of the folder.");
      else if (!ancestors.includes(real)) {
        addChildren(listing, path, `${relative}/`, [...ancestors, real]);
        add(`${relative}/`, undefined);
      }
    } catch (failure) {
      // Nothing in a hidden directory would be read, so it matters not that it cannot be.
      if (isDirectory && isHidden(`${relative}/`)) add(`${relative}/`, undefined);
      else add(relative, failing(explained(failure)));
    }
  }
}

/**
 * Whether a link leads to what the folder already counts under its own name. A link into a hidden store, as
 * git-annex and Kubernetes make, is the only name that counts.
 */
function isSecondName(link: string, target: string, root: string): boolean {
  return target.startsWith(`${root}/`) && !isHidden(link) && !isHidden(target.slice(root.length + 1));
}

/** Whether the core passes over a path for how its names start. A directory's ends with a slash. */
function isHidden(path: string): boolean {
  const directories = path.split("/");
  const file = directories.pop() ?? "";
  return file.startsWith(".") || directories.some((name) => /^[_.][^=]*$/.test(name));
}

function realPath(path: DiskPath): string {
  return withSlashes(readable(realpathSync.native(path, "buffer")));
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

function openFile(path: DiskPath): Handle {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch (failure) {
    throw explained(failure);
  }
  const { size, mtimeMs } = fstatSync(descriptor);
  let reads = 0;
  const readInto = (bytes: Uint8Array, offset: number): number => {
    const read = readSync(descriptor, bytes, 0, bytes.length, offset);
    // One read alone has nothing to disagree with.
    if (reads++ > 0 && fstatSync(descriptor).mtimeMs !== mtimeMs) {
      throw new Unreadable("The file changed while it was being read. Wait for its writer, and check again.");
    }
    return read;
  };
  return {
    size,
    readInto,
    read(offset, length) {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readInto(bytes, offset));
    },
    close: () => closeSync(descriptor),
  };
}

export function explained(failure: unknown): unknown {
  const cause = CAUSES[(failure as NodeJS.ErrnoException).code ?? ""];
  return cause ? new Unreadable(cause) : failure;
}
