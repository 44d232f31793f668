//! The stage between a table's listing and its footers, in which its log is replayed.

use std::collections::HashMap;
use std::rc::Rc;

use parqcheck_tables::{self as tables, Choices, Found, Place, Replay};

use super::request::Part;
use super::{Content, Given, ReadOptions, Side};
use crate::build::require_full;
use crate::dataset::Collector;
use crate::error::Result;
use crate::table::Audit;

pub struct LogStage {
    place: Place,
    paths: Rc<[String]>,
    pub replay: Replay,
    /// By file: the pieces of its answer so far, and whether another read will follow.
    reads: HashMap<usize, (Vec<u8>, bool)>,
}

/// The table whose log is to be read, if the listing is of one.
pub fn place(paths: &[String], given: Given, options: &ReadOptions) -> Option<Place> {
    let may_share_root = match given {
        _ if options.plain_folder == Some(true) => return None,
        Given::File => return Place::of_file(paths.first()?).filter(|_| options.schema_format.is_none()),
        Given::Files | Given::Listed => true,
        Given::Folder | Given::FilteredFolder => false,
    };
    require_full();
    match tables::find(paths, may_share_root)? {
        Found::Table(place) => Some(place),
        Found::Below(_) | Found::Foreign(_) => None,
    }
}

impl Side {
    pub(super) fn take_table(&mut self, mut audit: Audit, collector: Collector) {
        require_full();
        match audit.dataset(collector, &self.errors) {
            Ok(dataset) => {
                self.content =
                    dataset.map_or(Content::Nothing, |dataset| Content::Dataset(Box::new(dataset)));
            }
            Err(error) => self.errors.push(error.in_file(&self.name)),
        }
        self.errors.extend(audit.unchecked().map(|error| error.in_file(&self.name)));
        let (table, discrepancies) = audit.finish(self.dataset());
        (self.table, self.discrepancies) = (Some(table.into()), discrepancies);
    }
}

impl LogStage {
    pub fn new(place: Place, paths: Vec<String>, options: &ReadOptions) -> Self {
        require_full();
        let location = options.location.clone().filter(|_| place.root.is_empty() && !place.is_log_alone);
        let choices =
            Choices { version: options.table_version, metadata_file: options.table.clone(), location };
        let paths: Rc<[String]> = paths.into();
        Self {
            replay: Replay::new(place.clone(), paths.clone(), choices),
            place,
            paths,
            reads: HashMap::new(),
        }
    }

    pub fn next_read(&mut self) -> Option<(usize, Part)> {
        require_full();
        let tables::Read { file, part, is_followed } = self.replay.next_read()?;
        self.reads.insert(file, (Vec::new(), is_followed));
        Some(match part {
            tables::Part::Tail(length) => (file, Part::Tail(length)),
            tables::Part::Range(range) => (file, Part::Range(range)),
        })
    }

    /// `to_come` bytes follow the piece.
    pub fn gather(&mut self, file: usize, piece: &[u8], to_come: u64) {
        if let Some((bytes, _)) = self.reads.get_mut(&file) {
            if bytes.is_empty() {
                // In a few sizes only, so that the next file fits where the last one was. Wasm memory never shrinks.
                let length = piece.len().saturating_add(to_come.try_into().unwrap_or(0));
                let step = length.checked_next_power_of_two().map_or(1, |power| (power / 8).max(1));
                bytes.reserve_exact(length.next_multiple_of(step));
            }
            bytes.extend_from_slice(piece);
        }
    }

    /// Ends a read, which has either failed or found the file's size. Returns whether another of the file follows.
    pub fn deliver(&mut self, file: usize, size: Result<u64>) -> bool {
        require_full();
        let (bytes, is_followed) = self.reads.remove(&file).unwrap_or_default();
        self.replay.supply(file, size.map(|size| (size, bytes)));
        is_followed
    }

    /// Once the log is read: the listing, and the audit that is to be made of it.
    pub fn advance(&mut self, options: &ReadOptions) -> Option<(Vec<String>, Result<Audit>)> {
        require_full();
        let log = self.replay.advance()?;
        let is_audited = options.log_only != Some(true) && !self.place.is_log_alone;
        let paths = if is_audited { self.paths.to_vec() } else { Vec::new() };
        let audit = log.map(|log| Audit::new(self.place.clone(), log, is_audited.then_some(&paths)));
        Some((paths, audit))
    }
}
