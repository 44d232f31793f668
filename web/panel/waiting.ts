// Lets callers wait for a state, and counts the work in hand that they must wait for too.

export class Waiting {
  #errands = 0;
  readonly #sleepers: (() => void)[] = [];

  /** `holds` is asked again at each `wake`. */
  async while(holds: () => boolean): Promise<void> {
    while (holds()) await new Promise<void>((wake) => this.#sleepers.push(wake));
  }

  wake(): void {
    for (const wake of this.#sleepers.splice(0)) wake();
  }

  /** Resolves once nothing is busy, no errand is left, and the views have drawn the outcome. */
  async settled(isBusy: () => boolean): Promise<void> {
    const isWorking = (): boolean => isBusy() || this.#errands > 0;
    do {
      await this.while(isWorking);
      // Views draw in microtasks, and may ask for more as they do.
      await new Promise((resolve) => setTimeout(resolve));
    } while (isWorking());
  }

  async errand<Answer>(work: Promise<Answer>): Promise<Answer> {
    this.#errands++;
    try {
      return await work;
    } finally {
      this.#errands--;
      this.wake();
    }
  }
}

export function ignore(): void {}
