// A session, served to the page.
import type { Entry } from "../core/listing.ts";
import { Session } from "../core/session.ts";
import { Channel } from "./channel.ts";
import type { PageMethods, WorkerMethods } from "./protocol.ts";
import { warmUp } from "./warm-up.ts";

let session: Session;
let isIdle = true;
const arriving = new Map<number, Entry[]>();

function onPage(id: number, index: number): Entry {
  return async (tailBytes) => ({
    size: await page.call("open", id, index, tailBytes),
    read: (offset, length) => page.call("read", id, index, offset, length),
    close: () => page.call("close", id, index),
  });
}

const methods: WorkerMethods = {
  async start(module, translatedUrl) {
    if (!module && translatedUrl) await import(/* @vite-ignore */ /* webpackIgnore: true */ translatedUrl);
    session = new Session(module);
    await session.ready();
    if (module) warmUp(session, () => isIdle);
  },
  append(id, batch) {
    isIdle = false;
    const entries = arriving.get(id) ?? [];
    arriving.set(id, entries);
    for (const entry of batch) entries.push(entry === true ? onPage(id, entries.length) : entry);
  },
  read(id, listing, options) {
    methods.append(id, listing.entries);
    const entries = arriving.get(id) ?? [];
    arriving.delete(id);
    return session.read(id, { ...listing, entries }, options, (progress) => page.call("progress", id, progress));
  },
  query(name, parameters) {
    if (name === "release") arriving.delete(Number(parameters[0]));
    return Reflect.apply(session[name], session, parameters);
  },
};

const page = new Channel<PageMethods>(self, methods);
