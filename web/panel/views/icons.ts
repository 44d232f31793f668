import { html, type TemplateResult } from "lit";

const CIRCLE = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";

/** Each verdict has a shape of its own, so that colour is never the only signal. */
const PATHS = {
  exact_match: `${CIRCLE}M8 12.5l2.7 2.7L16 9.5`,
  tolerable_drift:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8 13c1.3-3 2.7-3 4-1s2.7 2 4-1",
  coercible_mismatch: "M12 3.5 22 20H2zM12 10v4.5M12 17.2v.1",
  irreconcilable_drift: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM9 9l6 6M15 9l-6 6",
  error: "M12 2l10 10-10 10L2 12zM9.8 10a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.6M12 16.2v.1",
  file: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5M9 13h6M9 17h6",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  text: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  contract: "M7 3h10v18l-5-4-5 4z",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  check: "M5 12.5l4.5 4.5L19 7.5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  chevron: "M9 6l6 6-6 6",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
}
