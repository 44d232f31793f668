// The blast radius: changed columns, then the consumers that read them, then those that they feed.
import { html, nothing, svg } from "lit";
import type { Finding, Impact, Report } from "../../types.ts";
import { counted } from "../format.ts";
import { table } from "./controls.ts";
import { icon } from "./icons.ts";

const [WIDTH, HEIGHT, ACROSS, DOWN] = [170, 40, 230, 50];
const LONGEST_LABEL = 19;
/** Beyond this many boxes, the table says it better. */
const MOST_BOXES = 60;

interface Box {
  label: string;
  detail: string;
  tone: string;
  tier: number;
  row: number;
  from: Box[];
}

export function blastRadius({ impact, findings }: Report): unknown {
  if (impact.length === 0) return nothing;
  const broken = impact.filter(({ breaks }) => breaks);
  const cells = ({ name, owner, breaks, columns, through }: Impact): unknown[] => {
    const tone = breaks ? "irreconcilable_drift" : "exact_match";
    const words = through ? `Breaks, through ${through}` : breaks ? "Breaks" : "Unaffected";
    return [
      name,
      owner ?? "",
      html`<span class="outcome ${tone}">${icon(tone)}<bdi>${words}</bdi></span>`,
      columns.join(", "),
    ];
  };
  return html`<section class="card" part="impact">
    <div class="card-head"><h2>Blast radius</h2><span class="muted">${broken.length} of ${counted(impact.length, "consumer")} broken</span></div>
    <div class="stack padded">
      ${drawing(boxesOf(broken, findings))}
      ${table("Consumers", ["Consumer", "Owner", "Impact", "Columns"], impact, cells)}
    </div>
  </section>`;
}

function boxesOf(broken: Impact[], findings: Finding[]): Box[] {
  const [boxes, rows]: [Box[], number[]] = [[], []];
  const add = (label: string, detail: string, tone: string, from: Box[]): Box => {
    const tier = Math.max(-1, ...from.map((box) => box.tier)) + 1;
    const box = { label, detail, tone, from, tier, row: rows[tier] ?? 0 };
    rows[tier] = box.row + 1;
    boxes.push(box);
    return box;
  };
  const changed = new Set(broken.flatMap(({ columns, through }) => (through ? [] : columns)));
  const columns = new Map<string, Box>();
  for (const { column, title, consumers } of findings)
    if (consumers && changed.delete(column)) columns.set(column, add(column, title, "coercible_mismatch", []));
  const placed = new Map<string, Box>();
  // Each round places those whose feeder has its place.
  for (let before = -1; before < placed.size && boxes.length <= MOST_BOXES; ) {
    before = placed.size;
    for (const { name, owner, columns: read, through } of broken.filter(({ name }) => !placed.has(name))) {
      const from = through ? [placed.get(through)] : read.map((column) => columns.get(column));
      if (from.every((box) => box !== undefined))
        placed.set(name, add(name, owner ?? "", "irreconcilable_drift", from));
    }
  }
  return boxes;
}

function drawing(boxes: Box[]): unknown {
  if (boxes.length === 0 || boxes.length > MOST_BOXES) return nothing;
  const [x, y] = [(box: Box) => 1 + box.tier * ACROSS, (box: Box) => 1 + box.row * DOWN];
  const cut = (text: string): string => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text);
  const arrow = (from: Box, to: Box) => {
    const [left, right, start, end] = [x(from) + WIDTH, x(to), y(from) + HEIGHT / 2, y(to) + HEIGHT / 2];
    return svg`<path d="M${left} ${start}C${left + 30} ${start} ${right - 30} ${end} ${right} ${end}m-6 -4l6 4l-6 4"></path>`;
  };
  const draw = (box: Box) => svg`<g class=${box.tone}>
    ${box.from.map((from) => arrow(from, box))}
    <rect x=${x(box)} y=${y(box)} width=${WIDTH} height=${HEIGHT} rx="7"><title>${box.label}</title></rect>
    <text x=${x(box) + 10} y=${y(box) + (box.detail ? 17 : 24)}>${cut(box.label)}</text>
    <text class="muted" x=${x(box) + 10} y=${y(box) + 32}>${cut(box.detail)}</text>
  </g>`;
  const [width, height] = [Math.max(2 * ACROSS, ...boxes.map(x)) + WIDTH + 2, Math.max(...boxes.map(y)) + HEIGHT + 2];
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Changed columns and whom they break">
    <svg class="radius" viewBox="0 0 ${width} ${height}" aria-hidden="true">${boxes.map(draw)}</svg>
  </div>`;
}
