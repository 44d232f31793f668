//! Chooses the question that a check asks of an engine, and puts all that the check found to it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::assessor::Assessor;
use super::case::{Case, Pair, Trait};
use super::table::Table;
use super::{layout, variation};
use crate::dataset::Dataset;
use crate::diff::{Change, Diff, Kind};
use crate::judgement::Judgement;
use crate::policy::{Finding, Rule};
use crate::schema::{Path, Schema};
use crate::side::SchemaFormat;
use crate::side::{Role, Side};

pub fn of_schemas(
    table: &'static Table,
    source: &Schema,
    target: Option<&Schema>,
    changes: &[Change],
) -> Assessor {
    let question = if target.is_some() { &table.pair } else { &table.alone };
    let mut assessor = Assessor::new(question, Some(source));
    for change in changes {
        assessor.change(if target.is_some() { question.between } else { question.within }, change);
    }
    for (schema, role) in [source].into_iter().chain(target).zip(Role::BOTH) {
        assessor.columns(role, schema);
    }
    assessor
}

pub fn of_sides(table: &'static Table, check: Judgement) -> Assessor {
    let compared = check.target.zip(check.diff);
    let is_load = compared.is_some_and(|(target, _)| {
        is_data(check.source)
            && (is_table(target) || (target.table.is_some() && check.source.table.is_none()))
    });
    let question = match compared {
        None => &table.alone,
        Some(_) if is_load => &table.load,
        Some(_) => &table.pair,
    };
    let mut assessor = Assessor::new(question, check.source_schema);
    if let Some((target, diff)) = compared {
        if is_load {
            diff.changes.iter().for_each(|change| assessor.loaded(change));
        } else {
            changes_between(&mut assessor, diff, check.findings);
        }
        assessor.positions(&diff.changes);
        match check.source.loose_files().zip(target.loose_files()) {
            Some((source, target)) => stored_variations(&mut assessor, [source, target]),
            None => declared_variations(&mut assessor, check.source_schema, diff, is_load),
        }
    }
    let sides = [check.source].into_iter().chain(check.target);
    for ((side, role), own_changes) in sides.zip(Role::BOTH).zip(check.own_changes) {
        // A table that exists has no column that its engine lacks.
        if let Some(schema) = side.schema().filter(|_| !is_load || role == Role::Source) {
            assessor.columns(role, schema);
        }
        within(&mut assessor, side, role, own_changes);
    }
    if is_load {
        finish_load(&mut assessor, check.source);
    }
    other_findings(&mut assessor, check);
    assessor
}

fn is_data(side: &Side) -> bool {
    side.dataset().is_some()
        || side.declared().is_some_and(|declared| declared.format == SchemaFormat::JsonSample)
}

/// A contract, like a message's schema, describes other data.
fn is_table(side: &Side) -> bool {
    side.declared().is_some_and(|declared| declared.format.is_table())
}

fn changes_between(assessor: &mut Assessor, diff: &Diff, findings: &[Finding]) {
    let is_about_key =
        |finding: &&Finding| matches!(finding.rule, Rule::PartitionKeyAdded | Rule::PartitionKeyRemoved);
    let keys: BTreeSet<&Path> = findings.iter().filter(is_about_key).map(|finding| &finding.path).collect();
    for change in &diff.changes {
        // A column that comes or goes with a key has that key's row.
        if !matches!(change.kind, Kind::Added | Kind::Removed) || !keys.contains(change.path()) {
            assessor.change(assessor.question.between, change);
        }
    }
}

fn stored_variations(assessor: &mut Assessor, datasets: [&Dataset; 2]) {
    // The variations within a group have rows of their own, so its first file stands for it.
    let firsts = datasets.into_iter().flat_map(|dataset| {
        dataset.groups.iter().map(|group| &dataset.stored[dataset.files[group.files[0]].schema].schema)
    });
    for (path, variation) in variation::among(firsts) {
        assessor.variation(assessor.question.between, &path, variation);
    }
}

fn declared_variations(assessor: &mut Assessor, source: Option<&Schema>, diff: &Diff, is_load: bool) {
    let paths = LazyCell::new(|| source.map(Schema::paths).unwrap_or_default());
    for ((node, old), (_, new)) in diff.rows.iter().filter_map(|row| row.source.zip(row.target)) {
        for variation in variation::of_declared(old, new, is_load) {
            assessor.variation(assessor.question.between, &paths[node], variation);
        }
    }
}

fn within(assessor: &mut Assessor, side: &Side, role: Role, changes: &[Change]) {
    let sheet = assessor.question.within;
    for change in changes {
        assessor.change(sheet, change);
    }
    if let Some(dataset) = side.loose_files().filter(|dataset| dataset.stored.len() > 1) {
        // In the files' order, as that of the stored schemas depends on which was read first.
        let mut seen = vec![false; dataset.stored.len()];
        let firsts = dataset.files.iter().filter(|file| !std::mem::replace(&mut seen[file.schema], true));
        for (path, variation) in variation::among(firsts.map(|file| &dataset.stored[file.schema].schema)) {
            assessor.variation(sheet, &path, variation);
        }
    }
    for sighting in layout::survey(side) {
        assessor.layout(role, sighting);
    }
    for remark in side.declared().into_iter().flat_map(|declared| &declared.remarks) {
        assessor.remark(role, &remark.path, &remark.message);
    }
}

fn finish_load(assessor: &mut Assessor, source: &Side) {
    if source.dataset().is_none() {
        // Every record is about Parquet.
        assessor.rows.clear();
        assessor.remark(Role::Source, &Path::default(), "The source is JSON, not Parquet.");
    }
    // A list that the table takes as it is stored needs no unwrapping.
    let takes_wrappers = Case::Retyping(Pair::ListToItsWrappers);
    let wrapped =
        assessor.rows.iter().filter(|row| row.record.is_some_and(|record| record.cases == [takes_wrappers]));
    let wrapped: BTreeSet<Path> = wrapped.map(|row| row.path.clone()).collect();
    let is_about_lists = |cases: &[Case]| cases == [Case::Column(Trait::List)];
    assessor.rows.retain(|row| {
        !wrapped.contains(&row.path) || !row.record.is_some_and(|record| is_about_lists(record.cases))
    });
}

fn other_findings(assessor: &mut Assessor, check: Judgement) {
    let changes =
        check.diff.into_iter().flat_map(|diff| &diff.changes).chain(check.own_changes.iter().flatten());
    let places = changes.flat_map(|change| [&change.source, &change.target]).flatten();
    let paths: BTreeSet<&Path> = places.map(|place| &place.path).collect();
    for finding in check.findings {
        // These two have the row of a column and of a layout.
        let has_row = matches!(finding.rule, Rule::DuplicateColumn | Rule::NoColumns)
            || (words_a_change(finding) && paths.contains(&finding.path));
        if !has_row {
            assessor.finding(finding);
        }
    }
}

/// A rule that is not listed gets a row of its own, so a new one is unknown until a record covers it.
fn words_a_change(finding: &Finding) -> bool {
    match finding.rule {
        Rule::ColumnRemoved
        | Rule::RequiredColumnAdded
        | Rule::ColumnRenamed
        | Rule::ColumnCaseChanged
        | Rule::ColumnMoved
        | Rule::TypeNarrowed
        | Rule::TypeChanged
        | Rule::TimestampZoneChanged
        | Rule::NullsInRequiredColumn
        | Rule::TypeWidened
        | Rule::ColumnAdded
        | Rule::ColumnReordered
        | Rule::NullabilityRelaxed
        | Rule::NullabilityTightened
        | Rule::AnnotationChanged
        | Rule::TypeUnspecified
        | Rule::ColumnMissingInFiles
        | Rule::FieldNumberChanged
        | Rule::LimitRelaxed
        | Rule::ConstraintDropped
        | Rule::ConstraintAdded => true,
        Rule::PartitionTypeChanged => finding.side.is_none(),
        _ => false,
    }
}
