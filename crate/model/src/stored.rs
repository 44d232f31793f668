//! What a data file says of itself.

use crate::evidence::{Levels, Order, Packed, Storage};
use crate::schema::Schema;

/// A schema exactly as some files store it, spelling included.
#[derive(Clone, Debug, Default)]
pub struct StoredSchema {
    pub schema: Schema,
    /// By node: which of a row group's column chunks holds it, if one does.
    pub chunks: Vec<Option<usize>>,
    /// By column chunk.
    pub orders: Vec<Order>,
    pub damaged_hint: bool,
    pub damaged_geo: bool,
}

#[derive(Debug)]
pub struct FileMetadata {
    /// A position among the side's stored schemas.
    pub schema: usize,
    pub rows: u64,
    pub writer: Vec<u8>,
    pub storage: Storage,
    /// By column chunk.
    pub tallies: Packed,
    pub levels: Levels,
    pub oddity: Option<Oddity>,
}

/// A flaw that costs evidence at most, never the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    RowCountsDisagree,
    UnreadableStatistics,
}
