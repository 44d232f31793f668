// Reads all that a command line names: its sides, its policy and its manifest.
import { existsSync, readFileSync } from "node:fs";
import { openListings, openMembers, type WritingCheck } from "../check.ts";
import { explain } from "../core/listing.ts";
import { publicName } from "../inputs/url.ts";
import type { ManyReport, Report } from "../types.ts";
import type { Invocation } from "./arguments.ts";
import { explained } from "./path.ts";
import { withProgress } from "./progress.ts";
import { sideOf } from "./side.ts";

const ADDRESS = /^\w+:\/\//;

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
    ...{ policy: policy.text, policyName: nameOf(policyFile), policyFailure: policy.failure },
    ...{ manifest: manifest.text, manifestName: nameOf(manifestFile), manifestFailure: manifest.failure },
  };
  const sides = paths.map((path) => sideOf(path, flags));
  const check = await withProgress<Awaited<ReturnType<typeof openListings | typeof openMembers>>>((onProgress) =>
    split ? openMembers(sides, { ...options, ...split, onProgress }) : openListings(sides, { ...options, onProgress }),
  );
  if (manifestFile === undefined) return check;
  const inside = await check.text(manifestFile).catch(() => undefined);
  if (inside === undefined || inside === manifest.text?.replace(/^\uFEFF/, "")) return check;
  if (!existsSync(manifestFile)) return check.under({ manifest: inside, manifestFailure: undefined });
  const manifestFailure = `The source holds another file of this name. Give ./${manifestFile} for the one on disk, or move it away.`;
  return check.under({ manifest: undefined, manifestFailure });
}

/** A URL may be signed. */
function nameOf(file: string | undefined): string | undefined {
  return file && ADDRESS.test(file) ? publicName(file) : file;
}

function textOf(file: string | undefined): { text?: string; failure?: string } {
  if (ADDRESS.test(file ?? "")) return { failure: "This flag takes a path, and no URL. Download the file first." };
  try {
    return file === undefined ? {} : { text: readFileSync(file, "utf8") };
  } catch (failure) {
    return { failure: explain(explained(failure)) };
  }
}
