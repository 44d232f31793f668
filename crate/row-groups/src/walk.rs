//! One pass over the row groups, which are nearly all of a large footer. It can stop after any chunk, and go on
//! when more bytes have come.

use super::chunk::Chunk;
use super::thrift::{Cursor, I64, LIST};
use super::usual;
use parqcheck_model::error::Result;
use parqcheck_model::evidence::{Levels, Order, Packed, Storage, Tally};
use parqcheck_scan::Scanner;

#[derive(Default)]
pub struct RowGroups {
    pub rows: u64,
    pub storage: Storage,
    /// By column chunk.
    pub tallies: Packed,
    pub levels: Levels,
    /// One for each query that is asked.
    pub scanners: Vec<Scanner>,
    /// The offset of the last chunk's first page.
    pub last_start: u64,
    /// A row group lacks its row count or has the wrong number of chunks.
    pub inconsistent: bool,
}

pub struct Walk {
    pub groups: RowGroups,
    groups_left: u64,
    current: RowGroup,
}

/// What has been read of one.
#[derive(Clone, Copy, Default)]
struct RowGroup {
    last_field: i64,
    rows: Option<u64>,
    chunks: usize,
    chunks_left: u64,
}

impl Walk {
    pub fn new(row_groups: u64, scanners: Vec<Scanner>) -> Self {
        Self {
            groups: RowGroups { scanners, ..RowGroups::default() },
            groups_left: row_groups,
            current: RowGroup::default(),
        }
    }

    /// Reads the row groups that are left. On a fault, `cursor` stays after the last whole element.
    #[inline(never)]
    pub fn proceed(&mut self, cursor: &mut Cursor, orders: &[Order]) -> Result<()> {
        // The tallies borrow from both, which takes a cursor that lives no longer than `earlier`.
        let (earlier, mut ahead) = (std::mem::take(&mut self.groups.tallies), *cursor);
        let mut tallies = earlier.tallies();
        tallies.resize(orders.len(), Tally::EMPTY);
        let mut outcome = Ok(());
        while self.groups_left > 0 && outcome.is_ok() {
            outcome = match self.current.chunks_left {
                0 => self.field(&mut ahead, orders.len()),
                _ => self.chunks(&mut ahead, &mut tallies, orders),
            };
        }
        cursor.catch_up(&ahead);
        self.groups.tallies = Packed::new(&tallies);
        outcome
    }

    fn field(&mut self, cursor: &mut Cursor, columns: usize) -> Result<()> {
        let (mut ahead, mut group) = (*cursor, self.current);
        let field = ahead.field(&mut group.last_field);
        match field {
            Some((1, LIST)) => group.chunks_left = ahead.structs(),
            Some((3, I64)) => group.rows = ahead.count(),
            Some((_, kind)) => ahead.skip(kind),
            None => {}
        }
        ahead.finish()?;
        (*cursor, self.current) = (ahead, group);
        if field.is_none() {
            let RowGroup { rows, chunks, .. } = std::mem::take(&mut self.current);
            self.groups.inconsistent |= rows.is_none() || (chunks != columns && rows != Some(0));
            self.groups.rows = self.groups.rows.saturating_add(rows.unwrap_or(0));
            self.groups
                .scanners
                .iter_mut()
                .for_each(|scanner| scanner.end_row_group(rows.unwrap_or(0), chunks == columns));
            self.groups.storage.row_groups += 1;
            self.groups_left -= 1;
        }
        Ok(())
    }

    fn chunks<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        tallies: &mut [Tally<'a>],
        orders: &[Order],
    ) -> Result<()> {
        let taken = self.usual_chunks(cursor.rest(), tallies, orders);
        cursor.take(taken as u64);
        if self.current.chunks_left > 0 {
            let mut ahead = *cursor;
            let chunk = Chunk::read(&mut ahead);
            ahead.finish()?;
            *cursor = ahead;
            self.add(&chunk, tallies, orders);
        }
        Ok(())
    }

    /// Returns how many bytes they take.
    #[inline(never)]
    fn usual_chunks<'a>(&mut self, bytes: &'a [u8], tallies: &mut [Tally<'a>], orders: &[Order]) -> usize {
        let mut rest = bytes;
        while self.current.chunks_left > 0
            && let Some(chunk) = usual::chunk(&mut rest)
        {
            self.add(&chunk, tallies, orders);
        }
        bytes.len() - rest.len()
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "keeps the chunk in registers")]
    fn add<'a>(&mut self, chunk: &Chunk<'a>, tallies: &mut [Tally<'a>], orders: &[Order]) {
        let (storage, column) = (&mut self.groups.storage, self.current.chunks);
        storage.encodings.0 |= chunk.encodings;
        storage.codecs.0 |= chunk.codecs;
        storage.has_indexed_chunk |= chunk.is_indexed;
        storage.has_unindexed_chunk |= !chunk.is_indexed;
        self.groups.last_start = self.groups.last_start.max(chunk.start());
        if let (Some(total), Some(order)) = (tallies.get_mut(column), orders.get(column)) {
            chunk.add_levels(column, &mut self.groups.levels);
            let tally = chunk.tally(*order);
            total.add(&tally, *order);
            for scanner in &mut self.groups.scanners {
                scanner.chunk(column, &{ tally }, *order, chunk.bytes);
            }
        }
        self.current.chunks += 1;
        self.current.chunks_left -= 1;
    }
}
