// Defines <parqcheck-panel>. On a server there is nothing to define it in, and this does nothing.
export type { PanelOptions, ParqcheckPanel } from "./element-types.ts";

// The build turns `require` into a plain call. A top-level `await import` would shut out a server's `require`, and
// let a host's next script run before the element is defined.
if (typeof customElements !== "undefined" && typeof document !== "undefined") require("./panel/panel.ts");
