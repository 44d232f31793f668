// A control chart: one value a partition, the mean, the three-sigma band, and the points beyond it.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Chart, Partition } from "../../types.ts";
import { grouped } from "../format.ts";

const NAMED_OUTLIERS = 3;
const DRAWN_OUTLIERS = 200;

export function chart(
  title: unknown,
  { values, mean, sigma, outliers }: Chart,
  partitions: Partition[],
  show: (value: number) => string,
): TemplateResult {
  const known = values.filter((value) => value !== null);
  if (known.length === 0)
    return html`<figure><figcaption>${title}<span class="muted">unavailable</span></figcaption></figure>`;
  const low = known.reduce((least, value) => Math.min(least, value), Math.max(0, mean - 3 * sigma));
  const high = known.reduce((most, value) => Math.max(most, value), mean + 3 * sigma);
  const isFlat = high - low < 1e-9;
  const y = (value: number): number =>
    isFlat ? 50 : Math.round(920 - (840 * (Math.max(value, low) - low)) / (high - low)) / 10;
  const line = values.map((value, index) =>
    value === null ? "" : `${typeof values[index - 1] === "number" ? "V" : `M${index} `}${y(value)}h1`,
  );
  const point = (index: number) =>
    html`<i .style=${`left:${(100 * (index + 0.5)) / values.length}%;top:${y(values[index] ?? 0)}%`}></i>`;
  const named = outliers
    .slice(0, NAMED_OUTLIERS)
    .map((index) => `${partitions[index]?.name} (${show(values[index] ?? 0)})`);
  const others = outliers.length > NAMED_OUTLIERS ? ` and ${grouped(outliers.length - NAMED_OUTLIERS)} more` : "";
  return html`<figure>
    <figcaption>
      ${title}<span class="muted">${isFlat ? "always" : "mean"} ${show(mean)}</span>
      ${outliers.length > 0 ? html`<span class="outliers">◆ Beyond 3σ: ${named.join(", ")}${others}</span>` : nothing}
    </figcaption>
    <div class="chart" aria-hidden="true">
      <svg viewBox="0 0 ${values.length} 100" preserveAspectRatio="none">
        ${svg`<path class="band" d="M0 ${y(mean + 3 * sigma)}H${values.length}V${y(mean - 3 * sigma)}H0z"></path>
        <path class="mean" d="M0 ${y(mean)}H${values.length}"></path>
        <path class="values" d=${line.join("")}></path>`}
      </svg>
      ${outliers.slice(0, DRAWN_OUTLIERS).map(point)}
    </div>
  </figure>`;
}
