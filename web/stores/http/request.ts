// A GET, repeated while its failure may pass. No message here quotes a URL or another's error, either of which may
// hold a signature.
import { Unreadable } from "../../core/listing.ts";
import { type Access, exchange, type Query, type Reply, Stall } from "./exchange.ts";
import { isBrowser } from "./options.ts";

const [TIMEOUT_SECONDS, RETRIES] = [30, 4];
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [200, 60_000];
/** After so many requests in a row have failed for good, the rest of the side's would only keep the user waiting. */
const GIVE_UP_AFTER = 16;
/** Waiting mends none of these. */
const LASTING = /ENOTFOUND|CERT|SIGNATURE|SSL|TLS|INVALID/;

const NOT_A_URL = "A string is read as an HTTP URL. For a file on disk, pass `await fs.openAsBlob(path)`.";
const HAS_PASSWORD = "A URL with a user or a password is not fetched. Use a signed URL, or the library's `headers`.";
const GAVE_UP = `This was not asked for, as ${GIVE_UP_AFTER} requests in a row had failed. Check again once the server answers.`;

/** What the requests of one reading of a side share. */
interface Traffic {
  /** One listener stops them all, since Node warns of a signal with many. */
  running: Set<AbortController>;
  failuresInARow: number;
}

const traffics = new WeakMap<AbortSignal, Traffic>();

function trafficOf(signal: AbortSignal): Traffic {
  const known = traffics.get(signal);
  if (known) return known;
  const traffic: Traffic = { running: new Set(), failuresInARow: 0 };
  signal.addEventListener("abort", () => {
    for (const stop of traffic.running) stop.abort(signal.reason);
  });
  traffics.set(signal, traffic);
  return traffic;
}

/** Resolves to the last reply, whatever its status. Rejects if there is none. */
export async function request(query: Query, access: Access, signal: AbortSignal): Promise<Reply> {
  const { timeout = TIMEOUT_SECONDS, retries = RETRIES } = access;
  const traffic = trafficOf(signal);
  const stoppable = <T>(run: (stop: AbortController) => Promise<T>): Promise<T> => {
    signal.throwIfAborted();
    const stop = new AbortController();
    traffic.running.add(stop);
    return run(stop).finally(() => traffic.running.delete(stop));
  };
  if (!isBrowser() && !access.fetch && !/^(https?|data|blob):/i.test(query.url)) throw new Unreadable(NOT_A_URL);
  if (!access.fetch && /^https?:\/\/[^/?#]*@/i.test(query.url)) throw new Unreadable(HAS_PASSWORD);
  if (traffic.failuresInARow >= GIVE_UP_AFTER) throw new Unreadable(GAVE_UP);
  for (let [attempt, stalls] = [0, 0]; ; attempt++) {
    let [reply, failure]: [Reply | undefined, unknown] = [undefined, undefined];
    try {
      reply = await stoppable((stop) => exchange(query, access, timeout, stop));
    } catch (cause) {
      signal.throwIfAborted();
      failure = cause;
    }
    if (reply && !mayPass(reply.status)) {
      traffic.failuresInARow = 0;
      return reply;
    }
    const backoff = Math.min(FIRST_WAIT_MS * 2 ** attempt * (0.5 + Math.random() / 2), LONGEST_WAIT_MS);
    const wait = Math.max(backoff, retryAfterMs(reply?.headers));
    const isLasting = (failure instanceof Stall && ++stalls > 1) || LASTING.test(systemCode(failure) ?? "");
    if (attempt >= retries || wait > LONGEST_WAIT_MS || isLasting) {
      traffic.failuresInARow++;
      if (reply) return reply;
      throw new Unreadable(describe(failure, timeout));
    }
    await stoppable((stop) => pause(wait, stop.signal));
  }
}

function mayPass(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501 && status !== 505);
}

/** The header gives seconds, or a date. */
export function retryAfterMs(headers: Headers | undefined): number {
  const value = headers?.get("Retry-After") ?? "";
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resume, reject) => {
    const timer = setTimeout(resume, ms);
    signal.onabort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
  });
}

/** Node's name for the cause, such as `ECONNRESET`. */
function systemCode(failure: unknown): string | undefined {
  const code = (failure as { cause?: { code?: unknown } } | undefined)?.cause?.code;
  return typeof code === "string" && /^[A-Z_]+$/.test(code) ? code : undefined;
}

function describe(failure: unknown, timeout: number): string {
  if (failure instanceof Stall) return `The request timed out: the server sent nothing for ${timeout} s. Try again.`;
  const code = systemCode(failure);
  const cors = isBrowser() ? ", and that the server's CORS rules allow this origin and the Range header" : "";
  return `The request failed${code ? ` (${code})` : ""}. Check the URL and the network${cors}.`;
}
