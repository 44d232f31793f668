// Folders with a story: a daily table that drifts, and two lakes.
import { parquet } from "./footer.mjs";

export const dateOf = (day) => new Date(Date.UTC(2026, 2, 1 + day)).toISOString().slice(0, 10);

/** Thirty days. `amount` turns to text on the 10th, the 15th is missing, and `country` dies on the 25th. */
export function daily(root = "orders") {
  const day = (_, index) => {
    const columns = [{ name: "amount", type: index < 9 ? "INT64" : "STRING", required: true }];
    const bytes = parquet([...columns, { name: "country", type: "STRING", nulls: index < 24 ? 0 : 400 }], {
      rows: 400,
      nulls: 0,
    });
    return index === 14 ? [] : [[`${root}/dt=${dateOf(index)}/p.parquet`, bytes]];
  };
  return Object.fromEntries(Array.from({ length: 30 }, day).flat());
}

function table(name, type, columns = 4) {
  return parquet(
    Array.from({ length: columns }, (_, index) => ({ name: `${name}_${index}`, type })),
    { nulls: 0 },
  );
}

/** In `new`, every column is wider, `orders` has lost one, and `refunds` is gone. */
export const LAKES = {
  ...Object.fromEntries(
    ["customers", "orders", "refunds"].map((name) => [`old/${name}/day=1/p.parquet`, table(name, "INT32")]),
  ),
  "new/customers/day=1/p.parquet": table("customers", "INT64"),
  "new/orders/day=1/p.parquet": table("orders", "INT64", 3),
};

const columns = (...names) => parquet(names.map((name) => ({ name })));

/** Databases of tables so alike that they merge. In `moved`, `sales.orders` has lost `email`. */
export const DATABASES = Object.fromEntries(
  Object.entries({ first: ["email"], moved: [] }).flatMap(([lake, kept]) => [
    [`${lake}/sales/customers/p.parquet`, columns("id", "at", "email")],
    [`${lake}/sales/orders/p.parquet`, columns("id", "at", "total", ...kept)],
    [`${lake}/staff/p.parquet`, columns("id", "at")],
  ]),
);

/** Four row groups whose `id`s lie apart, or all overlap. */
export function ids(areSorted) {
  return parquet([{ name: "id" }], { rows: areSorted ? 10 : 1000, rowGroups: 4, nulls: 0 });
}
