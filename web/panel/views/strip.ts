// Periods in time, or partitions by name, coloured by schema group.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Partition, SideReport } from "../../types.ts";

const COLOURS = 6;

/** A period or a partition, and where it starts on a line on which gaps take room too. */
export interface Step {
  partition: Partition;
  start: number;
}

export interface Line {
  steps: Step[];
  length: number;
}

/** Neighbouring steps with the same groups, or a gap. */
interface Run {
  start: number;
  end: number;
  groups: number[];
  /** What stands in place of groups. */
  blank: string;
}

/** A gap is as wide as what it lacks, up to a quarter of the line. */
export function lineOf({ axis, partitions, timeline }: SideReport): Line {
  const all = axis?.periods ?? partitions;
  const gaps = new Map(timeline.flatMap(({ period, missing }) => (missing ? [[period, missing] as const] : [])));
  let [length, empty] = [0, 0];
  const steps = all.map((partition, index) => {
    // A directory with no file is a step already.
    length += Math.min(Math.max(0, (gaps.get(index) ?? 0) - empty), Math.ceil(all.length / 4));
    empty = partition.files > 0 || partition.unreadable ? 0 : empty + 1;
    return { partition, start: length++ };
  });
  return { steps, length };
}

function runsOf({ steps }: Line): Run[] {
  const runs: Run[] = [];
  for (const { partition, start } of steps) {
    const [groups, end] = [partition.rows > 0 ? partition.groups : [], runs.at(-1)?.end ?? 0];
    const blank = groups.length > 0 ? "" : partition.unreadable ? "unreadable" : "empty";
    if (end < start) runs.push({ start: end, end: start, groups: [], blank: "gap" });
    const last = runs.at(-1);
    if (
      last?.blank === blank &&
      last.groups.length === groups.length &&
      groups.every((group, at) => group === last.groups[at])
    )
      last.end = start + 1;
    else runs.push({ start, end: start + 1, groups, blank });
  }
  return runs;
}

/** A, B, … Z, then numbers. */
function groupName(group: number): string {
  return group < 26 ? String.fromCharCode(65 + group) : String(group + 1);
}

function runName(groups: number[]): string {
  return groups.length > 3 ? "many" : groups.map(groupName).join("+");
}

export function swatch(group: number): TemplateResult {
  return html`<span class="swatch group-${group % COLOURS}">${groupName(group)}</span>`;
}

/** `selected` and `judgedFrom` are positions among the steps, and so is what `onPoint` gets. */
export function strip(
  line: Line,
  selected: number | undefined,
  judgedFrom: number | undefined,
  onPoint: (index: number) => void,
): TemplateResult {
  const [{ steps, length: total }, runs] = [line, runsOf(line)];
  const percent = (index: number): string => `${(100 * index) / total}%`;
  // One path a colour, however many runs there are.
  const paths = Array.from({ length: COLOURS }, () => "");
  for (const { start, end, groups } of runs) {
    for (const [layer, group] of groups.entries()) {
      paths[group % COLOURS] += `M${start} ${layer / groups.length}H${end}v${1 / groups.length}H${start}z`;
    }
  }
  const label = ({ start, end, groups, blank }: Run) =>
    (end - start) / total < 0.04
      ? nothing
      : html`<span class=${groups.length > 0 ? "" : "empty"} .style=${`left:${percent((start + end) / 2)}`}>${blank || runName(groups)}</span>`;
  const indexAt = ({ currentTarget, clientX }: MouseEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const point = ((clientX - left) / width) * total;
    return Math.max(
      0,
      steps.findLastIndex(({ start }) => start <= point),
    );
  };
  const hover = (event: MouseEvent): void => {
    (event.currentTarget as HTMLElement).title = steps[indexAt(event)]?.partition.name ?? "";
  };
  return html`<div class="strip" aria-hidden="true" @click=${(event: MouseEvent) => onPoint(indexAt(event))} @mousemove=${hover}>
      <svg viewBox="0 0 ${total} 1" preserveAspectRatio="none">${paths.map((path, colour) => svg`<path class="group-${colour}" d=${path}></path>`)}</svg>
      ${runs.map(label)}
      ${judgedFrom === undefined ? nothing : html`<b .style=${`width:${percent(steps[judgedFrom]?.start ?? total)}`}></b>`}
      ${selected === undefined ? nothing : html`<i .style=${`left:${percent(steps[selected]?.start ?? 0)}`}></i>`}
    </div>
    <div class="axis muted"><bdi>${steps[0]?.partition.name}</bdi><bdi>${steps.at(-1)?.partition.name}</bdi></div>`;
}
