// Why a server said no. Its own account is matched and never quoted, since stores echo keys and signatures in it.
import { Unreadable } from "../../core/listing.ts";
import type { Reply } from "./exchange.ts";
import { retryAfterMs } from "./request.ts";

/** What to do, where that depends on the kind of store. */
export interface Advice {
  /** For credentials that are missing or denied. */
  access?: string;
  /** The S3 region that was signed for. */
  region?: string;
}

const EXPIRED = "The signature or token has expired. Renew it, and check again.";
const CAUSES: [RegExp, string][] = [
  [/ExpiredToken|has expired|TokenRefreshRequired|not valid in the specified time/i, EXPIRED],
  [/RequestTimeTooSkewed/, "This machine's clock is too far off for a signature to hold. Set it."],
  [
    /SignatureDoesNotMatch|Signature did not match/,
    "The signature does not match. Check the secret key or signed URL.",
  ],
  [/InvalidAccessKeyId/, "It does not know the access key. Check the key, and the endpoint."],
  [/NoSuchBucket|ContainerNotFound/, "There is no such bucket or container: check its name."],
  [/InvalidObjectState|BlobArchived/, "The file is archived. Restore it, and check again."],
];
const BY_STATUS: Record<number, string> = {
  404: "There is no such file: check the URL.",
  416: "It refused the byte range: check that it serves ranges, and that the file is not being replaced.",
};

export class Refusal extends Unreadable {
  readonly status: number;

  constructor(reply: Reply, url: string, asked: "file" | "listing", advice: Advice = {}) {
    // A report's headline is the first sentence.
    const why = cause(reply, url, asked, advice).replace(/^./, (letter) => letter.toLowerCase());
    super(`The server answered ${reply.status}: ${why}`);
    this.status = reply.status;
  }
}

function cause({ status, headers, body }: Reply, url: string, asked: "file" | "listing", advice: Advice): string {
  const account = new TextDecoder().decode(body);
  const region = headers.get("x-amz-bucket-region") ?? /<Region>(.*?)</.exec(account)?.[1] ?? "";
  if (advice.region && status !== 404 && status < 429 && /^[\w-]{1,32}$/.test(region) && region !== advice.region)
    return `The bucket is in the region ${region}, not ${advice.region}. Set AWS_REGION=${region}.`;
  if (/PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint/.test(account))
    return "The bucket is in another region. Set AWS_REGION to its own, or use that region's address.";
  const known = CAUSES.find(([pattern]) => pattern.test(account));
  if (known) return known[1];
  if (status === 401 || status === 403) {
    if (isPastExpiry(url)) return EXPIRED;
    if (asked === "listing") return `Listing the files is denied. ${advice.access}`;
    if (advice.access) return `Access is denied. ${advice.access}`;
    return status === 401
      ? "It wants credentials: use a signed URL, or the library's `headers` or `credentials`."
      : "Access is denied: renew the signed URL, or check the credentials.";
  }
  if (status < 400) return "Its redirect could not be followed. Give the address that it leads to.";
  const seconds = Math.ceil(retryAfterMs(headers) / 1000);
  if (seconds > 0) return `It asks for a wait of ${seconds} s. Try again then.`;
  if (asked === "listing" && status < 429) return "It gave no listing: check the bucket's name, and the endpoint.";
  return BY_STATUS[status] ?? "Try again, or check its log.";
}

/** An Azure SAS states its end. */
function isPastExpiry(url: string): boolean {
  return Date.parse(new URLSearchParams(url.split("?")[1]).get("se") ?? "") < Date.now();
}
