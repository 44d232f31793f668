// Which folder a zip stands for.
import { Unreadable } from "../../core/listing.ts";
import { DOCUMENT_PART } from "../archives.ts";
import type { Member } from "./archive.ts";

/** What macOS and `jar` add to a zip beside the folder. */
const ADDED = /^(__MACOSX\/|META-INF\/(MANIFEST\.MF)?$|\.DS_Store$|\._[^/]*$|\/$)/;
/** A lone directory of such a name is part of the table, and no wrapping around it. */
const MEANINGFUL = /=|^(_delta_log|metadata)\/$/;

export interface Layout {
  /** The one folder that all lies in, with its slash, or nothing. */
  wrapper: string;
  /** Their paths are below the wrapper. */
  members: Member[];
}

/** The last `bareKeys` directories of a path are partitions, though their names do not show it. */
export function layoutOf(all: Member[], bareKeys: number): Layout {
  const members = all.filter(({ path }) => !ADDED.test(path));
  refuseDocument(members);
  refuseRepeats(members);
  const first = members[0]?.path ?? "";
  const top = first.slice(0, first.indexOf("/") + 1);
  const isWrapper =
    !MEANINGFUL.test(top) &&
    members.every(({ path }) => path.startsWith(top)) &&
    members.some(({ path }) => path.split("/").length > bareKeys + 1);
  if (!isWrapper) return { wrapper: "", members };
  for (const member of members) member.path = member.path.slice(top.length);
  return { wrapper: top, members: members.filter(({ path }) => path !== "") };
}

function refuseDocument(members: Member[]): void {
  const has = (pattern: RegExp): boolean => members.some(({ path }) => pattern.test(path));
  if (!has(DOCUMENT_PART) || has(/\.parquet$/i)) return;
  const kind = has(/^xl\//) ? "a spreadsheet" : "a spreadsheet or another office document";
  const message = `This is not Parquet: it looks like ${kind}. Export the data as Parquet.`;
  throw new Unreadable(message, "unrecognized_format");
}

function refuseRepeats(members: Member[]): void {
  const seen = new Set<string>();
  for (const { path } of members) {
    if (seen.has(path) && !path.endsWith("/")) {
      throw new Unreadable(
        `The zip holds ${JSON.stringify(path)} twice, and tools differ in which they unpack. Have it made again.`,
      );
    }
    seen.add(path);
  }
}
