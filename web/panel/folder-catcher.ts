// On a page opened from disk, Chromium cannot list a dropped folder's entries, and its other interface, file
// handles, silently leaves out names such as `t=10:30`. A folder input that takes the drop itself lists every file,
// so one lies unseen over the panel while a drag lasts.
import type { Listing } from "../core/listing.ts";
import { listingOf } from "../inputs/input.ts";

const IS_NEEDED = location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;

export class FolderCatcher {
  #input: HTMLInputElement | undefined;

  /** Whether the event is over the input. A `dragover` there must not be cancelled, or the input would refuse the drop. */
  isUnder(event: Event): boolean {
    return event.target === this.#input;
  }

  cover(surface: Element): void {
    if (!IS_NEEDED || this.#input) return;
    const settings = { type: "file", webkitdirectory: true, multiple: true, className: "catcher", tabIndex: -1 };
    this.#input = Object.assign(document.createElement("input"), settings);
    // The pointer moves only once a drag is over, however it ended.
    this.#input.addEventListener("pointermove", () => this.uncover());
    surface.append(this.#input);
  }

  uncover(): void {
    this.#input?.remove();
    this.#input = undefined;
  }

  /** Call this during the drop of one folder, and leave the event uncancelled. */
  list(name: string): Promise<Listing> {
    const input = this.#input;
    this.#input = undefined;
    setTimeout(() => input?.setAttribute("hidden", ""));
    return new Promise((resolve) => {
      const listed = (): void => {
        input?.remove();
        resolve({ ...listingOf([...(input?.files ?? [])]), name, given: "folder" });
      };
      // An empty folder is no change.
      for (const type of ["change", "cancel"]) input?.addEventListener(type, listed);
    });
  }
}
