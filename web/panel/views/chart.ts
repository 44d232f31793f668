// One value for each step of a line, the level that it is held against, and the points that left it.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Chart, Series } from "../../types.ts";
import { grouped } from "../format.ts";
import type { Line } from "./strip.ts";

const NAMED_MARKS = 3;
const DRAWN_MARKS = 200;

export interface Plot extends Series {
  /** Positions among the values. */
  marks: number[];
  /** What the level is, and what a mark means. */
  legend: [level: string, mark: string];
}

/** Without time, all that can be said is how far a value lies from the others. */
export function aroundMean({ values, mean, outliers }: Chart): Plot {
  return { values, levels: values.map(() => mean), marks: outliers, legend: ["mean", "Beyond 3σ"] };
}

export function chart(
  title: unknown,
  { values, levels, marks, legend }: Plot,
  { steps, length }: Line,
  show: (value: number) => string,
): TemplateResult {
  const highest = (series: (number | null)[]): number =>
    series.reduce<number>((most, value) => Math.max(most, value ?? -1), -1);
  const high = Math.max(highest(values), highest(levels));
  if (high < 0) return html`<figure><figcaption>${title}<span class="muted">unavailable</span></figcaption></figure>`;
  const y = (value: number): number => Math.round(920 - (high > 0 ? (840 * value) / high : 0)) / 10;
  const x = (index: number): number => steps[index]?.start ?? 0;
  const path = (series: (number | null)[]): string => {
    const goesOn = (index: number): boolean => typeof series[index - 1] === "number" && x(index - 1) + 1 === x(index);
    let [drawn, start] = ["", 0];
    series.forEach((value, index) => {
      const next = series[index + 1];
      // Equal values are one stroke.
      if (value !== null && typeof next === "number" && goesOn(index + 1) && y(next) === y(value)) return;
      if (value !== null) drawn += `${goesOn(start) ? "V" : `M${x(start)} `}${y(value)}h${index + 1 - start}`;
      start = index + 1;
    });
    return drawn;
  };
  const point = (index: number) =>
    html`<i .style=${`left:${(100 * (x(index) + 0.5)) / length}%;top:${y(values[index] ?? 0)}%`}></i>`;
  const named = marks
    .slice(0, NAMED_MARKS)
    .map((index) => `${steps[index]?.partition.name} (${show(values[index] ?? 0)})`);
  const others = marks.length > NAMED_MARKS ? ` and ${grouped(marks.length - NAMED_MARKS)} more` : "";
  const level = levels.findLast((value) => value !== null);
  return html`<figure>
    <figcaption>
      ${title}<span class="muted">0 to ${show(high)}${typeof level === "number" ? `; dashed: the ${legend[0]}, ${show(level)}` : ""}</span>
      ${marks.length > 0 ? html`<span class="outliers">◆ ${legend[1]}: ${named.join(", ")}${others}</span>` : nothing}
    </figcaption>
    <div class="chart" aria-hidden="true">
      <svg viewBox="0 0 ${length} 100" preserveAspectRatio="none">
        ${svg`<path class="level" d=${path(levels)}></path><path class="values" d=${path(values)}></path>`}
      </svg>
      ${marks.slice(0, DRAWN_MARKS).map(point)}
    </div>
  </figure>`;
}
