/** A report as text, with whether it passed its gate. */
export interface Written {
  text: string;
  /** `undefined` without a verdict. */
  passed: boolean | undefined;
}
