//! A table's schema and layout, version by version.

use crate::limits::HISTORY_COLUMNS;
use parqcheck_model::schema::{Field, Path, Schema};

/// The schema under its logical names, and the layout of new files.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub schema: Schema,
    pub partitioning: Vec<PartitionField>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartitionField {
    /// For the identity, the column's name.
    pub name: String,
    /// `None` if the column has been dropped.
    pub source: Option<Path>,
    pub transform: Transform,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transform {
    Identity,
    Year,
    Month,
    Day,
    Hour,
    Bucket(u32),
    Truncate(u32),
    /// Iceberg lets a reader pass over a transform that it does not know.
    Unknown(String),
}

/// As Iceberg spells it.
impl std::fmt::Display for Transform {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Identity => out.write_str("identity"),
            Self::Year => out.write_str("year"),
            Self::Month => out.write_str("month"),
            Self::Day => out.write_str("day"),
            Self::Hour => out.write_str("hour"),
            Self::Bucket(count) => write!(out, "bucket[{count}]"),
            Self::Truncate(width) => write!(out, "truncate[{width}]"),
            Self::Unknown(name) => out.write_str(name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: u64,
    /// In milliseconds since 1970.
    pub time: Option<i64>,
    pub operation: Option<Box<str>>,
    /// A position in `shapes`.
    pub shape: usize,
}

#[derive(Debug, Default)]
pub struct History {
    /// Oldest first.
    pub versions: Vec<Version>,
    /// Each differs from the one before.
    pub shapes: Vec<Shape>,
    /// Whether the table had versions before the first of these.
    pub is_cut: bool,
    columns: usize,
}

impl History {
    /// Sets the shape of the versions that are added from now on.
    pub(crate) fn reshape(&mut self, shape: Shape) {
        if self.shapes.last().is_some_and(|last| last.is_like(&shape)) {
            return;
        }
        let columns: usize = shape.schema.fields.iter().map(Field::node_count).sum();
        if self.columns + columns > HISTORY_COLUMNS && !self.shapes.is_empty() {
            self.forget();
        }
        self.columns += columns;
        self.shapes.push(shape);
    }

    pub(crate) fn forget(&mut self) {
        *self = Self { is_cut: true, ..Self::default() };
    }

    /// A version whose shape is not known is left out.
    pub(crate) fn add(&mut self, number: u64, time: Option<i64>, operation: Option<&str>) {
        const OPERATION_LETTERS: usize = 80;
        let operation = operation.map(|text| text.chars().take(OPERATION_LETTERS).collect::<String>().into());
        match self.shapes.len().checked_sub(1) {
            Some(shape) => self.versions.push(Version { number, time, operation, shape }),
            None => self.is_cut = true,
        }
    }

    pub fn shape_at(&self, number: u64) -> Option<&Shape> {
        let at = self.versions.binary_search_by_key(&number, |version| version.number).ok()?;
        Some(&self.shapes[self.versions[at].shape])
    }
}

impl Shape {
    pub fn keys(&self) -> Vec<String> {
        self.partitioning.iter().map(|field| field.name.clone()).collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        let pairs = || self.schema.nodes().into_iter().zip(other.schema.nodes());
        self.schema == other.schema
            && self.partitioning == other.partitioning
            && pairs().all(|(old, new)| old.id == new.id && old.refinements() == new.refinements())
    }
}
