//! What is worth knowing and never changes the verdict.

use std::collections::HashMap;

use serde::Serialize;

use crate::dataset::Dataset;
use crate::diff::{Diff, Guidance, diff, reference_system};
use crate::policy::{Finding, PANDAS_INDEX, is_pandas_index};
use crate::schema::{Field, Path, Schema};
use crate::side::{Role, Side};
use crate::stored::Oddity;
use crate::words::{counted, listed};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
pub struct Note {
    /// Of the first column that the note is about; empty if there is none.
    pub path: Path,
    /// Set when the note is about one side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Role>,
    pub message: String,
}

const NAMES_SHOWN: usize = 3;

/// `source` is the schema that `diff` starts from.
pub fn collect(
    sides: &[&Side],
    source: Option<&Schema>,
    diff: Option<&Diff>,
    findings: &[Finding],
) -> Vec<Note> {
    let mut notes = Vec::new();
    if let (Some(diff), Some(source)) = (diff, source) {
        let both_parquet = sides.iter().all(|side| side.loose_files().is_some());
        notes.extend(erased_differences(source, diff, both_parquet, ["in the source", "in the target"]));
    }
    notes.extend(sides.get(1).and_then(|target| lost_layout(sides[0], target)));
    for (side, role) in sides.iter().zip(Role::BOTH) {
        let remarks = side.declared().into_iter().flat_map(|declared| &declared.remarks);
        let remarks =
            remarks.chain(side.table.iter().flat_map(|table| &table.log.remarks)).map(|remark| Note {
                path: remark.path.clone(),
                side: None,
                message: if remark.path.0.is_empty() {
                    remark.message.clone()
                } else {
                    format!("{}: {}", remark.path, remark.message)
                },
            });
        let own = remarks
            .chain(side.dataset().into_iter().flat_map(dataset_notes))
            .chain(pandas_index(side, findings))
            .chain(side.table.iter().flat_map(|table| super::table::notes(table)).map(|message| Note {
                path: Path::default(),
                side: None,
                message,
            }))
            .chain(past(side));
        notes.extend(own.map(|note| Note { side: Some(role), ..note }));
    }
    notes
}

/// One note for each way in which paired columns differ without a change, naming all that differ so.
fn erased_differences(
    source: &Schema,
    diff: &Diff,
    compare_spelling: bool,
    [here, there]: [&str; 2],
) -> Vec<Note> {
    let describe = |old: &Field, new: &Field| {
        let same_type = old.ty.nests_like(&new.ty) || old.ty == new.ty;
        let spelling = (compare_spelling && same_type && old.spelling != new.spelling).then(|| {
            format!(
                "stored as {} {here} and as {} {there}. The type is the same.",
                old.spelling, new.spelling
            )
        });
        let id = old.id.zip(new.id).filter(|(old, new)| old != new).map(|_| {
            format!("the field id {here} is not the one {there}. Readers that match by id, as Iceberg's do, see another column.")
        });
        let mut remarks: Vec<String> = spelling.into_iter().chain(id).collect();
        if old.details.is_some() || new.details.is_some() {
            remarks.extend(one_sided(old, new, [here, there], compare_spelling));
            remarks.extend(one_sided(new, old, [there, here], compare_spelling));
        }
        remarks
    };
    let mut nodes_by_remark: Vec<(String, Vec<usize>)> = Vec::new();
    let mut position: HashMap<String, usize> = HashMap::new();
    for ((node, old), (_, new)) in diff.rows.iter().filter_map(|row| row.source.zip(row.target)) {
        for remark in describe(old, new) {
            let at = *position.entry(remark.clone()).or_insert(nodes_by_remark.len());
            match nodes_by_remark.get_mut(at) {
                Some((_, nodes)) => nodes.push(node),
                None => nodes_by_remark.push((remark, vec![node])),
            }
        }
    }
    let paths = if nodes_by_remark.is_empty() { Vec::new() } else { source.paths() };
    let note = |(remark, nodes): (String, Vec<usize>)| {
        let names: Vec<String> = nodes.iter().map(|node| paths[*node].to_string()).collect();
        Note {
            path: paths[nodes[0]].clone(),
            side: None,
            message: format!("{}: {remark}", listed(&names, NAMES_SHOWN)),
        }
    };
    nodes_by_remark.into_iter().map(note).collect()
}

/// The refinements that only `field` states.
fn one_sided(field: &Field, other: &Field, [here, there]: [&str; 2], both_parquet: bool) -> Vec<String> {
    let mut own = field.refinements().clone();
    // A spatial type states its system too, and between Parquet sides a lost one is a finding.
    own.reference_system.take_if(|_| both_parquet || reference_system(other).is_some());
    let unanswered = own
        .phrases()
        .into_iter()
        .zip(other.refinements().stated())
        .filter_map(|(phrase, stated)| phrase.filter(|_| !stated));
    unanswered
        .map(|phrase| format!("{phrase} is stated {here} and not {there}, so it was not compared."))
        .collect()
}

/// A warehouse's partitions are no folders, so no rule compares them with the source's.
pub fn lost_layout(source: &Side, target: &Side) -> Option<Note> {
    let (layout, kept) = (target.declared()?.layout.as_ref()?, target.pruning_columns()?);
    let mut lost = source.pruning_columns().or_else(|| source.partition_keys())?;
    lost.retain(|key| !kept.iter().any(|column| column.eq_ignore_ascii_case(key)));
    let instead = [("partitioned", &layout.partitioned_by), ("clustered", &layout.clustered_by)]
        .into_iter()
        .filter(|(_, columns)| !columns.is_empty());
    let instead: Vec<String> =
        instead.map(|(how, columns)| format!(" It is {how} by {}.", listed(columns, NAMES_SHOWN))).collect();
    let message = format!(
        "{}: the source skips data by it, and the target is neither partitioned nor clustered so. A filter on it may scan the whole table.{}",
        listed(&lost, NAMES_SHOWN),
        instead.concat()
    );
    Some(Note { path: Path::column(lost.first()?), side: None, message })
}

fn past(side: &Side) -> Option<Note> {
    let files = counted(side.left_in_the_past as u64, "earlier file");
    let message = format!("Not read: {files}, too old to bear on the periods that are judged.");
    (side.left_in_the_past > 0).then(|| Note { path: Path::default(), side: None, message })
}

fn pandas_index(side: &Side, findings: &[Finding]) -> Option<Note> {
    let path =
        Path::column(&side.dataset()?.schema.fields.iter().find(|field| is_pandas_index(&field.name))?.name);
    let is_told = findings.iter().any(|finding| finding.path == path);
    (!is_told).then(|| Note { message: format!("{path}: {PANDAS_INDEX}"), path, side: None })
}

fn dataset_notes(dataset: &Dataset) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut note = |names: Vec<&str>, remark: &str| {
        if !names.is_empty() {
            notes.push(Note {
                path: Path::default(),
                side: None,
                message: format!("{}: {remark}", listed(&names, NAMES_SHOWN)),
            });
        }
    };
    let files = |test: &dyn Fn(&crate::dataset::DataFile) -> bool| {
        dataset.files.iter().filter(|file| test(file)).map(|file| &*file.path).collect()
    };
    note(
        files(&|file| dataset.stored[file.schema].damaged_hint),
        "the ARROW:schema hint is damaged and was not used, so a duration would show as int64, and no list size or extension type is known.",
    );
    note(
        files(&|file| dataset.stored[file.schema].damaged_geo),
        "the geo metadata is damaged and was not used, so a geometry shows as bytes.",
    );
    note(
        files(&|file| file.oddity == Some(Oddity::RowCountsDisagree)),
        "the footer's row count is lower than its row groups' sum, which is what counts here.",
    );
    note(
        files(&|file| file.oddity == Some(Oddity::UnreadableStatistics)),
        "the row groups do not match the schema or the row count, so their statistics are unavailable.",
    );
    let empty = dataset
        .slices
        .iter()
        .filter(|slice| slice.rows == 0 && slice.unread == 0 && !slice.partition.values.is_empty());
    note(empty.map(|slice| &*slice.partition.name).collect(), "empty, with no rows.");
    notes.extend(respellings(dataset));
    notes
}

/// How files of one fingerprint differ from its first.
fn respellings(dataset: &Dataset) -> Vec<Note> {
    const MOST_NOTES: usize = 20;
    let mut firsts = HashMap::new();
    let mut seen = vec![false; dataset.stored.len()];
    let mut notes = Vec::new();
    for file in dataset.files.iter().filter(|file| !std::mem::replace(&mut seen[file.schema], true)) {
        // Groups that differ only in a refinement that one of them leaves out have no finding to tell of it.
        let group = &dataset.groups[dataset.group_of[file.schema]];
        let first = &dataset.files[*firsts.entry(group.fingerprint).or_insert(group.files[0])];
        if first.schema != file.schema && notes.len() < MOST_NOTES {
            let [old, new] = [first, file].map(|file| &dataset.stored[file.schema].schema);
            let [here, there] = [first, file].map(|file| format!("in {}", file.path));
            notes.extend(erased_differences(
                old,
                &diff(old, new, Guidance::default()),
                true,
                [&here, &there],
            ));
        }
    }
    notes
}
