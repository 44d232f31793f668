//! Holds a table's folder against its log.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parqcheck_model::natural::natural_order;
use parqcheck_scan::{Condition, Outcome, View};
use parqcheck_tables::{Conflict, Contents, LiveFile, Log, Place, Projected};

use super::{Dead, Table, pruning};
use crate::build::require_full;
use crate::dataset::expected::{self, Discrepancy, Expected, Fault, Lister};
use crate::dataset::partition::Partition;
use crate::dataset::{Collector, Dataset, Logical, listing};
use crate::error::{Code, Error, Result};
use crate::stored::{FileMetadata, StoredSchema};
use crate::words::{counted, listed};

const NAMES_SHOWN: usize = 20;

pub struct Audit {
    place: Place,
    log: Log,
    pub view: View,
    is_audited: bool,
    /// By position in the listing.
    duties: HashMap<usize, Duty>,
    /// By live file, then by companion.
    is_listed: [Vec<bool>; 2],
    /// By stored schema.
    projected: Vec<Projected>,
    conflicts: BTreeMap<Conflict, Vec<String>>,
    resized: Vec<Discrepancy>,
    dead: Dead,
}

/// What is wanted of a file in the folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Footer,
    /// The size of the companion at this position.
    CompanionSize(usize),
    DeadSize,
}

impl Audit {
    /// Without `paths`, the log is taken at its word.
    pub fn new(place: Place, log: Log, paths: Option<&[String]>) -> Self {
        let (duties, is_listed, projected, conflicts, resized, dead) = Default::default();
        let is_audited = paths.is_some();
        let (projection, schema) = (log.projection.clone(), log.shape.schema.clone());
        let view = Arc::new(move |stored: &StoredSchema| projection.apply(&schema, stored).stored);
        let mut audit =
            Self { place, log, view, is_audited, duties, is_listed, projected, conflicts, resized, dead };
        if let Some((paths, contents)) = paths.zip(audit.log.contents.as_ref()) {
            audit.is_listed =
                [contents.files.len(), contents.companions.len()].map(|count| vec![false; count]);
            for (index, listed) in paths.iter().enumerate().filter(|(_, path)| !listing::is_directory(path)) {
                let Some(path) = audit.place.rooted(listed) else { continue };
                let companion = || contents.companions.binary_search_by(|own| (*own.path).cmp(&path)).ok();
                let duty = if let Some(file) =
                    contents.find(&path).filter(|file| contents.files[*file].is_inside)
                {
                    audit.is_listed[0][file] = true;
                    Duty::Footer
                } else if let Some(companion) = companion().filter(|at| contents.companions[*at].is_inside) {
                    audit.is_listed[1][companion] = true;
                    Duty::CompanionSize(companion)
                } else if may_be_data(&path) {
                    audit.dead.paths.push(listed.clone());
                    Duty::DeadSize
                } else {
                    continue;
                };
                audit.duties.insert(index, duty);
            }
        }
        audit
    }

    pub fn duty(&self, index: usize) -> Option<Duty> {
        self.duties.get(&index).copied()
    }

    pub fn live_files(&self) -> usize {
        self.is_listed[0].len()
    }

    /// Leaves out the live files that are too old to matter, and counts them. `are_old` judges partitions by name.
    pub fn leave_in_the_past(&mut self, paths: &[String], are_old: impl Fn(&[String]) -> Vec<bool>) -> usize {
        // Under several layouts, another key may prove to be the one that dates the files.
        let Some(contents) = self.log.contents.as_ref().filter(|contents| contents.specs.len() == 1) else {
            return 0;
        };
        let live: Vec<usize> =
            (0..paths.len()).filter(|index| self.duty(*index) == Some(Duty::Footer)).collect();
        let file = |index: &usize| self.live(&paths[*index]).map(|(_, file)| partition_of(contents, file));
        let names: Vec<String> =
            live.iter().map(|index| format!("{}/", file(index).unwrap_or_default().name)).collect();
        let old = live.iter().zip(are_old(&names)).filter(|(_, is_old)| *is_old);
        old.filter_map(|(index, _)| self.duties.remove(index)).count()
    }

    pub fn add_size(&mut self, duty: Duty, path: String, size: u64) {
        require_full();
        match (duty, &self.log.contents) {
            (Duty::CompanionSize(at), Some(contents)) => {
                let stated = contents.companions[at].bytes.filter(|stated| *stated != size);
                let fault =
                    stated.map(|stated| Fault::Miscounted { rows: None, bytes: Some([stated, size]) });
                self.resized.extend(fault.map(|fault| Discrepancy { path, lister: Lister::Log, fault }));
            }
            _ => self.dead.bytes = self.dead.bytes.saturating_add(size),
        }
    }

    fn live(&self, listed: &str) -> Option<(&Contents, &LiveFile)> {
        let contents = self.log.contents.as_ref()?;
        Some((contents, &contents.files[contents.find(&self.place.rooted(listed)?)?]))
    }

    /// From the log, whatever the path says.
    pub fn partition(&self, listed: &str) -> Partition {
        self.live(listed).map(|(contents, file)| partition_of(contents, file)).unwrap_or_default()
    }

    /// What a file's partition values say of a condition.
    pub fn outcome(&self, listed: &str, condition: &Condition) -> Option<Outcome> {
        let (contents, file) = self.live(listed)?;
        let outcomes = contents
            .values_of(file)
            .filter_map(|(field, value)| pruning::by_partition(condition, field, value));
        outcomes.min_by_key(|outcome| *outcome != Outcome::Pruned)
    }

    /// `stored` are the side's schemas so far.
    pub fn add_file(
        &mut self,
        collector: &mut Collector,
        path: &str,
        size: u64,
        metadata: FileMetadata,
        stored: &[StoredSchema],
    ) {
        require_full();
        let unseen = &stored[self.projected.len()..];
        let project = |stored: &StoredSchema| self.log.projection.apply(&self.log.shape.schema, stored);
        self.projected.extend(unseen.iter().map(project));
        let deleted = self.live(path).and_then(|(_, file)| file.deleted);
        let Projected { conflicts, required, .. } = &self.projected[metadata.schema];
        // The rows that hold the nulls may be among the deleted.
        let tallies = if required.is_empty() { Vec::new() } else { metadata.tallies.tallies() };
        let nulls =
            required.iter().filter(|column| deleted.is_some_and(|rows| tallies[column.chunk].nulls > rows));
        let nulls = nulls.map(|column| Conflict::Nulls(column.path.clone()));
        for conflict in conflicts.iter().cloned().chain(nulls).filter(|_| metadata.rows > 0) {
            self.conflicts.entry(conflict).or_default().push(path.to_owned());
        }
        collector.add_live_file(path, size, metadata, stored, self.partition(path), deleted);
    }

    /// The live files that could be read, under the table's schema.
    pub fn dataset(&mut self, mut collector: Collector, unread: &[Error]) -> Result<Option<Dataset>> {
        if collector.is_empty() {
            return Ok(None);
        }
        for error in unread {
            collector.add_unread_in(self.partition(&error.file));
        }
        if let Some(contents) = &self.log.contents {
            for (file, _) in
                contents.files.iter().zip(&self.is_listed[0]).filter(|(_, is_listed)| !**is_listed)
            {
                collector.add_unread_in(partition_of(contents, file));
            }
        }
        let stored =
            std::mem::take(&mut self.projected).into_iter().map(|projected| projected.stored).collect();
        let logical = Logical { schema: self.log.shape.schema.clone(), keys: self.log.shape.keys() };
        Dataset::of_table(collector, stored, logical).map(Some)
    }

    /// The files that were not followed, as they are outside the table's folder.
    pub fn unchecked(&self) -> Option<Error> {
        let contents = self.log.contents.as_ref().filter(|_| self.is_audited)?;
        let files = contents.files.iter().filter(|file| !file.is_inside).map(|file| &*file.path);
        let companions = contents.companions.iter().filter(|file| !file.is_inside).map(|file| &*file.path);
        let paths: Vec<&str> = files.chain(companions).collect();
        let message = format!(
            "The log names {} outside the table's folder, left unchecked: {}. Check the folder that holds them, or \
             only this table's log (--log-only).",
            counted(paths.len() as u64, "live file"),
            listed(&paths, NAMES_SHOWN)
        );
        (!paths.is_empty()).then(|| Error::new(Code::Unreadable, message))
    }

    pub fn finish(mut self, dataset: Option<&Dataset>) -> (Table, Vec<Discrepancy>) {
        let mut discrepancies = std::mem::take(&mut self.resized);
        if let Some(contents) = self.log.contents.as_mut().filter(|_| self.is_audited) {
            let [has_file, has_companion] = &self.is_listed;
            let files = contents.files.iter().map(|file| (&file.path, file.is_inside)).zip(has_file);
            let companions =
                contents.companions.iter().map(|file| (&file.path, file.is_inside)).zip(has_companion);
            for ((path, _), _) in
                files.chain(companions).filter(|((_, is_inside), is_listed)| *is_inside && !**is_listed)
            {
                discrepancies.push(Discrepancy {
                    path: self.place.listed(path),
                    lister: Lister::Log,
                    fault: Fault::Missing(None),
                });
            }
            let read = dataset.iter().flat_map(|dataset| &dataset.files);
            let read: Vec<_> = read
                .filter_map(|file| Some((file, contents.find(&self.place.rooted(&file.path)?)?)))
                .collect();
            let stated = read.iter().map(|(file, at)| Expected {
                path: &file.path,
                rows: contents.files[*at].rows,
                bytes: Some(contents.files[*at].bytes),
            });
            discrepancies.extend(expected::discrepancies(Lister::Log, stated, dataset, |_| true));
            for (file, at) in read {
                contents.files[at].rows = Some(file.rows);
            }
        }
        discrepancies.sort_by(|left, right| natural_order(&left.path, &right.path));
        self.dead.paths.sort_by(|left, right| natural_order(left, right));
        let Self { log, is_audited, conflicts, dead, .. } = self;
        (Table { log, is_audited, conflicts: conflicts.into_iter().collect(), dead }, discrepancies)
    }
}

fn may_be_data(path: &str) -> bool {
    let is_log = parqcheck_tables::LOG_FOLDERS.iter().any(|folder| path.starts_with(folder));
    !is_log && listing::skip_reason(path).is_none() && !listing::is_bookkeeping(path)
}

fn partition_of(contents: &Contents, file: &LiveFile) -> Partition {
    Partition::of(
        contents
            .values_of(file)
            .map(|(field, value)| (field.name.as_str().into(), value.map(Box::from)))
            .collect(),
    )
}
