//! A dataset's own findings: what leads from each group of files to the merged schema, and what is wrong with
//! its paths.

use super::between::draft;
use super::{Draft, Files, Rule};
use crate::dataset::Dataset;
use crate::dataset::partition::{Flaw, FlawKind};
use crate::diff::{Change, Hints, Kind, diff};
use crate::schema::{Path, Schema, Segment};
use crate::side::{Role, Side};
use crate::words::{counted, grouped, listed};

/// The side's own findings, and the changes behind those about its schemas.
pub fn within(side: &Side, role: Role) -> (Vec<Draft>, Vec<Change<'_>>) {
    let (mut drafts, mut changes) = (Vec::new(), Vec::new());
    if let Some(dataset) = side.dataset() {
        for (change, groups) in changes_by_group(dataset) {
            let mut draft = group_draft(dataset, &change, &groups);
            draft.nodes = Role::BOTH.map(|own| draft.nodes[1].filter(|_| own == role));
            drafts.push(draft);
            changes.push(change);
        }
        drafts.extend(dataset.flaws.iter().map(|flaw| flaw_draft(dataset, flaw)));
    }
    if !side.strays.is_empty() {
        let verb = if side.strays.len() == 1 { "is" } else { "are" };
        let message = format!("{} {verb} not Parquet.", listed(&side.strays, 2));
        let files = Files::new(side.strays.iter().map(String::as_str), side.strays.len());
        drafts.push(Draft { files, ..Draft::new(Rule::UnexpectedFile, Path::default(), message) });
    }
    for draft in &mut drafts {
        draft.side = Some(role);
    }
    (drafts, changes)
}

/// Each distinct change, with the groups that it applies to.
fn changes_by_group(dataset: &Dataset) -> Vec<(Change<'_>, Vec<usize>)> {
    let mut found: Vec<(Change, Vec<usize>)> = Vec::new();
    if dataset.groups.len() == 1 {
        return found;
    }
    let merged: &Schema = &dataset.schema;
    let from_paths = |path: &Path| {
        let mut keys = merged.fields[dataset.stored_columns..].iter();
        keys.any(|key| matches!(path.0.as_slice(), [Segment::Name(name)] if *name == key.name))
    };
    let mut nullable_somewhere = vec![false; merged.nodes().len()];
    // For each node of the merged schema, the positions in `found` of the changes to it.
    let mut by_node: Vec<Vec<usize>> = vec![Vec::new(); nullable_somewhere.len()];
    for (index, group) in dataset.groups.iter().enumerate() {
        let diff = diff(&group.schema, merged, Hints::default());
        for ((_, own), (node, _)) in diff.rows.iter().filter_map(|row| row.source.zip(row.target)) {
            nullable_somewhere[node] |= own.nullable;
        }
        for change in diff.changes.into_iter().filter(|change| !from_paths(change.path())) {
            // A duplicate is found in the merged schema too, but only those in a group's own name files.
            let node = match (&change.target, change.kind) {
                (Some(_), Kind::Duplicate) => continue,
                (target, _) => target.as_ref().map_or(0, |place| place.node),
            };
            match by_node[node].iter().find(|at| is_same(&found[**at].0, &change)) {
                Some(&at) if found[at].1.last() == Some(&index) => {}
                Some(&at) => found[at].1.push(index),
                None => {
                    by_node[node].push(found.len());
                    found.push((change, vec![index]));
                }
            }
        }
    }
    // A column that is nullable only because some files lack it has its finding already.
    found.retain(|(change, _)| {
        change.kind != Kind::Relaxed
            || change.target.as_ref().is_some_and(|place| nullable_somewhere[place.node])
    });
    found
}

fn is_same(left: &Change, right: &Change) -> bool {
    left.kind == right.kind
        && left.path() == right.path()
        && (!matches!(left.kind, Kind::Retyped(_)) || left.types() == right.types())
}

fn group_draft(dataset: &Dataset, change: &Change, groups: &[usize]) -> Draft {
    let indices = || groups.iter().flat_map(|group| &dataset.groups[*group].files);
    let count = groups.iter().map(|group| dataset.groups[*group].files.len()).sum();
    let files = Files::new(indices().map(|file| &*dataset.files[*file].path), count);
    let (column, some) = (change.path(), share(dataset, count));
    let mut draft = Draft { files, ..draft(change) };
    draft.message = match (change.kind, change.types()) {
        (Kind::Added, _) => {
            draft.refile(Rule::ColumnMissingInFiles);
            format!("{column} is missing in {some}.")
        }
        (Kind::Retyped(retyping), Some((own, merged))) => {
            let others = if retyping.is_lossy() { "but elsewhere" } else { "and the merged type is" };
            format!("{column} is {} in {some}, {others} {}.", own.label(), merged.label())
        }
        (Kind::CaseChanged, _) => {
            format!("{} is spelled {column} in {some}.", draft.target_path.as_ref().unwrap_or(column))
        }
        (Kind::Reordered, _) => format!("{column} is in another position in {some}."),
        (Kind::Relaxed, _) => format!("{column} is required in {some}, and may be null in the others."),
        (Kind::Duplicate, _) => format!("More than one column is named {column} in {some}."),
        _ => format!("In {some}: {}", draft.message),
    };
    draft
}

fn flaw_draft(dataset: &Dataset, flaw: &Flaw) -> Draft {
    let (key, some) = (Path::column(&flaw.key), share(dataset, flaw.culprits.len()));
    let (rule, message) = match &flaw.kind {
        FlawKind::KeyMissing => {
            (Rule::PartitionKeyMissing, format!("The key {key} is missing from the paths of {some}."))
        }
        FlawKind::KeysReordered => {
            (Rule::PartitionKeysReordered, format!("The key {key} comes earlier in the paths of {some}."))
        }
        FlawKind::KeyRepeated => {
            (Rule::PartitionValuesAmbiguous, format!("The key {key} is repeated in the paths of {some}."))
        }
        FlawKind::MixedValues([usual, odd]) => (
            Rule::PartitionValuesAmbiguous,
            format!("The key {key} mixes kinds of value, such as \"{usual}\" and \"{odd}\"."),
        ),
        FlawKind::TwoSpellings([first, second]) => (
            Rule::PartitionValuesAmbiguous,
            format!("The key {key} spells one value as \"{first}\" and as \"{second}\"."),
        ),
        FlawKind::TypeChanged([date, number]) => (
            Rule::PartitionTypeChanged,
            format!("The key {key} holds both dates and numbers, such as {date} and {number}."),
        ),
        FlawKind::Outgrown([value, ty]) => (
            Rule::PartitionTypeChanged,
            format!(
                "The key {key} is stored as {ty}, which cannot hold the path's value in {some}, such as \"{value}\"."
            ),
        ),
        FlawKind::Contradicted => (
            Rule::PartitionValueContradicted,
            format!("The statistics of {key} disagree with the path in {some}."),
        ),
    };
    let files = Files::new(flaw.culprits.iter().map(|file| &*dataset.files[*file].path), flaw.culprits.len());
    Draft { files, ..Draft::new(rule, key, message) }
}

/// `3 of 365 files`.
fn share(dataset: &Dataset, count: usize) -> String {
    match dataset.files.as_slice() {
        [only] => only.path.to_string(),
        all => format!("{} of {}", grouped(count as u64), counted(all.len() as u64, "file")),
    }
}
