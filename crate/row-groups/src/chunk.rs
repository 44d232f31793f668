//! One column chunk of a row group. Reading it allocates nothing, and takes only what a report shows. Field ids
//! are those of `parquet.thrift`.

#![expect(clippy::inline_always, reason = "keeps a chunk in registers")]

use super::thrift::{BINARY, Cursor, FALSE, I32, I64, LIST, STRUCT, TRUE};
use parqcheck_model::evidence::{Bound, Bounds, Levels, Order, Storage, Tally};

/// A byte bound this long may have been cut by a writer too old to say so.
const SUSPECT_BOUND_BYTES: usize = 60;
/// A list adds two definition levels.
const MOST_LEVELS: u64 = 2 * parqcheck_model::limits::DEPTH as u64 + 2;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Chunk<'a> {
    /// Bit sets, as in [`Storage`].
    pub encodings: u32,
    pub codecs: u32,
    pub is_indexed: bool,
    pub is_in_another_file: bool,
    pub data_page_offset: u64,
    /// Compressed.
    pub bytes: u64,
    pub values: Option<u64>,
    pub statistics: Statistics<'a>,
    /// From the start of its histogram of definition levels; empty unless the column is nested.
    pub histogram: &'a [u8],
}

/// Each pair is the minimum, then the maximum.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Statistics<'a> {
    pub nulls: Option<u64>,
    pub bounds: [Option<&'a [u8]>; 2],
    pub legacy_bounds: [Option<&'a [u8]>; 2],
    pub exact: [Option<bool>; 2],
}

impl<'a> Chunk<'a> {
    /// Takes fields in any order, and passes over those that it does not know.
    #[inline(never)]
    pub fn read(cursor: &mut Cursor<'a>) -> Self {
        let (mut chunk, mut last) = (Self::default(), 0);
        while let Some((id, kind)) = cursor.field(&mut last) {
            chunk.is_in_another_file |= id == 1;
            chunk.is_indexed |= id == 4 || id == 6;
            if (id, kind) == (3, STRUCT) { chunk.read_metadata(cursor) } else { cursor.skip(kind) }
        }
        chunk
    }

    fn read_metadata(&mut self, cursor: &mut Cursor<'a>) {
        let mut last = 0;
        while let Some(field) = cursor.field(&mut last) {
            match field {
                (2, LIST) => {
                    let (length, kind) = cursor.list_header();
                    for _ in 0..cursor.plausible(length) {
                        match kind {
                            I32 => self.encodings |= Storage::bit(cursor.integer()),
                            _ => cursor.skip(kind),
                        }
                    }
                }
                (4, I32) => self.codecs |= Storage::bit(cursor.integer()),
                (5, I64) => self.values = cursor.count(),
                (7, I64) => self.bytes = cursor.count().unwrap_or(0),
                (9, I64) => self.data_page_offset = cursor.count().unwrap_or(0),
                (12, STRUCT) => self.statistics.read(cursor),
                (16, STRUCT) => self.read_sizes(cursor),
                (_, kind) => cursor.skip(kind),
            }
        }
    }

    fn read_sizes(&mut self, cursor: &mut Cursor<'a>) {
        let mut last = 0;
        while let Some((id, kind)) = cursor.field(&mut last) {
            if (id, kind) == (3, LIST)
                && matches!({ *cursor }.list_header(), (length, I64) if is_telling(length))
            {
                self.histogram = cursor.rest();
            }
            cursor.skip(kind);
        }
    }

    #[inline(always)]
    pub fn add_levels(&self, column: usize, levels: &mut Levels) {
        if !self.histogram.is_empty() {
            add_histogram(self.histogram, column, levels);
        }
    }

    /// The offset of its first page; zero if it has none in this file.
    #[inline(always)]
    pub fn start(&self) -> u64 {
        if self.is_in_another_file || self.values == Some(0) { 0 } else { self.data_page_offset }
    }

    #[inline(always)]
    pub fn tally(&self, order: Order) -> Tally<'a> {
        match self.values {
            Some(values) => self.statistics.tally(values, order),
            None => Tally::UNKNOWN,
        }
    }
}

/// With two levels, a histogram says no more than the null count.
#[inline(always)]
pub fn is_telling(levels: u64) -> bool {
    (3..=MOST_LEVELS).contains(&levels)
}

#[inline(never)]
fn add_histogram(histogram: &[u8], column: usize, levels: &mut Levels) {
    let mut cursor = Cursor::new(histogram);
    let length = usize::try_from(cursor.list_header().0).unwrap_or(0);
    for level in 0..length {
        let values = cursor.count().unwrap_or(0);
        if values > 0 || level + 1 == length {
            levels.record(column, level, values);
        }
    }
}

impl<'a> Statistics<'a> {
    fn read(&mut self, cursor: &mut Cursor<'a>) {
        let mut last = 0;
        while let Some(field) = cursor.field(&mut last) {
            match field {
                (1, BINARY) => self.legacy_bounds[1] = Some(cursor.binary()),
                (2, BINARY) => self.legacy_bounds[0] = Some(cursor.binary()),
                (3, I64) => self.nulls = cursor.count(),
                (5, BINARY) => self.bounds[1] = Some(cursor.binary()),
                (6, BINARY) => self.bounds[0] = Some(cursor.binary()),
                (7, kind @ (TRUE | FALSE)) => self.exact[1] = Some(kind == TRUE),
                (8, kind @ (TRUE | FALSE)) => self.exact[0] = Some(kind == TRUE),
                (_, kind) => cursor.skip(kind),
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
