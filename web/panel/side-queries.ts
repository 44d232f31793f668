// What the views ask of one side, beyond what its report says.
import type { SideId } from "../core/session.ts";
import type { Chart, Finding, JudgeOptions, Report, ScannedRowGroup, Series } from "../types.ts";
import type { Connection } from "../worker/client.ts";

export class SideQueries {
  readonly #ask: Connection["query"];
  readonly #side: SideId;
  readonly #options: JudgeOptions;

  constructor(ask: Connection["query"], side: SideId, options: JudgeOptions) {
    this.#ask = ask;
    this.#side = side;
    this.#options = options;
  }

  async compareGroups(before: number, after: number): Promise<Finding[]> {
    return JSON.parse(await this.#ask("compareGroups", this.#side, before, after, this.#options));
  }

  async compareVersions(before: number, after: number): Promise<Finding[]> {
    return JSON.parse(await this.#ask("compareVersions", this.#side, before, after, this.#options)) ?? [];
  }

  async nullRates(node: number): Promise<Chart> {
    return JSON.parse(await this.#ask("nullRates", this.#side, node));
  }

  async nullSeries(node: number): Promise<Series> {
    return JSON.parse(await this.#ask("nullSeries", this.#side, node));
  }

  async rowGroups(file: string): Promise<ScannedRowGroup[]> {
    const { source }: Report = JSON.parse(await this.#ask("rowGroups", this.#side, file, this.#options));
    return source.scan?.rowGroupDetails ?? [];
  }
}
