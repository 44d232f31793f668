// Which of two things that were given at once is the source. A browser lists them in no useful order.
import type { Dropped } from "../inputs/drop.ts";
import type { Pair } from "./origin.ts";

/** Files that were copied or unpacked together get times this close, in any order. */
const SAME_TIME_MS = 1000;
const SCHEMA_NAME = /\.(sql|ddl|hql|json|avsc|proto|ya?ml|txt)$/i;
const EARLIER = /(^|[^a-z])(old|older|before|prev|previous)([^a-z]|$)/i;
const LATER = /(^|[^a-z])(new|newer|after|next|latest)([^a-z]|$)/i;

export function pairOf(one: Dropped, other: Dropped): Pair {
  const ordered = (by: Pair["by"], order: number): Pair => ({ by, items: order > 0 ? [other, one] : [one, other] });
  const byKind = Number(isSchema(one)) - Number(isSchema(other));
  if (byKind !== 0) return ordered("kind", byKind);
  const byTime = one instanceof File && other instanceof File ? one.lastModified - other.lastModified : 0;
  if (Math.abs(byTime) >= SAME_TIME_MS) return ordered("time", byTime);
  return ordered("name", ageIn(one) - ageIn(other) || stem(one).localeCompare(stem(other), "en", { numeric: true }));
}

export function isSchema(item: Dropped): boolean {
  return item instanceof File && SCHEMA_NAME.test(item.name);
}

export function mayBeManifest(item: Dropped): item is File {
  return item instanceof File && /\.[ct]sv$|manifest[^.]*(\.(jsonl?|txt))?$/i.test(item.name);
}

function ageIn({ name }: Dropped): number {
  return Number(LATER.test(name)) - Number(EARLIER.test(name));
}

/** So that `orders.parquet` comes before `orders_v2.parquet`. */
function stem({ name }: Dropped): string {
  return name.replace(/\.[a-z]+$/i, "");
}
