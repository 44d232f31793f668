// The help text, with the lists of choices filled in and wrapped under their descriptions.
import { DIALECTS, ENGINES, FORMAT_FLAGS, SCHEMA_FORMATS } from "../choices.ts";
import template from "./help.txt";

const [plain, ...others] = Object.entries(FORMAT_FLAGS).map(([name, gloss]) => (gloss ? `${name} (${gloss})` : name));
const LISTS: Record<string, unknown[]> = {
  dialects: Object.keys(DIALECTS),
  engines: Object.keys(ENGINES),
  formats: Object.keys(SCHEMA_FORMATS),
  outputs: [plain, "json", ...others],
};
const [WIDTH, INDENT] = [100, 26];

export function help(): string {
  const filled = template.replace(/\{(\w+)\}/g, (whole, name: string) => LISTS[name]?.join(", ") ?? whole);
  return filled.split("\n").map(wrapped).join("\n");
}

function wrapped(line: string): string {
  const end = line.lastIndexOf(" ", WIDTH);
  if (line.length <= WIDTH || end <= INDENT) return line;
  return `${line.slice(0, end)}\n${wrapped(" ".repeat(INDENT) + line.slice(end + 1))}`;
}
