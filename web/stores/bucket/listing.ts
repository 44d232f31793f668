// The objects under a prefix, page by page.
import { type Entry, type Files, failing, Unreadable } from "../../core/listing.ts";
import { openListed } from "../http/file.ts";
import { Refusal } from "../http/refusal.ts";
import { request } from "../http/request.ts";
import type { Bucket, Page } from "./service.ts";

const PAGE_BYTES = 32 << 20;
/** The core's limit for files, and as many again for the objects that stand for directories. */
const MOST_OBJECTS = 2_000_000;

/** A page may be empty where many objects were deleted, but a listing must end. */
const MOST_EMPTY_PAGES = 1000;

const NO_LISTING =
  "The server's reply is not a whole listing of this prefix. Check the bucket's name, and the endpoint.";
const TOO_MANY = `The prefix holds more than ${MOST_OBJECTS.toLocaleString("en")} objects. Check it in parts.`;
const LEAVES_PREFIX = "No URL can name this object, as its key has . or .. for a name. Rename it, or delete it.";

export async function listPage(
  bucket: Bucket,
  prefix: string,
  signal: AbortSignal,
  { token, mostKeys }: { token?: string | undefined; mostKeys?: number },
): Promise<Page> {
  const url = bucket.pageUrl(prefix, token, mostKeys);
  const reply = await request({ url, mostBytes: PAGE_BYTES }, bucket.access, signal);
  if (reply.status !== 200) throw new Refusal(reply, url, "listing", bucket.advice);
  const page = bucket.readPage(new TextDecoder().decode(reply.body));
  const isSound = page?.objects.every(
    ({ key, size }) => key.startsWith(prefix) && Number.isSafeInteger(size) && size >= 0,
  );
  if (!page || !isSound) throw new Unreadable(NO_LISTING);
  return page;
}

/** `root` is empty or ends with a slash, and the paths are below it. */
export async function listObjects(bucket: Bucket, root: string, prefix: string, signal: AbortSignal): Promise<Files> {
  const [sizes, tokens] = [new Map<string, number>(), new Set<string>()];
  let token: string | undefined;
  let emptyInARow = 0;
  do {
    const page = await listPage(bucket, root + prefix, signal, { token });
    const known = sizes.size;
    for (const { key, size } of page.objects) if (key !== root) sizes.set(key.slice(root.length), size);
    if (sizes.size > MOST_OBJECTS) throw new Unreadable(TOO_MANY, "limit_exceeded");
    token = page.next;
    emptyInARow = sizes.size === known ? emptyInARow + 1 : 0;
    if (token && (tokens.has(token) || emptyInARow >= MOST_EMPTY_PAGES)) throw new Unreadable(NO_LISTING);
    if (token) tokens.add(token);
  } while (token);

  // Hadoop and Azure stand for a directory with an empty object of its name.
  const directories = new Set<string>();
  for (const path of sizes.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) directories.add(path.slice(0, end));
  }
  const paths = [...sizes.keys()].filter((path) => sizes.get(path) !== 0 || !directories.has(path));
  const at = (index: number): Entry => {
    const path = paths[index];
    if (path === undefined || path.endsWith("/")) return undefined;
    if (/(^|\/)\.\.?(\/|$)/.test(path)) return failing(new Unreadable(LEAVES_PREFIX));
    const { access, advice } = bucket;
    return (_, signal) =>
      openListed({ url: bucket.objectUrl(root + path), access, advice, signal }, sizes.get(path) ?? 0);
  };
  // NUL separates the paths on their way to the core.
  return { paths: paths.map((path) => path.replaceAll("\0", "\uFFFD")), entries: { at } };
}
