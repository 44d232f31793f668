// Named contracts and their earlier versions, in localStorage. Users keep these: the key and the layout are
// version 1 of a stored format, described in docs/contracts.md.

const PREFIX = "parqcheck/1/contract/";

export interface Version {
  /** ISO 8601. */
  savedAt: string;
  text: string;
}

export interface Saved {
  name: string;
  /** Newest first. */
  versions: Version[];
}

/** Throws where storage is blocked. */
export function savedContracts(): Saved[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const all = keys.sort().map((key) => ({ name: key.slice(PREFIX.length), versions: versionsAt(key) }));
  return all.filter(({ versions }) => versions.length > 0);
}

/** Throws where storage is blocked or full. Saving the newest version again changes nothing. */
export function saveContract(name: string, text: string): void {
  const versions = versionsAt(PREFIX + name);
  if (versions[0]?.text !== text) store(name, [{ savedAt: new Date().toISOString(), text }, ...versions]);
}

export function deleteVersion(name: string, { savedAt }: Version): void {
  store(
    name,
    versionsAt(PREFIX + name).filter((version) => version.savedAt !== savedAt),
  );
}

export function storageProblem(failure: unknown): string {
  return failure instanceof DOMException && failure.name === "QuotaExceededError"
    ? "This browser's storage is full. Delete old versions, or download the contract as a file."
    : "This browser blocks storage for this page, so contracts cannot be kept here. Download them as files instead.";
}

function store(name: string, versions: Version[]): void {
  if (versions.length === 0) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, JSON.stringify({ versions }));
}

/** One damaged entry must not hide the others. */
function versionsAt(key: string): Version[] {
  const stored = localStorage.getItem(key);
  try {
    const { versions } = JSON.parse(stored ?? "");
    return versions.filter(({ savedAt, text }: Version) => typeof savedAt === "string" && typeof text === "string");
  } catch {
    return [];
  }
}
