import { LitElement } from "lit";

/** A piece of the panel with state of its own. It renders into the panel's tree, to share its styles and parts. */
export class View extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A page may load the element twice, from two bundles. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
