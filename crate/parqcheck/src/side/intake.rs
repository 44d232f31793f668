//! What is known of a side while its files are read: those that are wanted, those that are open, and what they said.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::selection::{is_candidate, select};
use super::{Given, ReadOptions, Side};
use crate::build::require_full;
use crate::dataset::partition::Scheme;
use crate::dataset::{Collector, FILES_SHOWN_APART};
use crate::error::{Error, Result};
use crate::read::declared::TextReader;
use crate::read::parquet::{FooterReader, Schemas};
use crate::read::probe::{Footer, Probe, TAIL_BYTES};
use crate::table::{Audit, Duty};

/// Files may be open at once, and their reads may finish in any order.
pub struct Intake {
    pub(super) side: Side,
    pub(super) options: ReadOptions,
    /// A path is taken out when its file is opened.
    pub(super) paths: Vec<String>,
    pub(super) wanted: Vec<usize>,
    pub(super) open: FxHashMap<usize, OpenFile>,
    pub(super) schemas: Schemas,
    pub(super) collector: Collector,
    /// Set for a table, whose log says which files count and where they belong.
    pub(super) audit: Option<Audit>,
    /// Files that are not Parquet, each with the error that it is if it proves to be named like those that are.
    pub(super) strays: Vec<Error>,
    /// The text so far, if all its tables are asked for.
    pub(super) text: Vec<u8>,
}

pub(super) struct OpenFile {
    pub path: String,
    pub size: u64,
    pub reader: Reader,
}

pub(super) enum Reader {
    Probe(Probe),
    Footer(Box<FooterReader>, Footer),
    Text(Box<TextReader>, Range<u64>),
}

impl Intake {
    /// `paths` are relative to the folder, and a directory's ends with a slash.
    pub fn new(name: String, given: Given, paths: Vec<String>, options: ReadOptions) -> Self {
        let mut intake = Self::wanting_nothing(name, given, paths, options);
        if given == Given::File {
            intake.wanted.extend(0..intake.paths.len());
        } else {
            require_full();
            match select(&mut intake.paths, &intake.options, &mut intake.side, &mut intake.collector) {
                Ok(wanted) => {
                    intake.collector.reserve(wanted.len());
                    intake.wanted = wanted;
                }
                Err(error) => intake.fail_whole(error),
            }
        }
        intake
    }

    /// `log_bytes` are those that were read of the log, and the size of their files.
    pub(super) fn of_table(
        (name, given, options): (String, Given, ReadOptions),
        paths: Vec<String>,
        audit: Result<Audit>,
        log_bytes: (u64, u64),
    ) -> Self {
        require_full();
        let mut intake = Self::wanting_nothing(name, given, paths, options);
        (intake.side.bytes_read, intake.side.bytes) = log_bytes;
        intake.side.has_unread_log = audit.is_err();
        match audit {
            Ok(mut audit) => {
                if let Some(since) = intake.options.since.as_ref().and_then(|since| since.parse().ok()) {
                    let are_old =
                        |partitions: &[String]| super::past::too_old(partitions, &Scheme::default(), since);
                    intake.side.left_in_the_past = audit.leave_in_the_past(&intake.paths, are_old);
                }
                intake.wanted.extend((0..intake.paths.len()).filter(|index| audit.duty(*index).is_some()));
                (intake.collector, intake.audit) = (Collector::new(None, audit.live_files()), Some(audit));
            }
            Err(error) if error.file.is_empty() => intake.fail_whole(error),
            Err(error) => intake.side.errors.push(error),
        }
        intake
    }

    fn wanting_nothing(name: String, given: Given, paths: Vec<String>, options: ReadOptions) -> Self {
        let scheme = (given != Given::File).then(|| options.partitioning.clone().unwrap_or_default());
        Self {
            side: Side {
                location: options.location.clone().unwrap_or_else(|| name.clone()),
                enclosing_table: options.enclosing_table.clone(),
                scans: super::Scans::new(
                    options.queries.as_deref().unwrap_or_default(),
                    options.lists_row_groups == Some(true),
                ),
                is_plain_folder: options.plain_folder == Some(true),
                ..Side::unread(name, given)
            },
            collector: Collector::new(
                scheme,
                paths.iter().filter(|path| is_candidate(path)).take(FILES_SHOWN_APART + 1).count(),
            ),
            schemas: Schemas::default(),
            options,
            paths,
            wanted: Vec::new(),
            open: FxHashMap::default(),
            strays: Vec::new(),
            text: Vec::new(),
            audit: None,
        }
    }

    /// The positions in the listing of the files to open.
    pub fn wanted(&self) -> &[usize] {
        &self.wanted
    }

    /// How many of its last bytes a file's first read is for. A host may learn a size only by reading.
    pub(super) fn tail_bytes(&self, index: usize) -> u64 {
        if self.size_duty(index).is_some() { 1 } else { TAIL_BYTES }
    }

    pub(super) fn size_duty(&self, index: usize) -> Option<Duty> {
        self.audit.as_ref()?.duty(index).filter(|duty| *duty != Duty::Footer)
    }

    /// Records that the host could not read a file.
    pub fn fail(&mut self, index: usize, error: Error) {
        let path = self
            .open
            .remove(&index)
            .map(|file| file.path)
            .or_else(|| self.paths.get_mut(index).map(std::mem::take));
        if self.size_duty(index) != Some(Duty::DeadSize) {
            self.side.errors.push(error.in_file(&path.unwrap_or_default()));
        }
    }

    /// Records an error that is no one file's.
    pub fn fail_whole(&mut self, error: Error) {
        self.side.errors.push(error.in_file(&self.side.name));
    }
}
