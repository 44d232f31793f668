// `runtime.ts` for the single-file pages, where each part is the text of an inert script element.
import type { Build } from "./instance.ts";
import { unpack } from "./packed.ts";

export function firstBuild(): Build {
  return "full";
}

export function wasmBytes(_build: Build): Promise<BufferSource> {
  return unpack("wasm").arrayBuffer();
}

export function translatedUrl(): string | undefined {
  return undefined;
}

export function zipUrl(): string | undefined {
  return undefined;
}

/** It comes after the page's script, and may not be all there yet. */
async function translation(): Promise<Response> {
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  return unpack("translated");
}

/** The page's policy allows this one text by its hash. */
export async function loadTranslated(): Promise<void> {
  const textContent = await (await translation()).text();
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
}

export async function startWorker(translated: boolean): Promise<Worker> {
  const worker = document.getElementById("parqcheck-worker")?.textContent ?? "";
  const code = translated ? [await (await translation()).arrayBuffer(), "\n", worker] : [worker];
  return new Worker(URL.createObjectURL(new Blob(code, { type: "text/javascript" })));
}
