#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { version } from "../../package.json";
import { type Check, openListings } from "../check.ts";
import { explain, failing, Unreadable } from "../core/listing.ts";
import type { Report } from "../types.ts";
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
  else if (format === "json") writeJson(report);
  else if (format === "offenders") process.stdout.write(await offenders(check, paths));
  else if (format === "text" && command !== "snapshot") process.stdout.write(await text(check, process.stdout));
  else if (command !== "snapshot") {
    // SQL must spell a name as it is, so it is made safe only where a terminal would obey it.
    const rendered = await check.render(format);
    process.stdout.write(process.stdout.isTTY ? terminalSafe(rendered) : rendered);
  }

  // Output that is meant for a file leaves the reason for a failure to standard error.
  if (isBare && status !== PASSED && (status === COULD_NOT_CHECK || command === "snapshot")) {
    process.stderr.write(await text(check, process.stderr));
  }
  return status;
}

/** A program that asked for JSON gets a report, whatever went wrong. */
async function reportMistake(message: string): Promise<void> {
  const entries = [failing(new Unreadable(message))];
  const check = await openListings([{ name: "arguments", given: "file", paths: ["arguments"], entries }], {});
  writeJson(await check.report());
}

function writeJson(report: Report): void {
  process.stdout.write(`${terminalSafe(JSON.stringify(report, null, 2))}\n`);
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

/** Escapes the controls and direction marks that terminals obey, in a way that JSON reads back. */
function terminalSafe(text: string): string {
  return text.replace(
    /(?!\n)[\p{Control}\u2028-\u202e\u2066-\u2069]/gu,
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
  const message = failure instanceof Error ? failure.message : String(failure);
  process.stderr.write(`parqcheck: ${terminalSafe(message)}\nSee parqcheck --help.\n`);
  if (/--format[ =]json\b/.test(process.argv.join(" "))) await reportMistake(message);
  process.exitCode = COULD_NOT_CHECK;
}
