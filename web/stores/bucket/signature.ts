// AWS's Signature Version 4, with the credentials of the environment. So it runs only outside a browser.
import { AwsV4Signer } from "aws4fetch";
import { Unreadable } from "../../core/listing.ts";
import type { Access } from "../http/exchange.ts";
import { variable } from "./service.ts";

export function signer(region: string): Access["sign"] {
  const [accessKeyId, secretAccessKey] = [variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY")];
  if (!accessKeyId && !secretAccessKey) return undefined;
  if (!accessKeyId || !secretAccessKey)
    throw new Unreadable("Only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set. Set both, or neither.");
  const sessionToken = variable("AWS_SESSION_TOKEN");
  const shared = { accessKeyId, secretAccessKey, sessionToken, region, service: "s3", cache: new Map() };
  return async (url) => (await new InThreadSigner({ ...shared, url }).sign()).headers;
}

/** The library hashes with WebCrypto, whose trips to a thread pool cost more than the rest of a request. */
class InThreadSigner extends AwsV4Signer {
  override async signature(): Promise<string> {
    const { createHash, createHmac } = process.getBuiltinModule("node:crypto");
    const hmac = (key: Uint8Array, text: string): Uint8Array => createHmac("sha256", key).update(text).digest();
    const scope = this.credentialString;
    const derived = () => scope.split("/").reduce(hmac, Buffer.from(`AWS4${this.secretAccessKey}`));
    const key = this.cache.get(scope) ?? new Uint8Array(derived()).buffer;
    this.cache.set(scope, key);
    const request = createHash("sha256")
      .update(await this.canonicalString())
      .digest("hex");
    const text = ["AWS4-HMAC-SHA256", this.datetime, scope, request].join("\n");
    return createHmac("sha256", new Uint8Array(key)).update(text).digest("hex");
  }
}
