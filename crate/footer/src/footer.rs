//! Reads a footer from pieces of any size, so that a long one is walked while it arrives and is never held whole.

use super::schemas::{Metadata, Schemas};
use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::evidence::{Levels, Packed, Tally};
use parqcheck_model::stored::{FileMetadata, Oddity};
use parqcheck_row_groups::thrift::{BINARY, Cursor, I64, LIST, corrupt};
use parqcheck_row_groups::{RowGroups, Walk};
use parqcheck_scan::{Scan, Scanner};

#[derive(Default)]
pub struct FooterReader {
    /// Starts with the element that the last piece cut short.
    pending: Vec<u8>,
    /// How long `pending` must be before it is worth another pass.
    enough: usize,
    tree: Option<usize>,
    last_field: i64,
    has_ended: bool,
    stated_rows: Option<u64>,
    walk: Option<Walk>,
    groups: Option<RowGroups>,
    metadata: Metadata,
    scanners: Vec<Scanner>,
    writer: Vec<u8>,
}

/// A pass unpacks and packs every column's tally, so it waits for this many bytes of footer for each column.
const BYTES_PER_COLUMN: usize = 1000;

/// Once one element has run to this length, the rest of the footer is gathered whole. Growing a step at a time
/// would take twice the memory.
const HUGE_ELEMENT_BYTES: usize = 1 << 20;

impl FooterReader {
    /// A reader that also estimates what queries would read.
    pub fn scanning(scanners: Vec<Scanner>) -> Self {
        Self { scanners, ..Self::default() }
    }

    /// Takes any piece but the last; `to_come` bytes follow it. A fault looks like an element cut short until there
    /// are no more, so only [`Self::finish`] reports one.
    pub fn push(&mut self, piece: &[u8], to_come: usize, schemas: &mut Schemas) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(piece);
        if pending.len() >= self.enough {
            let mut cursor = Cursor::new(&pending);
            let _cut_short = self.pass(&mut cursor, schemas);
            let unread = if self.has_ended { 0 } else { cursor.rest().len() };
            pending.drain(..pending.len() - unread);
            let columns = self.tree.map_or(0, |tree| schemas.orders(tree).len());
            self.enough = match unread {
                // Doubling keeps the passes over one long element linear in all.
                ..HUGE_ELEMENT_BYTES => (2 * unread).max(BYTES_PER_COLUMN * columns),
                _ => usize::MAX,
            };
            pending.reserve_exact(to_come.min(self.enough.saturating_add(HUGE_ELEMENT_BYTES)));
        }
        self.pending = pending;
    }

    /// Takes the last piece. `data_end` is the footer's offset in its file.
    pub fn finish(self, piece: &[u8], data_end: u64, schemas: &mut Schemas) -> Result<FileMetadata> {
        self.finish_scanning(piece, data_end, schemas).map(|(metadata, _)| metadata)
    }

    /// As [`Self::finish`], with a scan for each scanner.
    pub fn finish_scanning(
        mut self,
        piece: &[u8],
        data_end: u64,
        schemas: &mut Schemas,
    ) -> Result<(FileMetadata, Vec<Scan>)> {
        let mut pending = std::mem::take(&mut self.pending);
        let rest = if pending.is_empty() {
            piece
        } else {
            pending.extend_from_slice(piece);
            &pending
        };
        let tree = self.pass(&mut Cursor::new(rest), schemas)?;
        let mut groups = self.groups.ok_or_else(|| corrupt("it lists no row groups"))?;
        if groups.last_start > data_end {
            let message = "The footer points to data beyond the end of the file, so part of the file is missing. \
                           Write or fetch it again.";
            return Err(Error::new(Code::Truncated, message));
        }
        let stated_rows = self.stated_rows.ok_or_else(|| corrupt("it states no number of rows"))?;
        let mut oddity = (stated_rows != groups.rows).then_some(Oddity::RowCountsDisagree);
        // Rows that no row group accounts for could hold anything.
        if groups.inconsistent || stated_rows > groups.rows {
            groups.tallies = Packed::new(&vec![Tally::UNKNOWN; schemas.orders(tree).len()]);
            groups.levels = Levels::default();
            (groups.rows, oddity) = (stated_rows, Some(Oddity::UnreadableStatistics));
        }
        let RowGroups { rows, storage, tallies, levels, scanners, .. } = groups;
        let scans = scanners.into_iter().map(Scanner::finish).collect();
        let schema = schemas.complete(tree, self.metadata)?;
        Ok((FileMetadata { schema, rows, writer: self.writer, storage, tallies, levels, oddity }, scans))
    }

    /// Reads to the footer's end, and returns its tree. On a fault, `cursor` stays after the last whole element.
    fn pass(&mut self, cursor: &mut Cursor, schemas: &mut Schemas) -> Result<usize> {
        let tree = self.tree.map_or_else(|| find_schema(*cursor, schemas), Ok)?;
        self.tree = Some(tree);
        while !self.has_ended {
            if let Some(walk) = &mut self.walk {
                walk.proceed(cursor, schemas.orders(tree))?;
                self.groups = self.walk.take().map(|walk| walk.groups);
            }
            let (mut ahead, mut last) = (*cursor, self.last_field);
            let field = ahead.field(&mut last);
            ahead.finish()?;
            match field {
                Some(field) => self.value(field, &mut ahead, tree, schemas)?,
                None => self.has_ended = true,
            }
            (*cursor, self.last_field) = (ahead, last);
        }
        Ok(tree)
    }

    /// What it stores of a value that is cut short, the next pass overwrites.
    fn value(
        &mut self,
        field: (i64, u8),
        cursor: &mut Cursor,
        tree: usize,
        schemas: &mut Schemas,
    ) -> Result<()> {
        match field {
            (2, LIST) => _ = schemas.tree(cursor)?,
            (3, I64) => self.stated_rows = cursor.count(),
            (4, LIST) => {
                let count = cursor.structs();
                cursor.finish()?;
                let mut scanners = std::mem::take(&mut self.scanners);
                for scanner in &mut scanners {
                    scanner.begin(schemas.plain(tree));
                }
                self.walk = Some(Walk::new(count, scanners));
            }
            (5, LIST) => {
                let pairs = (0..cursor.structs()).map(|_| key_value(cursor));
                let kept = pairs.filter(|(key, _)| schemas.bears_on(tree, key));
                self.metadata = kept.map(|(key, value)| [key.to_vec(), value.to_vec()]).collect();
            }
            (6, BINARY) => self.writer = cursor.binary().to_vec(),
            (7, LIST) => schemas.skip_column_orders(cursor),
            (_, kind) => cursor.skip(kind),
        }
        cursor.finish()
    }
}

/// Thrift allows fields in any order, and the others cannot be read without this one.
fn find_schema(mut cursor: Cursor, schemas: &mut Schemas) -> Result<usize> {
    let mut last = 0;
    while let Some(field) = cursor.field(&mut last) {
        match field {
            (2, LIST) => return schemas.tree(&mut cursor),
            (_, kind) => cursor.skip(kind),
        }
    }
    cursor.finish()?;
    Err(corrupt("it holds no schema"))
}

fn key_value<'a>(cursor: &mut Cursor<'a>) -> (&'a [u8], &'a [u8]) {
    let (mut key, mut value, mut last) = (&[][..], &[][..], 0);
    while let Some(field) = cursor.field(&mut last) {
        match field {
            (1, BINARY) => key = cursor.binary(),
            (2, BINARY) => value = cursor.binary(),
            (_, kind) => cursor.skip(kind),
        }
    }
    (key, value)
}
