//! Tells a folder of tables from one table's folder.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::parts::is_name;
use super::{DataFile, Dataset};
use crate::build::require_full;
use crate::error::{Code, Error};
use crate::words::{counted, listed};

/// A lake may have its tables under a catalog and a database.
const DEEPEST_TABLE: usize = 3;
/// The others are held only against their neighbours, which keeps the work linear.
const HELD_AGAINST_ALL: usize = 16;

/// The error for subfolders or files that are plainly different tables, which one merged schema would hide.
pub fn several_tables(dataset: &Dataset) -> Option<Error> {
    let first = &dataset.files.first().filter(|_| dataset.groups.len() > 1)?.path;
    require_full();
    let is_shared = |end: &usize| dataset.files.iter().all(|file| file.path.starts_with(&first[..*end]));
    let root = first.match_indices('/').map(|(at, _)| at + 1).take_while(is_shared).last().unwrap_or(0);
    let tables = (1..=DEEPEST_TABLE).find_map(|depth| differing_tables(dataset, root, depth))?;
    let message = format!(
        "This folder holds {} with different columns: {}. Check each by itself (--each), give one of them, or \
         merge them all the same (--plain-folder).",
        counted(tables.len() as u64, "table"),
        listed(&tables, 8)
    );
    Some(Error::new(Code::SeveralTables, message).with_choices(tables))
}

/// What a folder holds, if all of it is named as tables are.
pub struct NamedTables {
    /// In lower case, without extensions.
    pub names: BTreeSet<String>,
    pub are_folders: bool,
}

pub fn named_tables(dataset: &Dataset) -> Option<NamedTables> {
    let mut tables = NamedTables { names: BTreeSet::new(), are_folders: true };
    for file in &dataset.files {
        let name = table_of(dataset, file, 0, 1)?.split('.').next()?;
        tables.names.insert(name.to_lowercase());
        tables.are_folders &= file.path.contains('/');
    }
    Some(tables)
}

fn differing_tables(dataset: &Dataset, root: usize, depth: usize) -> Option<Vec<String>> {
    let mut groups: BTreeMap<&str, HashSet<usize>> = BTreeMap::new();
    for file in &dataset.files {
        if let Some(table) = table_of(dataset, file, root, depth) {
            groups.entry(table).or_default().insert(dataset.group_of[file.schema]);
        }
    }
    let names = |groups: &HashSet<usize>| {
        let fields = groups.iter().flat_map(|group| &dataset.groups[*group].schema.fields);
        fields.map(|field| field.name.to_lowercase()).collect()
    };
    let columns: Vec<HashSet<String>> = groups.values().map(names).collect();
    let mut neighbours = columns.windows(2).map(|pair| (&pair[0], &pair[1]));
    let mut far_apart =
        columns.iter().take(HELD_AGAINST_ALL).flat_map(|one| columns.iter().map(move |other| (one, other)));
    (neighbours.any(plainly_differ) || far_apart.any(plainly_differ))
        .then(|| groups.into_keys().map(String::from).collect())
}

/// Drift adds columns or drops them, and renames a few. Two tables each have much that the other lacks.
fn plainly_differ((one, other): (&HashSet<String>, &HashSet<String>)) -> bool {
    let (shared, fewest) = (one.intersection(other).count(), one.len().min(other.len()));
    let own = [fewest - shared, one.len().max(other.len()) - shared];
    own[0] >= 1 && own[1] >= 2 && 2 * shared <= fewest
}

/// The file's path as far as its first `depth` names go. Keys, dates and numbers divide one table, and name none.
fn table_of<'a>(dataset: &Dataset, file: &'a DataFile, root: usize, depth: usize) -> Option<&'a str> {
    let Some((folders, _)) = file.path[root..].rsplit_once('/') else {
        let stem = file.path[root..].split('.').next()?;
        let is_name = stem.len() > 2 && !stem.contains(|letter: char| letter.is_ascii_digit());
        return (is_name && dataset.keys.is_empty()).then_some(&file.path);
    };
    let is_name = |folder: &&str| is_name(folder, dataset, file);
    let length: usize = folders.split('/').take(depth).take_while(is_name).map(|name| name.len() + 1).sum();
    Some(&file.path[..root + length.checked_sub(1)?])
}
