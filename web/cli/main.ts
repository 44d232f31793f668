#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { version } from "../../package.json";
import { type Check, openListings } from "../check.ts";
import { explain } from "../core/listing.ts";
import { type Invocation, parseInvocation } from "./arguments.ts";
import help from "./help.txt";
import { explained, listPath } from "./path.ts";

const [PASSED, FAILED, COULD_NOT_CHECK] = [0, 1, 2];

async function run({ command, paths, format, policyFile, options }: Invocation): Promise<number> {
  const check = await openListings(paths.map(listPath), { ...options, ...readPolicy(policyFile) });
  const report = await check.report();
  const contract = command === "snapshot" ? await check.contract() : undefined;
  const status = report.verdict === null ? COULD_NOT_CHECK : report.gate.passed ? PASSED : FAILED;
  const isBare = format === "sql" || format === "offenders" || (command === "snapshot" && format !== "json");

  if (contract !== undefined) process.stdout.write(contract);
  else if (format === "json") process.stdout.write(`${terminalSafe(JSON.stringify(report, null, 2))}\n`);
  else if (format === "offenders") process.stdout.write(await offenders(check, paths));
  else if (format === "text" && command !== "snapshot") process.stdout.write(await text(check, process.stdout));
  else if (command !== "snapshot") process.stdout.write(await check.render(format));

  // Output that is meant for a file leaves the reason for a failure to standard error.
  if (isBare && status !== PASSED && (status === COULD_NOT_CHECK || command === "snapshot")) {
    process.stderr.write(await text(check, process.stderr));
  }
  return status;
}

function readPolicy(file: string | undefined): Invocation["options"] {
  if (file === undefined) return {};
  try {
    return { policy: readFileSync(file, "utf8"), policyName: file };
  } catch (failure) {
    return { policyFailure: explain(explained(failure)), policyName: file };
  }
}

function text(check: Check, stream: NodeJS.WriteStream): Promise<string> {
  return check.render(stream.isTTY && stream.hasColors() ? "ansi" : "text");
}

/** With two sides, each path starts with its side's. */
async function offenders(check: Check, paths: string[]): Promise<string> {
  if (paths.length === 1) return check.offenders();
  const lists = [await check.offenders("source"), await check.offenders("target")];
  return lists.map((list, side) => list.replace(/^(?=.)/gm, () => `${paths[side]?.replace(/\/$/, "")}/`)).join("");
}

/** JSON leaves the C1 controls and the direction marks bare, and terminals obey them. */
function terminalSafe(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (failure: NodeJS.ErrnoException) =>
  process.exit(failure.code === "EPIPE" ? process.exitCode : COULD_NOT_CHECK),
);

try {
  const invocation = parseInvocation(process.argv.slice(2));
  if (invocation === "help") process.stdout.write(help);
  else if (invocation === "version") process.stdout.write(`${version}\n`);
  else process.exitCode = await run(invocation);
} catch (failure) {
  process.stderr.write(`parqcheck: ${failure instanceof Error ? failure.message : failure}\nSee parqcheck --help.\n`);
  process.exitCode = COULD_NOT_CHECK;
}
