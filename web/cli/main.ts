#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { version } from "../../package.json";
import type { Check } from "../check.ts";
import { prepare } from "../core/compile.ts";
import { instantiate } from "../core/instance.ts";
import type { ExportFormat } from "../types.ts";
import { type Invocation, parseInvocation } from "./arguments.ts";
import { help } from "./help.ts";
import { openFor } from "./opening.ts";
import { print, WriteFailure } from "./output.ts";
import { rootOf } from "./side.ts";

const [PASSED, FAILED, COULD_NOT_CHECK] = [0, 1, 2];

async function run(invocation: Invocation): Promise<number> {
  const { command, paths, format, split } = invocation;
  const check = await openFor(invocation);
  const isBare = format === "sql" || format === "offenders" || (command === "snapshot" && format !== "json");
  const shown = format === "json" ? undefined : format === "text" ? textFor(process.stdout) : format;
  const { text, passed } = await check.written(shown);
  const contract = command === "snapshot" ? await check.contract() : undefined;
  const status = passed === undefined ? COULD_NOT_CHECK : passed ? PASSED : FAILED;

  if (contract !== undefined) await print(contract);
  else if (format === "json") await printJson(text);
  else if (format === "offenders") await print(await offenders(check, split ? undefined : paths));
  // SQL must spell a name as it is, so it is made safe only where a terminal would obey it.
  else if (command !== "snapshot") await print(process.stdout.isTTY && format !== "text" ? terminalSafe(text) : text);

  // Output that is meant for a file leaves the reason for a failure to standard error.
  if (isBare && status !== PASSED && (status === COULD_NOT_CHECK || command === "snapshot")) {
    process.stderr.write(await check.render(textFor(process.stderr)));
  }
  return status;
}

/** Says why there is no report. A program that asked for JSON gets one all the same. */
async function complain(failure: unknown, isMistake: boolean): Promise<void> {
  const message = failure instanceof Error ? failure.message : String(failure);
  process.stderr.write(`parqcheck: ${terminalSafe(message)}\n${isMistake ? "See parqcheck --help.\n" : ""}`);
  if (failure instanceof WriteFailure || !/--format[ =]json\b/i.test(process.argv.join(" "))) return;
  const { Queue } = await instantiate(await prepare());
  const side = isMistake ? Queue.misusedSide(message) : Queue.trappedSide("");
  await printJson(side.inspect({}, undefined));
}

function printJson(report: string): Promise<void> {
  return print(`${terminalSafe(JSON.stringify(JSON.parse(report), null, 2))}\n`);
}

function textFor(stream: NodeJS.WriteStream): ExportFormat {
  return stream.isTTY && stream.hasColors() ? "ansi" : "text";
}

/** With two sides, each path starts with its side's. */
async function offenders(check: Check<unknown>, paths: string[] | undefined): Promise<string> {
  // Of many checks, the core has put each member's name in front.
  if (!paths) return (await check.offenders("source")) + (await check.offenders("target"));
  if (paths.length === 1) return check.offenders();
  const lists = [await check.offenders("source"), await check.offenders("target")];
  const roots = paths.map(rootOf);
  return lists.map((list, side) => list.replace(/^(?=.)/gm, () => `${roots[side]}/`)).join("");
}

/** Escapes the controls and direction marks that terminals obey, in a way that JSON reads back. */
function terminalSafe(text: string): string {
  return text.replace(
    /(?!\n)[\p{Control}\u2028-\u202e\u2066-\u2069]/gu,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

async function main(): Promise<number> {
  let invocation: ReturnType<typeof parseInvocation> | undefined;
  try {
    invocation = parseInvocation(process.argv.slice(2));
    if (typeof invocation === "object") return await run(invocation);
    await print(invocation === "help" ? help() : `${version}\n`);
    return PASSED;
  } catch (failure) {
    const isMistake = invocation === undefined;
    await complain(failure, isMistake).catch((second: Error) => process.stderr.write(`parqcheck: ${second.message}\n`));
    return COULD_NOT_CHECK;
  }
}

// Node 20 optimizes even the core's functions that run once, and waits for that before it exits.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--wasm-tiering-budget=13000000");
process.exitCode = await main();
