//! The subfolders and files of a dataset that have names of their own, and so may be tables of their own.

use std::collections::{BTreeMap, BTreeSet};

use super::listing::{directory, file_name};
use super::merge::{Member, merge};
use super::{DataFile, Dataset};
use crate::schema::Schema;

/// How many folders around the tables one side may have and the other lack.
const DEEPEST_WRAPPING: usize = 3;
/// A word of this many hexadecimal digits is an id.
const ID_DIGITS: usize = 8;

/// The names that lead to a part, in lower case.
type Names = Vec<String>;

/// The groups that have files in a part.
pub type Groups = BTreeSet<usize>;

type Parts<'a> = BTreeMap<&'a [String], Groups>;

/// One of the source's parts, beside the target's part of that name.
pub struct Counterparts {
    pub name: String,
    pub source: Groups,
    /// `None` where the target has lost it and kept a neighbour with other columns.
    pub target: Option<Groups>,
}

/// Keys, dates and numbers divide one table, and name none.
pub(super) fn is_name(folder: &str, dataset: &Dataset, file: &DataFile) -> bool {
    let values = &dataset.slices[file.partition].partition.values;
    !folder.contains('=')
        && folder.starts_with(|letter: char| !letter.is_ascii_digit())
        && !values.iter().any(|(_, value)| value.as_deref() == Some(folder))
}

/// `orders` of `orders_2026.parquet`. A writer's numbered files all have one name, such as `part`.
fn own_name(path: &str) -> Option<String> {
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && !(word.len() >= ID_DIGITS && word.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let name = file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let words: Vec<&str> = stem.split(['_', '-', '.', ' ']).take_while(is_word).collect();
    Some(words.join("_").to_lowercase()).filter(|name| !name.is_empty())
}

/// By the names in each file's path.
fn innermost(dataset: &Dataset) -> BTreeMap<Names, Groups> {
    let mut parts: BTreeMap<Names, Groups> = BTreeMap::new();
    for file in &dataset.files {
        let folders = directory(&file.path).split('/').filter(|folder| is_name(folder, dataset, file));
        let names = folders.map(str::to_lowercase).chain(own_name(&file.path));
        parts.entry(names.collect()).or_default().insert(dataset.group_of[file.schema]);
    }
    parts
}

/// The parts at every depth, for each number of wrapping folders that could be left out.
fn readings(innermost: &BTreeMap<Names, Groups>) -> Vec<Parts<'_>> {
    let ends = innermost.keys().next().zip(innermost.keys().next_back());
    let shared = ends
        .map_or(0, |(first, last)| first.iter().zip(last).take_while(|(one, other)| one == other).count());
    let reading = |wrapping: usize| {
        let mut parts = Parts::new();
        for (names, groups) in innermost {
            for end in wrapping + 1..=names.len() {
                parts.entry(&names[wrapping..end]).or_default().extend(groups);
            }
        }
        parts
    };
    (0..=shared.min(DEEPEST_WRAPPING)).map(reading).collect()
}

/// Shows `look` the source's parts and the target's, under the wrapping that pairs most. The third has, for each folder,
/// the groups of its parts that both sides have.
fn side_by_side<T>(datasets: [&Dataset; 2], look: impl FnOnce([&Parts; 3]) -> Vec<T>) -> Vec<T> {
    let innermost = datasets.map(innermost);
    let [sources, targets] = innermost.each_ref().map(readings);
    let pairings = sources.iter().flat_map(|old| targets.iter().map(move |new| (old, new)));
    let best = pairings.max_by_key(|(old, new)| old.keys().filter(|names| new.contains_key(*names)).count());
    let Some((old, new)) = best else { return Vec::new() };
    let mut kept = Parts::new();
    for (names, groups) in old.iter().filter(|(names, _)| new.contains_key(*names)) {
        kept.entry(folder_of(names)).or_default().extend(groups);
    }
    look([old, new, &kept])
}

fn folder_of(names: &[String]) -> &[String] {
    &names[..names.len() - 1]
}

/// The source's parts that the target lacks, though it has a neighbour of theirs.
pub fn lost(datasets: [&Dataset; 2]) -> Vec<String> {
    side_by_side(datasets, |[old, new, kept]| {
        let is_lost = |names: &&&[String]| !new.contains_key(*names) && kept.contains_key(folder_of(names));
        old.keys().filter(is_lost).map(|names| names.join("/")).collect()
    })
}

/// The parts that a comparison of the merged schemas does not speak for.
pub fn counterparts(datasets: [&Dataset; 2]) -> Vec<Counterparts> {
    side_by_side(datasets, |parts| telling(datasets, parts))
}

fn telling([source, target]: [&Dataset; 2], [old, new, kept]: [&Parts; 3]) -> Vec<Counterparts> {
    let pair = |(names, groups): (&&[String], &Groups)| {
        let counterpart = new.get(names);
        let is_telling = match counterpart {
            Some(theirs) => {
                let is_whole = groups.len() == source.groups.len() && theirs.len() == target.groups.len();
                !is_whole && !are_same(source, groups, target, theirs)
            }
            None => kept.get(folder_of(names)).is_some_and(|neighbours| neighbours != groups),
        };
        is_telling.then(|| Counterparts {
            name: names.join("/"),
            source: groups.clone(),
            target: counterpart.cloned(),
        })
    };
    old.iter().filter_map(pair).collect()
}

fn are_same(source: &Dataset, old: &Groups, target: &Dataset, new: &Groups) -> bool {
    let fingerprints = |dataset: &Dataset, groups: &Groups| {
        groups.iter().map(|group| dataset.groups[*group].fingerprint.to_string()).collect::<BTreeSet<_>>()
    };
    fingerprints(source, old) == fingerprints(target, new)
}

/// What these groups' files would merge to by themselves.
pub fn schema_of(dataset: &Dataset, groups: &Groups) -> Schema {
    let member = |at: &usize| Member {
        fields: &dataset.groups[*at].schema.fields,
        rows: dataset.groups[*at].rows,
        group: *at,
    };
    Schema { fields: merge(&groups.iter().map(member).collect::<Vec<_>>()) }
}
