//! One pass over the row groups, which are nearly all of a large footer. It allocates nothing for each chunk,
//! and takes only what a report shows. Field ids are those of `parquet.thrift`.

use super::thrift::{BINARY, Cursor, FALSE, I32, I64, LIST, STRUCT, TRUE};
use crate::evidence::{Bound, Bounds, Order, Storage, Tally};

/// A byte bound this long may have been cut by a writer too old to say so.
const SUSPECT_BOUND_BYTES: usize = 60;

pub struct RowGroups<'a> {
    pub rows: u64,
    pub storage: Storage,
    /// By column chunk.
    pub tallies: Vec<Tally<'a>>,
    /// The offset of the last chunk's first page.
    pub last_start: u64,
    /// A row group lacks its row count or has the wrong number of chunks.
    pub inconsistent: bool,
}

pub fn walk<'a>(cursor: &mut Cursor<'a>, orders: &[Order]) -> RowGroups<'a> {
    let mut groups = RowGroups {
        rows: 0,
        storage: Storage::default(),
        tallies: vec![Tally::EMPTY; orders.len()],
        last_start: 0,
        inconsistent: false,
    };
    for _ in 0..cursor.structs() {
        groups.row_group(cursor, orders);
    }
    groups
}

impl<'a> RowGroups<'a> {
    fn row_group(&mut self, cursor: &mut Cursor<'a>, orders: &[Order]) {
        let (mut rows, mut chunks, mut last) = (None, 0, 0);
        while let Some(field) = cursor.field(&mut last) {
            match field {
                (1, LIST) => {
                    for _ in 0..cursor.structs() {
                        self.chunk(cursor, chunks, orders.get(chunks).copied().unwrap_or(Order::Undefined));
                        chunks += 1;
                    }
                }
                (3, I64) => rows = u64::try_from(cursor.integer()).ok(),
                (_, kind) => cursor.skip(kind),
            }
        }
        self.inconsistent |= rows.is_none() || (chunks != orders.len() && rows != Some(0));
        self.rows = self.rows.saturating_add(rows.unwrap_or(0));
        self.storage.row_groups += 1;
    }

    #[inline(never)]
    fn chunk(&mut self, outer: &mut Cursor<'a>, index: usize, order: Order) {
        // A copy can stay in registers.
        let mut cursor = *outer;
        let (mut values, mut start, mut statistics) = (None, 0, Statistics::default());
        let (mut elsewhere, mut indexed, mut last) = (false, false, 0);
        while let Some((id, kind)) = cursor.field_inline(&mut last) {
            if (id, kind) != (3, STRUCT) {
                elsewhere |= id == 1;
                indexed |= id == 4 || id == 6;
                cursor.skip_inline(kind);
                continue;
            }
            let mut last = 0;
            while let Some(field) = cursor.field_inline(&mut last) {
                match field {
                    (2, LIST) => {
                        let (length, kind) = cursor.list_header();
                        for _ in 0..cursor.plausible(length) {
                            match kind {
                                I32 => self.storage.encodings.0 |= Storage::bit(cursor.integer()),
                                _ => cursor.skip_inline(kind),
                            }
                        }
                    }
                    (4, I32) => self.storage.codecs.0 |= Storage::bit(cursor.integer()),
                    (5, I64) => values = u64::try_from(cursor.integer()).ok(),
                    (9, I64) => start = u64::try_from(cursor.integer()).unwrap_or(0),
                    (12, STRUCT) => statistics.read(&mut cursor),
                    (_, kind) => cursor.skip_inline(kind),
                }
            }
        }
        if !elsewhere && values != Some(0) {
            self.last_start = self.last_start.max(start);
        }
        self.storage.has_indexed_chunk |= indexed;
        self.storage.has_unindexed_chunk |= !indexed;
        *outer = cursor;
        match (self.tallies.get_mut(index), values) {
            (Some(total), Some(values)) => total.add(&statistics.tally(values, order), order),
            (Some(total), None) => total.add(&Tally::UNKNOWN, order),
            (None, _) => {}
        }
    }
}

/// Each pair is the minimum, then the maximum.
#[derive(Default)]
struct Statistics<'a> {
    nulls: Option<u64>,
    bounds: [Option<&'a [u8]>; 2],
    legacy_bounds: [Option<&'a [u8]>; 2],
    exact: [Option<bool>; 2],
}

#[expect(clippy::inline_always, reason = "keeps the cursor in registers")]
impl<'a> Statistics<'a> {
    #[inline(always)]
    fn read(&mut self, cursor: &mut Cursor<'a>) {
        let mut last = 0;
        while let Some(field) = cursor.field_inline(&mut last) {
            match field {
                (1, BINARY) => self.legacy_bounds[1] = Some(cursor.binary()),
                (2, BINARY) => self.legacy_bounds[0] = Some(cursor.binary()),
                (3, I64) => self.nulls = u64::try_from(cursor.integer()).ok(),
                (5, BINARY) => self.bounds[1] = Some(cursor.binary()),
                (6, BINARY) => self.bounds[0] = Some(cursor.binary()),
                (7, kind @ (TRUE | FALSE)) => self.exact[1] = Some(kind == TRUE),
                (8, kind @ (TRUE | FALSE)) => self.exact[0] = Some(kind == TRUE),
                (_, kind) => cursor.skip_inline(kind),
            }
        }
    }

    #[inline(always)]
    fn tally(&self, values: u64, order: Order) -> Tally<'a> {
        let nulls = if values == 0 { Some(0) } else { self.nulls.filter(|nulls| *nulls <= values) };
        let bound = |bytes: &'a [u8], exact: Option<bool>| Bound {
            bytes,
            exact: exact.unwrap_or(bytes.len() < SUSPECT_BOUND_BYTES),
        };
        let ends = match (self.bounds, self.legacy_bounds) {
            ([Some(min), Some(max)], _) => Some((min, max)),
            // The legacy fields were sorted as signed numbers whatever the type, which cannot matter for one value.
            (_, [Some(min), Some(max)]) if order.is_signed_number() || min == max => Some((min, max)),
            _ => None,
        };
        let bounds = match ends {
            _ if nulls == Some(values) => Bounds::Empty,
            Some((min, max)) if order.accepts(min) && order.accepts(max) => {
                Bounds::Known(bound(min, self.exact[0]), bound(max, self.exact[1]))
            }
            _ => Bounds::Unavailable,
        };
        Tally { values, nulls: nulls.unwrap_or(0), all_counted: nulls.is_some(), bounds }
    }
}
