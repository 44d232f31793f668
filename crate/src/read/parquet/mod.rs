//! A Parquet footer's schema, and its evidence about the rows.
//!
//! - `schemas` decodes the schema with the `parquet` crate, after `screen` has made that safe; `nesting`,
//!   `annotation` and `arrow_hint` make it canonical.
//! - `row_groups` walks the rest over a `thrift` cursor.

mod annotation;
mod arrow_hint;
mod flatbuffer;
mod nesting;
mod row_groups;
mod schemas;
mod screen;
pub(crate) mod thrift;

pub use schemas::{Schemas, StoredSchema};

use self::thrift::{BINARY, Cursor, I64, LIST, corrupt};
use crate::error::{Code, Error, Result};
use crate::evidence::{Storage, Tally};

/// What one footer says. It borrows from the footer, so nothing that is not kept is copied.
#[derive(Debug)]
pub struct FileMetadata<'a> {
    /// An index into [`Schemas::stored`].
    pub schema: usize,
    pub rows: u64,
    pub writer: &'a [u8],
    pub storage: Storage,
    /// By column chunk.
    pub tallies: Vec<Tally<'a>>,
    pub oddity: Option<Oddity>,
}

/// A flaw that costs evidence at most, never the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    RowCountsDisagree,
    UnreadableStatistics,
}

/// `data_end` is the footer's offset in its file.
pub fn read<'a>(footer: &'a [u8], data_end: u64, schemas: &mut Schemas) -> Result<FileMetadata<'a>> {
    let tree = find_schema(footer, schemas)?;
    let mut cursor = Cursor::new(footer);
    let (mut stated_rows, mut groups, mut writer, mut metadata) = (None, None, &[][..], Vec::new());
    let mut last = 0;
    while let Some(field) = cursor.field(&mut last) {
        match field {
            (2, LIST) => _ = schemas.tree(&mut cursor)?,
            (3, I64) => stated_rows = u64::try_from(cursor.integer()).ok(),
            (4, LIST) => groups = Some(row_groups::walk(&mut cursor, schemas.orders(tree))),
            (5, LIST) => {
                let pairs = (0..cursor.structs()).map(|_| key_value(&mut cursor));
                metadata = pairs.filter(|(key, _)| schemas.bears_on(tree, key)).collect();
            }
            (6, BINARY) => writer = cursor.binary(),
            (_, kind) => cursor.skip(kind),
        }
    }
    cursor.finish()?;
    let mut groups = groups.ok_or_else(|| corrupt("it lists no row groups"))?;
    if groups.last_start > data_end {
        let message = "The footer points to data beyond the end of the file, so part of the file is missing. \
                       Write or fetch it again.";
        return Err(Error::new(Code::Truncated, message));
    }
    let stated_rows = stated_rows.ok_or_else(|| corrupt("it states no number of rows"))?;
    let mut oddity = (stated_rows != groups.rows).then_some(Oddity::RowCountsDisagree);
    // Rows that no row group accounts for could hold anything.
    if groups.inconsistent || stated_rows > groups.rows {
        groups.tallies.fill(Tally::UNKNOWN);
        (groups.rows, oddity) = (stated_rows, Some(Oddity::UnreadableStatistics));
    }
    let schema = schemas.complete(tree, &metadata)?;
    Ok(FileMetadata {
        schema,
        rows: groups.rows,
        writer,
        storage: groups.storage,
        tallies: groups.tallies,
        oddity,
    })
}

/// Thrift allows fields in any order, and the others cannot be read without this one.
fn find_schema(footer: &[u8], schemas: &mut Schemas) -> Result<usize> {
    let (mut cursor, mut last) = (Cursor::new(footer), 0);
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
