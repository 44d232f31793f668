// A session, served to the page.
import type { Handle, LazyListing } from "../core/listing.ts";
import { Session } from "../core/session.ts";
import { Channel } from "./channel.ts";
import { BATCH, type PageMethods, type SentEntry, type WorkerMethods } from "./protocol.ts";
import { warmUp } from "./warm-up.ts";

let session: Session;
let isIdle = true;

async function openOnPage(id: number, index: number, tailBytes: number): Promise<Handle> {
  return {
    size: await page.call("open", id, index, tailBytes),
    read: (offset, length) => page.call("read", id, index, offset, length),
    close: () => page.call("close", id, index),
  };
}

/** Files are opened in order, so only the latest batch is kept. */
function entriesOnPage(id: number, first: SentEntry[]): LazyListing["entries"] {
  let latest = { batch: 0, entries: Promise.resolve(first) };
  return {
    at: (index) => async (tailBytes) => {
      const batch = Math.floor(index / BATCH);
      if (latest.batch !== batch) latest = { batch, entries: page.call("entries", id, batch) };
      const entry = (await latest.entries)[index % BATCH];
      return entry === true ? openOnPage(id, index, tailBytes) : entry;
    },
  };
}

const methods: WorkerMethods = {
  async start(module, translatedUrl) {
    if (!module && translatedUrl) await import(/* @vite-ignore */ /* webpackIgnore: true */ translatedUrl);
    session = new Session(module);
    await session.ready();
    if (module) warmUp(session, () => isIdle);
  },
  read(id, listing, options) {
    isIdle = false;
    const entries = entriesOnPage(id, listing.entries);
    return session.read(id, { ...listing, entries }, options, (progress) => page.call("progress", id, progress));
  },
  query: (name, parameters) => Reflect.apply(session[name], session, parameters),
};

const page = new Channel<PageMethods>(self, methods);
