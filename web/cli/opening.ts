// Reads all that a command line names: its sides, its policy and its manifest.
import { existsSync, readFileSync } from "node:fs";
import { openListings, openMembers, type WritingCheck } from "../check.ts";
import { explain } from "../core/listing.ts";
import type { ManyReport, Report } from "../types.ts";
import type { Invocation } from "./arguments.ts";
import { explained } from "./path.ts";
import { withProgress } from "./progress.ts";
import { sideOf } from "./side.ts";

export async function openFor({
  paths,
  policyFile,
  manifestFile,
  split,
  options: flags,
}: Invocation): Promise<WritingCheck<Report | ManyReport>> {
  const [policy, manifest] = [textOf(policyFile), textOf(manifestFile)];
  const options = {
    ...flags,
    ...{ policy: policy.text, policyName: policyFile, policyFailure: policy.failure },
    ...{ manifest: manifest.text, manifestName: manifestFile, manifestFailure: manifest.failure },
  };
  const sides = paths.map((path) => sideOf(path, flags));
  const check = await withProgress<Awaited<ReturnType<typeof openListings | typeof openMembers>>>((onProgress) =>
    split ? openMembers(sides, { ...options, ...split, onProgress }) : openListings(sides, { ...options, onProgress }),
  );
  // A manifest that is not on disk may be in the zip or the bucket.
  const inside =
    manifestFile && !existsSync(manifestFile) ? await check.text(manifestFile).catch(() => undefined) : undefined;
  return inside === undefined ? check : check.under({ manifest: inside, manifestFailure: undefined });
}

function textOf(file: string | undefined): { text?: string; failure?: string } {
  if (/^\w+:\/\//.test(file ?? "")) return { failure: "This flag takes a path, and no URL. Download the file first." };
  try {
    return file === undefined ? {} : { text: readFileSync(file, "utf8") };
  } catch (failure) {
    return { failure: explain(explained(failure)) };
  }
}
