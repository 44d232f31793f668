// The package's modules, and the pages that hold everything in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Features, transform } from "lightningcss";
import { build } from "rolldown";
import { minify } from "rolldown/utils";
import { root } from "../run.mjs";
import { WASM_TARGET } from "../setup.mjs";
import { generated } from "./core.mjs";

const dist = join(root, "dist");
const web = (file) => join(root, "web", file);
const read = (file) => readFileSync(file, "utf8");

/** Styles are imported as text, which the bundler leaves as it is. */
const leanStyles = {
  name: "lean-styles",
  load(id) {
    if (!id.endsWith(".css")) return null;
    // Older Safari knows no ranges in a media query.
    return `${transform({ filename: id, code: readFileSync(id), minify: true, include: Features.MediaQueries }).code}`;
  },
};

const shared = { cwd: root, moduleTypes: { ".css": "text", ".txt": "text" }, platform: "browser" };

/** In the single-file pages, these modules hold what the package's fetch. */
const inline = {
  name: "inline",
  resolveId(id) {
    const own = ["core/runtime", "stores/zip-loader"].find((module) => id.endsWith(`/${basename(module)}.ts`));
    return own ? web(`${own}-inline.ts`) : null;
  },
};

/** A chunk keeps its whitespace only if it has comments that tell a host's bundler what to leave alone. */
const withoutWhitespace = {
  name: "without-whitespace",
  async generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle).filter(({ code }) => code && !code.includes("@vite-ignore")))
      chunk.code = (await minify(chunk.fileName, chunk.code, { module: true })).code;
  },
};

async function script(entry, plugins = [], format = "iife") {
  const { output } = await build({
    ...shared,
    input: web(entry),
    plugins: [leanStyles, ...plugins],
    write: false,
    output: { format, strict: true, minify: true, codeSplitting: false },
  });
  return output[0].code;
}

export async function buildLibrary() {
  const dir = join(dist, "lib");
  await build({
    ...shared,
    input: { index: web("index.ts"), element: web("element.ts"), cli: web("cli/main.ts") },
    external: /^node:/,
    plugins: [leanStyles, withoutWhitespace],
    output: {
      dir,
      chunkFileNames: "[name].js",
      minify: { compress: true, mangle: true, codegen: false },
      comments: { jsdoc: false },
    },
  });
  writeFileSync(join(dir, "worker.js"), await script("worker/worker.ts"));
  writeFileSync(join(dir, "zip.js"), await script("stores/zip/store.ts", [], "esm"));
  for (const file of ["parqcheck.wasm", "parqcheck-full.wasm", "translated.js"])
    copyFileSync(join(generated, file), join(dir, file));
  chmodSync(join(dir, "cli.js"), 0o755);
}

export async function buildPages() {
  const packed = (file) => gzipSync(readFileSync(join(generated, file)), { level: 9 }).toString("base64");
  const parts = {
    wasm: packed("parqcheck-full.wasm"),
    worker: await script("worker/worker.ts", [inline]),
    translated: packed("translated.js"),
  };
  const styled = read(join(root, "index.html")).replace(
    /<link rel="stylesheet" href="(.+?)" \/>/,
    (_, file) => `<style>${read(join(root, file))}</style>`,
  );
  const page = await inOneFile(styled, "page/page.ts", { ...parts, examples: packed("examples.json") });
  for (const name of ["index.html", "parqcheck.html"]) writeFileSync(join(dist, name), page);
  writeFileSync(join(dist, "frame.html"), await inOneFile(read(web("page/frame.html")), "page/frame.ts", parts));
}

async function inOneFile(html, entry, parts) {
  const code = await script(entry, [inline]);
  const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(code)} ${hash(read(join(generated, "translated.js")))} 'wasm-unsafe-eval'`,
    `style-src ${hash(html.match(/<style>(.*?)<\/style>/s)[1])}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const inert = ([id, text]) => element(`type="text/plain" id="parqcheck-${id}"`, text);
  // Half of the file is the translation, which few need. The page starts while that is still being parsed.
  const { translated, ...first } = parts;
  const scripts = [
    ...Object.entries(first).map(inert),
    element('id="parqcheck-page"', code),
    inert(["translated", translated]),
  ];
  return html
    .replace("<!-- policy -->", () => `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`)
    .replace("<!-- scripts -->", () => [...scripts, `<!--\n${notices()}-->`].join("\n"));
}

function element(attributes, text) {
  if (/<\/script|<script/i.test(text)) throw new Error("A script holds a tag that would end its element early.");
  return `<script ${attributes}>${text}</script>`;
}

export function writeNotices() {
  writeFileSync(join(dist, "NOTICES.txt"), notices());
}

/** The licences of the code that is compiled or bundled in. */
function notices() {
  const tree = [
    "tree",
    "--locked",
    "-p",
    "parqcheck-wasm",
    `--target=${WASM_TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    "--format={p}: {l}",
  ];
  const crates = execFileSync("cargo", tree, { cwd: root, encoding: "utf8" })
    .replaceAll(" (*)", "")
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith("parqcheck"));
  return [
    `parqcheck\n\n${read(join(root, "LICENSE"))}`,
    ...Object.entries({ Lit: "lit", "zip.js": "@zip.js/zip.js", aws4fetch: "aws4fetch" }).map(
      ([title, name]) => `${title}\n\n${read(join(root, "node_modules", name, "LICENSE")).replaceAll("\r", "")}`,
    ),
    `The core is built from these crates, under their own licences:\n\n${[...new Set(crates)].sort().join("\n")}\n`,
  ].join("\n\n");
}
