//! A list of the files that should be there, as a table's log or a manifest gives it, held against those that are.

use std::collections::{HashMap, HashSet};

use super::Dataset;
use crate::build::require_full;
use parqcheck_model::natural::natural_order;

#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    /// As the side's listing spells it.
    pub path: &'a str,
    pub rows: Option<u64>,
    pub bytes: Option<u64>,
}

/// Whose list it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lister {
    Log,
    Manifest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discrepancy {
    pub path: String,
    pub lister: Lister,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// With the rows that were listed.
    Missing(Option<u64>),
    /// Each count that differs: as listed, then as found.
    Miscounted { rows: Option<[u64; 2]>, bytes: Option<[u64; 2]> },
    /// With the rows that were found.
    Unlisted(u64),
}

/// In natural order. `is_unread` says of a path outside the dataset that it is there all the same.
pub fn discrepancies<'a>(
    lister: Lister,
    expected: impl IntoIterator<Item = Expected<'a>>,
    dataset: Option<&Dataset>,
    is_unread: impl Fn(&str) -> bool,
) -> Vec<Discrepancy> {
    require_full();
    let files = dataset.map_or(&[][..], |dataset| &dataset.files);
    let by_path: HashMap<&str, usize> = files.iter().map(|file| &*file.path).zip(0..).collect();
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut add = |path: &str, fault| found.push(Discrepancy { path: path.to_owned(), lister, fault });
    let differing = |listed: Option<u64>, found| listed.filter(|it| *it != found).map(|it| [it, found]);
    for Expected { path, rows, bytes } in expected {
        match by_path.get(path) {
            None if is_unread(path) => {}
            None => add(path, Fault::Missing(rows)),
            Some(&index) => {
                seen.insert(index);
                let (rows, bytes) = (differing(rows, files[index].rows), differing(bytes, files[index].size));
                if rows.or(bytes).is_some() {
                    add(path, Fault::Miscounted { rows, bytes });
                }
            }
        }
    }
    for index in (0..files.len()).filter(|index| !seen.contains(index)) {
        add(&files[index].path, Fault::Unlisted(files[index].rows));
    }
    found.sort_by(|left, right| natural_order(&left.path, &right.path));
    found.dedup();
    found
}
