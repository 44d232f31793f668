//! The files that a finding is about.

use std::sync::Arc;

use crate::build::are_several;
use crate::dataset::Dataset;
use crate::dataset::survey::{Groups, Survey};
use crate::side::Role;
use crate::words::{counted, grouped};

const SHOWN: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Oldest first, where there is a time axis.
    pub first: Vec<String>,
    pub count: usize,
    /// The date of the first, unless that is the dataset's first date too.
    pub since: Option<String>,
    pub blamed: Option<(Role, Culprits)>,
}

/// All the files at fault, by their indices in a dataset.
#[derive(Clone, Debug)]
pub enum Culprits {
    Files(Vec<usize>),
    /// Files that should be there, by their paths.
    Absent(Vec<String>),
    /// The first list is shared, as each of a thousand columns may be missing from all groups but one.
    Groups {
        among: Arc<[usize]>,
        except: Vec<usize>,
    },
}

/// Names the files of one side's groups.
pub struct Namer<'a> {
    dataset: &'a Dataset,
    role: Role,
    /// By group: the few that can be shown.
    earliest: Vec<Vec<usize>>,
}

impl Files {
    /// Names that blame nothing.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, count: usize) -> Self {
        Self { first: names.take(SHOWN).map(String::from).collect(), count, ..Self::default() }
    }
}

impl<'a> Namer<'a> {
    pub fn new(dataset: &'a Dataset, role: Role) -> Self {
        let earliest = dataset.groups.iter().map(|group| earliest(dataset, group.files.clone())).collect();
        Self { dataset, role, earliest }
    }

    pub fn files(&self, files: Vec<usize>) -> Files {
        self.named(files.clone(), files.len(), Culprits::Files(files))
    }

    pub fn groups(&self, groups: &[usize]) -> Files {
        let first = groups.iter().flat_map(|group| &self.earliest[*group]).copied().collect();
        let count = groups.iter().map(|group| self.dataset.groups[*group].files.len()).sum();
        self.named(first, count, Culprits::Groups { among: groups.into(), except: Vec::new() })
    }

    /// The groups that could have a column, and are not its `holders`. It takes as long as the holders are many.
    pub fn lacking(
        &self,
        survey: &Survey,
        (among, files): (&Arc<[usize]>, usize),
        holders: &Groups,
    ) -> Files {
        let groups = among.iter().filter(|group| !survey.has(holders, **group)).take(SHOWN);
        let first = groups.flat_map(|group| &self.earliest[*group]).copied().collect();
        let mut except = holders.indices.clone();
        except.sort_unstable();
        self.named(first, files - holders.files, Culprits::Groups { among: among.clone(), except })
    }

    fn named(&self, candidates: Vec<usize>, count: usize, culprits: Culprits) -> Files {
        let dataset = self.dataset;
        let first = earliest(dataset, candidates);
        let period = first.first().and_then(|file| dataset.period_of(*file)).filter(|period| *period > 0);
        Files {
            since: dataset.axis.as_ref().zip(period).map(|(axis, period)| axis.label(period)),
            blamed: Some((self.role, culprits)),
            ..Files::new(first.iter().map(|file| &*dataset.files[*file].path), count)
        }
    }
}

fn earliest(dataset: &Dataset, mut files: Vec<usize>) -> Vec<usize> {
    if are_several(&dataset.files) {
        files.sort_by_key(|file| dataset.time_order(*file));
    }
    files.truncate(SHOWN);
    files.shrink_to_fit();
    files
}

/// `3 of 365 files from 2025-03-10`.
pub fn share(dataset: &Dataset, files: &Files) -> String {
    let since = files.since.as_ref().map(|date| format!(" from {date}")).unwrap_or_default();
    match dataset.files.as_slice() {
        [only] => only.path.to_string(),
        all => format!("{} of {}{since}", grouped(files.count as u64), counted(all.len() as u64, "file")),
    }
}
