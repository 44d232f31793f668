// S3, the stores that are compatible with it, and Google Cloud Storage, whose XML API lists as S3 does.
import { Unreadable } from "../../core/listing.ts";
import { type HttpOptions, isBrowser } from "../http/options.ts";
import { type Bucket, encodedKey, type Page, queryOf, variable } from "./service.ts";
import { signer } from "./signature.ts";
import { elements, textOf } from "./xml.ts";

const OWN_CREDENTIALS = "Check the credentials that `fetch`, `headers` or `credentials` give.";

export function s3Bucket(name: string, options: HttpOptions): Bucket {
  const region = variable("AWS_REGION", "AWS_DEFAULT_REGION") ?? "us-east-1";
  if (!/^[\w-]+$/.test(region)) throw new Unreadable("AWS_REGION is not a region's name, such as eu-west-1.");
  const endpoint = options.endpoint ?? variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
  const base = endpoint === undefined ? amazonUrl(name, region) : `${checkedEndpoint(endpoint)}/${name}`;
  const sign = signer(region);
  const access = sign
    ? "The credentials need s3:ListBucket and s3:GetObject here."
    : "No credentials were sent: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, as `aws configure export-credentials --format env` does.";
  const isOwn = !sign && (isBrowser() || options.fetch || options.headers);
  return { ...at(base), access: { ...options, sign }, advice: { access: isOwn ? OWN_CREDENTIALS : access, region } };
}

export function googleBucket(name: string, options: HttpOptions): Bucket {
  const emulator = variable("STORAGE_EMULATOR_HOST")?.replace(/^(?!https?:)/, "http://");
  const base = `${checkedEndpoint(options.endpoint ?? emulator ?? "https://storage.googleapis.com")}/${name}`;
  // The endpoint may be meant for the other side's store, which must not see Google's token.
  const token = options.endpoint ? undefined : variable("CLOUDSDK_AUTH_ACCESS_TOKEN", "GOOGLE_OAUTH_ACCESS_TOKEN");
  const sign = token ? () => ({ Authorization: `Bearer ${token}` }) : undefined;
  const access = token
    ? "The token may have expired; it needs storage.objects.list and storage.objects.get here."
    : "No token was sent: set CLOUDSDK_AUTH_ACCESS_TOKEN to what `gcloud auth print-access-token` prints, and give no endpoint.";
  const isOwn = !sign && (isBrowser() || options.fetch || options.headers);
  return { ...at(base), access: { ...options, sign }, advice: { access: isOwn ? OWN_CREDENTIALS : access } };
}

function amazonUrl(name: string, region: string): string {
  const host = `s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`;
  // The certificate covers no name with a dot.
  return /^[a-z\d-]+$/.test(name) ? `https://${name}.${host}` : `https://${host}/${name}`;
}

/** In a browser, it may be relative to the page. */
function checkedEndpoint(endpoint: string): string {
  const base = globalThis.document?.baseURI ?? globalThis.location?.toString();
  try {
    const { protocol, username, password, search, origin, pathname } = new URL(endpoint, base);
    if (/^https?:$/.test(protocol) && !username && !password && !search) return origin + pathname.replace(/\/+$/, "");
  } catch {
    // It is refused below.
  }
  throw new Unreadable("The endpoint must be an http:// or https:// address, with no password and no query.");
}

function at(base: string): Pick<Bucket, "objectUrl" | "pageUrl" | "readPage"> {
  return {
    objectUrl: (key) => `${base}/${encodedKey(key)}`,
    pageUrl: (prefix, token, mostKeys) =>
      `${new URL(base)}?${queryOf({ "list-type": 2, prefix, "continuation-token": token, "max-keys": mostKeys })}`,
    readPage,
  };
}

function readPage(xml: string): Page | undefined {
  const [result] = elements(xml, "ListBucketResult");
  if (result === undefined) return undefined;
  const [truncated, token] = [textOf(result, "IsTruncated"), textOf(result, "NextContinuationToken")];
  if (truncated === "true" && !token) return undefined;
  const objects = elements(result, "Contents").map((object) => ({
    key: textOf(object, "Key") ?? "",
    size: Number(textOf(object, "Size")),
  }));
  return { objects, next: truncated === "false" ? undefined : token };
}
