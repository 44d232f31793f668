//! One side of a check.
//!
//! - A [`Queue`] hands [`Request`]s to the host. From the listing, `selection` and `past` choose the files.
//! - Of a table, the `log` is replayed first, and chooses them.
//! - An [`Intake`] keeps the open files, `dispatch` gives their bytes to the right reader, and `finishing` makes the
//!   [`Side`]. No later step calls a reader.

mod contract;
mod dispatch;
mod every_table;
mod finishing;
mod intake;
mod log;
mod past;
mod queue;
mod request;
mod scans;
mod selection;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::read::declared::{Declared, Format as SchemaFormat};
pub use intake::Intake;
pub use parqcheck_model::role::Role;
pub use queue::Queue;
pub use request::{After, Part, Request, RequestId};
pub use scans::Scans;

use crate::dataset::expected::Discrepancy;
use crate::dataset::partition::Scheme;
use crate::dataset::{Dataset, PartitionData, enclosing_column, stored_key};
use crate::dialect::Dialect;
use crate::diff::Origin;
use crate::error::Error;
use crate::schema::{Field, Fingerprint, Schema};
use crate::table::Table;

/// How the user gave a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Given {
    /// One file, which may be a declared schema.
    File,
    /// Loose files.
    Files,
    /// Files that the caller named one by one, as URLs are, so that none of them can be a stray.
    Listed,
    Folder,
    /// A folder whose listing the browser may have left names out of.
    FilteredFolder,
}

/// Options that change how a side is read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ReadOptions {
    /// The SQL dialect of a `CREATE TABLE`. Default: taken from the text, where only one reading fits.
    pub dialect: Option<Dialect>,
    /// The format of a declared schema. Default: taken from the text.
    pub schema_format: Option<SchemaFormat>,
    /// The table or message to read, where a text holds several; or the Iceberg metadata file, where two have one number.
    pub table: Option<String>,
    /// The version of a Delta or Iceberg table to read. Default: the current one.
    pub table_version: Option<u64>,
    /// Read only a table's log, and none of its data files.
    pub log_only: Option<bool>,
    /// Check a table's files as they lie, dead ones included, without its log.
    pub plain_folder: Option<bool>,
    /// Names for partition keys that paths do not name themselves.
    pub partitioning: Option<Scheme>,
    /// Judge only the periods from this date on, against those before: `2026-11-01`, or `7d` for the newest seven days.
    /// Periods too old to matter are not read.
    pub since: Option<String>,
    /// The queries whose cost is to be estimated. A host that is given options fills this in.
    #[cfg_attr(test, ts(skip))]
    pub queries: Option<Vec<crate::query::Query>>,
    /// Whether to keep what each row group showed of them, up to 2,000.
    #[cfg_attr(test, ts(skip))]
    pub lists_row_groups: Option<bool>,
    /// Whether to read all the tables that a text holds, each as a side of its own.
    #[cfg_attr(test, ts(skip))]
    pub every_table: Option<bool>,
    /// Set by a host that knows it: the side's whole path, with `/` between segments. No report shows it.
    #[cfg_attr(test, ts(skip))]
    pub location: Option<String>,
    /// Set by a host that can see it: the folder of a table that the side is inside.
    #[cfg_attr(test, ts(skip))]
    pub enclosing_table: Option<String>,
}

/// A file that was left out, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Skipped {
    pub file: String,
    pub reason: &'static str,
}

#[derive(Debug)]
pub enum Content {
    /// Nothing could be read, and the side's errors say why; or it is a table of which no file was.
    Nothing,
    Dataset(Box<Dataset>),
    Declared(Box<Declared>),
}

#[derive(Debug)]
pub struct Side {
    pub name: String,
    /// A path that ends in the side's own segments, as the name `.` does not. Without one from the host, the name.
    pub location: String,
    pub given: Given,
    pub content: Content,
    /// A table's schema, history and list of files. The content is then those of its live files that were read.
    pub table: Option<Arc<Table>>,
    /// Whether the side is a table whose log could not be read, so that its errors are of no data file.
    pub has_unread_log: bool,
    /// The folder of a table that the side is inside.
    pub enclosing_table: Option<String>,
    pub errors: Vec<Error>,
    pub skipped: Vec<Skipped>,
    /// Files that are neither Parquet nor a known marker.
    pub strays: Vec<String>,
    /// Where the files are not as a log or a manifest lists them.
    pub discrepancies: Vec<Discrepancy>,
    /// The table format whose log was passed over, as its folder was read as a plain one.
    pub table_format: Option<&'static str>,
    /// Whether the user asked for all its files as one table, however they differ.
    pub is_plain_folder: bool,
    /// How many files were left unread, as they are older than `since` needs.
    pub left_in_the_past: usize,
    pub scans: Scans,
    /// A text's tables by name, if it has several and all were asked for.
    pub tables: Vec<(String, Side)>,
    /// The size of the files that were opened.
    pub bytes: u64,
    pub bytes_read: u64,
}

impl Side {
    fn unread(name: String, given: Given) -> Self {
        Self {
            location: name.clone(),
            name,
            given,
            content: Content::Nothing,
            table: None,
            has_unread_log: false,
            enclosing_table: None,
            errors: Vec::new(),
            skipped: Vec::new(),
            strays: Vec::new(),
            discrepancies: Vec::new(),
            table_format: None,
            is_plain_folder: false,
            left_in_the_past: 0,
            scans: Scans::default(),
            tables: Vec::new(),
            bytes: 0,
            bytes_read: 0,
        }
    }

    pub fn schema(&self) -> Option<&Schema> {
        self.dataset()
            .map(|dataset| &dataset.schema)
            .or_else(|| self.declared().map(|declared| &declared.schema))
            .or_else(|| self.table.as_ref().map(|table| &table.log.shape.schema))
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        match self.loose_files() {
            // Nothing was merged or appended, so the hash is known.
            Some(dataset) if dataset.groups.len() == 1 && dataset.keys.is_empty() => {
                Some(dataset.groups[0].fingerprint)
            }
            _ => self.schema().map(Fingerprint::strict),
        }
    }

    pub fn dataset(&self) -> Option<&Dataset> {
        if let Content::Dataset(dataset) = &self.content { Some(dataset) } else { None }
    }

    /// The dataset, unless a table's log stands between its files and their readers.
    pub fn loose_files(&self) -> Option<&Dataset> {
        self.dataset().filter(|dataset| !dataset.is_table())
    }

    /// Net of a table's deletes. `None` where that is not known, and for a schema.
    pub fn live_rows(&self) -> Option<u64> {
        let of_slice = |sum: u64, slice: &PartitionData| {
            Some(sum.saturating_add(slice.rows.saturating_sub(slice.deleted?)))
        };
        match self.dataset() {
            Some(dataset) => dataset.slices.iter().try_fold(0, of_slice),
            None => self.table.as_ref()?.live_rows(),
        }
    }

    pub fn declared(&self) -> Option<&Declared> {
        if let Content::Declared(declared) = &self.content { Some(declared) } else { None }
    }

    /// `None` when the side states no layout. A folder without keys states that it has none.
    pub fn partition_keys(&self) -> Option<Vec<String>> {
        if let Some(table) = &self.table {
            return Some(table.log.shape.keys());
        }
        match &self.content {
            Content::Dataset(dataset)
                if matches!(self.given, Given::Folder | Given::FilteredFolder)
                    || !dataset.keys.is_empty() =>
            {
                Some(dataset.keys.iter().map(|key| key.name.clone()).collect())
            }
            Content::Declared(declared) => declared.partition_keys.clone(),
            _ => None,
        }
    }

    /// The columns for those of `keys` that only the path to this side gives, as `orders/dt=2026-11-01` gives `dt`.
    pub fn enclosing_columns(&self, keys: &[String]) -> Vec<Field> {
        let Some(dataset) = self.loose_files() else { return Vec::new() };
        let end = if self.given == Given::File { "" } else { "/" };
        let around = Scheme::default().partition(&format!("{}{end}", self.location)).values;
        let column = |key: &String| {
            let (_, value) = around.iter().rev().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
            let is_own = dataset.keys.iter().any(|own| own.name.eq_ignore_ascii_case(key));
            let name = stored_key(&dataset.schema.fields, key).map_or(key, |field| &field.name);
            (!is_own).then(|| enclosing_column(name, value.as_deref(), dataset.rows()))
        };
        keys.iter().filter_map(column).collect()
    }

    /// The side as its periods from `first` on make it; `None` if they have no file. Files without a date stay.
    pub fn since(&self, first: usize) -> Option<Self> {
        let (dataset, axis) = self.dataset().and_then(|dataset| Some((dataset, dataset.axis.as_ref()?)))?;
        (0..dataset.files.len()).find(|file| dataset.period_of(*file) >= Some(first))?;
        let recent = dataset.only(|slice| axis.period_of(slice).is_none_or(|period| period >= first))?;
        Some(Self {
            name: self.name.clone(),
            location: self.location.clone(),
            content: Content::Dataset(Box::new(recent)),
            table: self.table.clone(),
            enclosing_table: self.enclosing_table.clone(),
            errors: self.errors.clone(),
            skipped: Vec::new(),
            strays: self.strays.clone(),
            scans: self.scans.clone(),
            tables: Vec::new(),
            discrepancies: self.discrepancies.clone(),
            ..*self
        })
    }

    pub fn origin(&self) -> Origin {
        match self.declared() {
            None => Origin::Parquet,
            Some(declared) if declared.records.is_some() => Origin::Sample,
            Some(_) => Origin::Declaration,
        }
    }

    pub fn ignores_case(&self) -> bool {
        self.declared().is_some_and(|declared| declared.ignores_case)
            || self.table.as_ref().is_some_and(|table| table.log.format == crate::table::Format::Delta)
    }
}
