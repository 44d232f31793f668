// Defines <parqcheck-panel>. On a server there is nothing to define it in, and this does nothing.
export type { PanelOptions, ParqcheckPanel } from "./element-types.ts";

if (typeof customElements !== "undefined" && typeof document !== "undefined") await import("./panel/panel.ts");
