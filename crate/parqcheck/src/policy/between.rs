//! The rules that apply between a source and a target.

use std::cell::OnceCell;

use super::changes::draft;
use super::files::Namer;
use super::{Draft, Files, Rule, Verdict, Voice, layout, lost};
use crate::build::require_full;
use crate::dataset::Dataset;
use crate::dataset::survey::Survey;
use crate::diff::{Change, Diff, Kind, Nulls, Pairing, Retyping};
use crate::mode::Mode;
use crate::schema::{Path, Segment};
use crate::side::{Role, Side};

pub fn between_sides(source: &Side, target: &Side, diff: &Diff) -> Vec<Draft> {
    between_in_mode(source, target, diff, Mode::Load)
}

pub fn between_in_mode(source: &Side, target: &Side, diff: &Diff, mode: Mode) -> Vec<Draft> {
    let mut drafts = differences(source, target, diff, mode);
    if let Some(source) = source.dataset() {
        if let Some(target) = target.dataset().filter(|_| mode == Mode::Load) {
            drafts.extend(lost::in_some_files(target, diff));
        }
        if mode != Mode::Load {
            drafts.extend(lost::in_newest_period(source, diff, Voice::of(mode)));
        }
    }
    drafts
}

fn differences(source: &Side, target: &Side, diff: &Diff, mode: Mode) -> Vec<Draft> {
    let voice = Voice::of(mode);
    let mut keys = [source, target].map(Side::partition_keys);
    if let [Some(own), Some(wanted)] = &mut keys {
        own.splice(0..0, source.enclosing_columns(wanted).into_iter().map(|column| column.name));
    }
    let mut drafts = match &keys {
        [Some(old), Some(new)] if mode != Mode::Reader => layout::changes(old, new, diff, voice),
        _ => Vec::new(),
    };
    if let Some((old, new)) =
        source.table.as_ref().zip(target.table.as_ref()).filter(|_| mode != Mode::Reader)
    {
        drafts.extend(layout::transforms(&old.log.shape.partitioning, &new.log.shape.partitioning, voice));
    }
    // A key that was only in the paths comes and goes with its column: that is one change, not two.
    let from_paths = |side: &Side, path: &Path| {
        let columns =
            side.dataset().map_or(&[][..], |dataset| &dataset.schema.fields[dataset.stored_columns..]);
        columns.iter().any(|field| *path == Path::column(&field.name))
    };
    let comes_with_key = |change: &Change| match change.kind {
        Kind::Added => from_paths(target, change.path()),
        Kind::Removed => from_paths(source, change.path()),
        _ => false,
    };
    let is_key = |path: &Path| {
        let [Segment::Name(name)] = path.0.as_slice() else { return false };
        keys.iter().flatten().flatten().any(|key| key.eq_ignore_ascii_case(name))
    };
    let ignores_case = source.ignores_case() || target.ignores_case();
    let layout_drafts = drafts.len();
    drafts.reserve_exact(diff.changes.len());
    let both = Files::new([&source.name, &target.name].into_iter().map(String::as_str), 2);
    for draft in &mut drafts {
        (draft.files, draft.voice) = (both.clone(), voice);
    }
    let namer = source.dataset().map(|dataset| (dataset, Namer::new(dataset, Role::Source)));
    let survey = OnceCell::new();
    // A reader takes the columns that it wants, by name.
    let is_unread =
        |change: &&Change| mode == Mode::Reader && matches!(change.kind, Kind::Removed | Kind::Reordered);
    for change in diff.changes.iter().filter(|change| !is_unread(change)) {
        let some = namer.as_ref().and_then(|(dataset, namer)| {
            let misfits = || misfits(dataset, &survey, change, mode);
            Some(namer.groups(&groups_at_fault(dataset, change).or_else(misfits)?))
        });
        let mut draft = Draft { files: some.unwrap_or_else(|| both.clone()), ..draft(change, voice) };
        let about_key = drafts[..layout_drafts].iter_mut().find(|told| told.path == draft.path);
        if let Some(told) = about_key.filter(|_| comes_with_key(change)) {
            told.nodes = draft.nodes;
            continue;
        }
        match change.kind {
            Kind::CaseChanged if ignores_case => {
                draft.grade = Verdict::TolerableDrift;
                draft.aside = Some("The table matches names ignoring case.".into());
            }
            // The data's other columns are not the reader's business, however alike their names.
            Kind::Renamed(Pairing::Likely) | Kind::Moved(Pairing::Likely) if mode == Mode::Reader => {
                draft.refile(Rule::ColumnMissing);
                draft.path = draft.target_path.take().unwrap_or_default();
            }
            Kind::Added if is_key(change.path()) && target.table.is_some() => {
                draft.aside =
                    Some("It is a partition key, so all these rows would land in the null partition.".into());
            }
            Kind::Retyped(retyping) if retyping.is_lossy() && is_key(change.path()) => {
                draft.refile(Rule::PartitionTypeChanged);
            }
            _ => {}
        }
        drafts.push(draft);
    }
    drafts
}

/// The source's groups that a change is about, if it is about only some.
fn groups_at_fault(dataset: &Dataset, change: &Change) -> Option<Vec<usize>> {
    let field = change.source.as_ref()?.field;
    let holders = &field.observed.presence.as_ref()?.groups;
    require_full();
    match change.kind {
        Kind::Tightened(Nulls::Lacking | Nulls::AtLeast(_))
            if field.observed.own_nulls <= field.observed.rows_lacking =>
        {
            Some((0..dataset.groups.len()).filter(|group| holders.binary_search(group).is_err()).collect())
        }
        Kind::Removed | Kind::Renamed(_) | Kind::Moved(_) => Some(holders.clone()),
        _ => None,
    }
}

/// The groups whose own type the target cannot hold, if that singles some out or they broke a contract.
fn misfits<'a>(
    dataset: &'a Dataset,
    survey: &OnceCell<Survey<'a>>,
    change: &Change,
    mode: Mode,
) -> Option<Vec<usize>> {
    let is_lossy = matches!(change.kind, Kind::Retyped(retyping) if retyping.is_lossy());
    let (node, (_, to)) = (change.source.as_ref().filter(|_| is_lossy)?.node, change.types()?);
    if dataset.groups.len() == 1 {
        return (mode == Mode::Delivery).then(|| vec![0]);
    }
    require_full();
    let node = survey.get_or_init(|| Survey::new(dataset)).nodes.get(node)?;
    let (fitting, misfits): (Vec<_>, Vec<_>) = node
        .deciding(dataset)
        .partition(|(_, field)| field.ty == *to || !Retyping::between(field, to).is_lossy());
    let is_telling = !misfits.is_empty() && (mode == Mode::Delivery || !fitting.is_empty());
    is_telling.then(|| misfits.into_iter().map(|(group, _)| group).collect())
}

pub fn between_schemas(diff: &Diff) -> Vec<Draft> {
    diff.changes.iter().map(|change| draft(change, Voice::History)).collect()
}
