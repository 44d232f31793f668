//! From the files that were read to a side.

use std::collections::HashSet;

use parqcheck_model::natural::natural_order;

use super::{Content, Intake, Side};
use crate::build::{are_several, require_full};
use crate::dataset::{Dataset, listing, several_tables};
use crate::error::{Code, Error};

impl Intake {
    pub fn finish(mut self) -> Side {
        // A host that stops early must not get a verdict on part of the files.
        for index in std::mem::take(&mut self.wanted) {
            if self.open.contains_key(&index) || !self.paths[index].is_empty() {
                self.fail(index, Error::new(Code::Unreadable, "The file was not read. Check again."));
            }
        }
        self.settle_strays();
        for error in &self.side.errors {
            self.collector.add_unread(&error.file);
        }
        let Self { mut side, schemas, collector, paths, options, text, audit, .. } = self;
        drop(paths);
        let stored = schemas.into_stored();
        if let Some(audit) = audit {
            side.take_table(audit, collector);
        } else if !collector.is_empty() {
            let is_merged = side.is_plain_folder;
            match Dataset::new(collector, stored)
                .and_then(|dataset| several_tables(&dataset).filter(|_| !is_merged).map_or(Ok(dataset), Err))
            {
                Ok(dataset) => side.content = Content::Dataset(Box::new(dataset)),
                Err(error) => side.errors.push(error.in_file(&side.name)),
            }
        } else if side.errors.is_empty() && side.declared().is_none() {
            let message = "There is no Parquet file here. Choose the folder that holds the data, or give a \
                           declared schema as a file of its own.";
            side.errors.push(Error::new(Code::NoDataFiles, message).in_file(&side.name));
        }
        if are_several(&side.errors) {
            side.errors.sort_by(|left, right| {
                natural_order(&left.file, &right.file).then(left.message.cmp(&right.message))
            });
        }
        if are_several(&side.skipped) {
            side.skipped.sort_by(|left, right| natural_order(&left.file, &right.file));
        }
        side.strays.sort_unstable();
        if options.every_table == Some(true) && !side.has_unread_log {
            side.tables = super::every_table::split(&side, &text, &options);
        }
        side
    }

    /// Hive and Trino write no extension, so only its siblings show that a bad file was meant to be data.
    fn settle_strays(&mut self) {
        if self.strays.is_empty() {
            return;
        }
        require_full();
        let shapes: HashSet<String> = self.collector.paths().filter_map(listing::name_shape).collect();
        for error in std::mem::take(&mut self.strays) {
            if listing::name_shape(&error.file).is_some_and(|shape| shapes.contains(&shape)) {
                self.side.errors.push(error);
            } else {
                self.side.strays.push(error.file);
            }
        }
    }
}
