// A browser compiles wasm as it first runs, and well only once it has run a while. So an idle worker checks a
// made-up pair of files, and the user's first check runs at full speed.
import { type Listing, storeOf } from "../core/listing.ts";
import type { Session } from "../core/session.ts";

const COLUMNS = 2000;
const ROUNDS = 8;
/** Sides that were given before the worker started come within this, and must not wait for a cold round. */
const GRACE_MS = 50;
/** The page numbers its sides from one. */
const IDS = [-1, -2];

/** Stops after the round, of a few milliseconds, in which real work comes. */
export async function warmUp(session: Session, isIdle: () => boolean): Promise<void> {
  await new Promise((resume) => setTimeout(resume, GRACE_MS));
  if (!isIdle()) return;
  const sides = [specimen(COLUMNS), specimen(COLUMNS + 1)].map(storeOf);
  for (let round = 0; round < ROUNDS; round++) {
    await new Promise((resume) => setTimeout(resume));
    if (!isIdle()) return;
    await Promise.all(sides.map((side, index) => session.read(IDS[index] ?? 0, side, {}, () => undefined)));
    const report = await session.report(IDS, {});
    if (report.includes('"verdict":null')) throw new Error("The warm-up's files could not be read.");
    for (const id of IDS) await session.release(id);
  }
}

/** A file with one row of nullable int32 columns, its footer spelled out in Thrift's compact protocol. */
function specimen(columns: number): Listing {
  const varint = (value: number): number[] => [0x80 | (value & 0x7f), value >> 7];
  const ascii = (text: string): number[] => Array.from(text, (letter) => letter.charCodeAt(0));
  const structs = (items: number[][]): number[] => [0x19, 0xfc].concat(varint(items.length), ...items);
  const root = [0x48, 0, 0x15, ...varint(2 * columns), 0];
  const column = (_: unknown, index: number) => [0x15, 2, 0x25, 2, 0x18, 8, ...ascii(`${index}`.padStart(8, "c")), 0];
  const statistics = [0x36, 0, 0x28, 4, 0, 0, 0, 0, 0x18, 4, 0, 0, 0, 0, 0];
  const chunk = [0x3c, 0x29, 0x15, 0, 0x19, 0x18, 0, 0x26, 2, 0x7c, ...statistics, 0, 0];
  const schema = structs([root, ...Array.from({ length: columns }, column)]);
  const rowGroup = structs(Array(columns).fill(chunk)).concat(0x26, 2, 0);
  const footer = [0x15, 2].concat(schema, 0x16, 2, structs([rowGroup]), 0);
  const bytes = new Uint8Array(ascii("PAR1").concat(footer, ascii("sizePAR1")));
  new DataView(bytes.buffer).setUint32(bytes.length - 8, footer.length, true);
  const file = { size: bytes.length, read: (at: number, length: number) => bytes.subarray(at, at + length) };
  return { name: "specimen", given: "file", paths: ["specimen"], entries: [() => file] };
}
