// A loopback server with byte ranges, which logs what it is asked.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** The policy that docs/embedding.md gives, and what a page needs for its own style sheet. */
export const STRICT =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; style-src 'self'";
export const NO_WASM = STRICT.replace(" 'wasm-unsafe-eval'", "");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/**
 * Serves `routes` (contents or a handler, by path), then the files in `directory`, until the test ends.
 * A null route is missing.
 */
export async function serve(test, { directory, routes = {}, policy = STRICT, headers = {} }) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    requests.push({ path, url: request.url, method: request.method, headers: request.headers });
    const always = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream", ...headers };
    for (const [name, value] of Object.entries(always)) response.setHeader(name, value);
    if (policy) response.setHeader("Content-Security-Policy", policy);
    const found = path in routes ? routes[path] : directory && onDisk(join(directory, path));
    if (request.method === "OPTIONS") response.writeHead(204).end();
    else if (typeof found === "function") found(request, response);
    else if (found) sendRange(request, response, Buffer.from(found));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    asked: (pattern) => requests.filter(({ path }) => pattern.test(path)),
  };
}

function onDisk(file) {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

export function sendRange(request, response, bytes) {
  response.setHeader("ETag", `"${createHash("sha256").update(bytes).digest("hex")}"`);
  const [range, from, to] = /^bytes=(\d*)-(\d+)$/.exec(request.headers.range ?? "") ?? [];
  if (!range) return response.end(bytes);
  const start = from ? Number(from) : Math.max(0, bytes.length - Number(to));
  const end = Math.min(from ? Number(to) + 1 : bytes.length, bytes.length);
  if (start >= end) return response.writeHead(416, { "Content-Range": `bytes */${bytes.length}` }).end();
  response.writeHead(206, { "Content-Range": `bytes ${start}-${end - 1}/${bytes.length}` });
  response.end(bytes.subarray(start, end));
}
