// Partitions in their natural order, coloured by schema group.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Partition } from "../../types.ts";

const COLOURS = 6;

/** Neighbouring partitions with the same groups. */
export interface Run {
  start: number;
  end: number;
  groups: number[];
}

/** Where one schema gives way to another, or is joined by one. */
export interface Boundary {
  at: number;
  before: number;
  after: number;
}

export function runsOf(partitions: Partition[]): Run[] {
  const runs: Run[] = [];
  for (const [index, partition] of partitions.entries()) {
    const groups = partition.rows > 0 ? partition.groups : [];
    const last = runs.at(-1);
    if (last?.groups.join() === groups.join()) last.end = index + 1;
    else runs.push({ start: index, end: index + 1, groups });
  }
  return runs;
}

export function boundariesOf(runs: Run[]): Boundary[] {
  let previous: number[] = [];
  return runs.flatMap(({ start, groups }) => {
    if (groups.length === 0) return [];
    const [old, arrived, left] = [
      previous,
      groups.find((group) => !previous.includes(group)),
      previous.find((group) => !groups.includes(group)),
    ];
    previous = groups;
    const [before, after] =
      old.length === 0 ? groups : [left ?? old[0], arrived ?? (left === undefined ? undefined : groups[0])];
    return before === undefined || after === undefined ? [] : [{ at: start, before, after }];
  });
}

/** A, B, … Z, then numbers. */
function groupName(group: number): string {
  return group < 26 ? String.fromCharCode(65 + group) : String(group + 1);
}

function runName(groups: number[]): string {
  return groups.length > 3 ? "many" : groups.map(groupName).join("+") || "empty";
}

export function swatch(group: number): TemplateResult {
  return html`<span class="swatch group-${group % COLOURS}">${groupName(group)}</span>`;
}

export function strip(
  runs: Run[],
  partitions: Partition[],
  selected: Boundary | undefined,
  onPoint: (index: number) => void,
): TemplateResult {
  const total = partitions.length;
  const percent = (index: number): string => `${(100 * index) / total}%`;
  // One path a colour, however many runs there are.
  const paths = Array.from({ length: COLOURS }, () => "");
  for (const { start, end, groups } of runs) {
    for (const [layer, group] of groups.entries()) {
      paths[group % COLOURS] += `M${start} ${layer / groups.length}H${end}v${1 / groups.length}H${start}z`;
    }
  }
  const label = ({ start, end, groups }: Run) =>
    (end - start) / total < 0.04
      ? nothing
      : html`<span class=${groups.length > 0 ? "" : "empty"} .style=${`left:${percent((start + end) / 2)}`}>${runName(groups)}</span>`;
  const indexAt = ({ currentTarget, clientX }: MouseEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return ((clientX - left) / width) * total;
  };
  const hover = (event: MouseEvent): void => {
    (event.currentTarget as HTMLElement).title = partitions[Math.floor(indexAt(event))]?.name ?? "";
  };
  return html`<div class="strip" aria-hidden="true" @click=${(event: MouseEvent) => onPoint(indexAt(event))} @mousemove=${hover}>
      <svg viewBox="0 0 ${total} 1" preserveAspectRatio="none">${paths.map((path, colour) => svg`<path class="group-${colour}" d=${path}></path>`)}</svg>
      ${runs.map(label)}
      ${selected ? html`<i .style=${`left:${percent(selected.at)}`}></i>` : nothing}
    </div>
    <div class="axis muted"><bdi>${partitions[0]?.name}</bdi><bdi>${partitions.at(-1)?.name}</bdi></div>`;
}
