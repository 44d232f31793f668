use serde::Serialize;

use crate::build::require_full;
use crate::dataset::{DataFile, Dataset};
use crate::diff::{Change, Guidance, Kind, diff};
use crate::evidence::{Codecs, Encodings};
use crate::policy::type_labels;

/// How many differences a group lists; its findings have the rest.
const DIFFERENCES_SHOWN: usize = 20;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct FileDetail<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub rows: u64,
    pub row_groups: u32,
    #[cfg_attr(test, ts(as = "Vec<String>"), schemars(with = "Vec<String>"))]
    pub codecs: Codecs,
    #[cfg_attr(test, ts(as = "Vec<String>"), schemars(with = "Vec<String>"))]
    pub encodings: Encodings,
    pub page_index: PageIndex,
    /// A position in `writers`.
    pub writer: usize,
    /// A position in `groups`.
    pub group: usize,
    /// A position in the axis's `periods`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub period: Option<usize>,
}

/// Which column chunks have a page index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub enum PageIndex {
    All,
    Some,
    None,
}

/// The files that share one schema.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct SchemaGroup<'a> {
    pub fingerprint: String,
    pub files: usize,
    pub rows: u64,
    /// `fileDetails` has the others.
    pub first_file: &'a str,
    /// The first 20 ways in which it differs from the commonest group.
    pub differences: Vec<String>,
    pub difference_count: usize,
}

/// By the dataset's own numbers, in the order first met.
fn writer_order(dataset: &Dataset) -> Vec<usize> {
    let mut is_met = vec![false; dataset.writers.len()];
    let all = dataset.files.iter().map(|file| file.writer);
    all.filter(|writer| !std::mem::replace(&mut is_met[*writer], true)).collect()
}

pub fn writers(dataset: &Dataset) -> Vec<&str> {
    writer_order(dataset).into_iter().map(|writer| dataset.writers[writer].as_str()).collect()
}

/// Up to `most`, from position `from`.
pub fn file_details<'a>(dataset: &'a Dataset, from: usize, most: usize) -> Vec<FileDetail<'a>> {
    let mut position = vec![0; dataset.writers.len()];
    for (at, writer) in writer_order(dataset).into_iter().enumerate() {
        position[writer] = at;
    }
    let detail = |file: &'a DataFile| FileDetail {
        name: &file.path,
        bytes: file.size,
        rows: file.rows,
        row_groups: file.storage.row_groups,
        codecs: file.storage.codecs,
        encodings: file.storage.encodings,
        page_index: match (file.storage.has_indexed_chunk, file.storage.has_unindexed_chunk) {
            (true, false) => PageIndex::All,
            (true, true) => PageIndex::Some,
            (false, _) => PageIndex::None,
        },
        writer: position[file.writer],
        group: dataset.group_of[file.schema],
        period: dataset.axis.as_ref().and_then(|axis| axis.period_of(file.partition)),
    };
    dataset.files.iter().skip(from).take(most).map(detail).collect()
}

pub fn groups(dataset: &Dataset) -> Vec<SchemaGroup<'_>> {
    let groups = dataset.groups.iter().enumerate().map(|(index, group)| {
        let commonest = &dataset.groups[0].schema;
        let changes =
            if index == 0 { Vec::new() } else { diff(commonest, &group.schema, Guidance::default()).changes };
        SchemaGroup {
            fingerprint: group.fingerprint.to_string(),
            files: group.files.len(),
            rows: group.rows,
            first_file: &dataset.files[group.files[0]].path,
            differences: changes.iter().take(DIFFERENCES_SHOWN).map(difference).collect(),
            difference_count: changes.len(),
        }
    });
    groups.collect()
}

fn difference(change: &Change) -> String {
    require_full();
    let column = change.path();
    let [old, new] = type_labels(change).map(Option::unwrap_or_default);
    match change.kind {
        Kind::Added => format!("also has {column}"),
        Kind::Removed => format!("lacks {column}"),
        Kind::Renamed(_) | Kind::Moved(_) | Kind::CaseChanged => {
            format!("has {} in place of {column}", change.target.as_ref().map_or(column, |place| &place.path))
        }
        Kind::Reordered => format!("{column} is in another position"),
        Kind::Duplicate => format!("{column} is repeated"),
        Kind::Relaxed => format!("{column} is nullable"),
        Kind::Tightened(_) => format!("{column} is required"),
        Kind::Retyped(_) | Kind::Refined(_) => format!("{column} is {new}, not {old}"),
    }
}
