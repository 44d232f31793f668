//! When each of a table's columns appeared, went, was renamed or changed its type, by version.

use std::collections::{HashMap, HashSet};

use super::{Entry, Kind};
use crate::build::require_full;
use crate::diff::{self, Change, Guidance, Origin, Pairing, diff};
use crate::schema::Path;
use crate::table::History;

pub fn entries(history: &History) -> Vec<Entry> {
    require_full();
    let guidance = Guidance { origins: [Origin::Version; 2], ..Guidance::default() };
    // From the newest back, so that it is known what was changed again.
    let (mut entries, mut changed_later) = (Vec::new(), HashSet::<Path>::new());
    for pair in history.versions.windows(2).rev().filter(|pair| pair[0].shape != pair[1].shape) {
        let [old, new] = [&pair[0], &pair[1]].map(|version| &history.shapes[version.shape].schema);
        let changes = diff(old, new, guidance).changes;
        let (mut own, mut position) = (Vec::<Entry>::new(), HashMap::new());
        for (change, what) in changes.iter().filter_map(|change| Some((change, describe(change)?))) {
            let (column, at) = (change.path(), *position.entry(change.path()).or_insert(own.len()));
            if let Some(entry) = own.get_mut(at) {
                entry.message = format!("{}, and {what}", entry.message);
                continue;
            }
            let ongoing = !changed_later.contains(change.target.as_ref().map_or(column, |place| &place.path));
            let entry =
                Entry::new(pair[1].number.to_string(), Kind::Schema, format!("{column} {what}"), ongoing);
            own.push(Entry { column: Some(column.to_string()), ..entry });
        }
        changed_later.extend(position.into_keys().cloned());
        entries.extend(own.into_iter().rev());
    }
    entries.reverse();
    entries
}

fn describe(change: &Change) -> Option<String> {
    let new = change.target.as_ref();
    Some(match change.kind {
        diff::Kind::Added => format!("appeared, as {}", new?.field.ty.label()),
        diff::Kind::Removed => "was dropped".to_owned(),
        diff::Kind::Renamed(Pairing::Likely) | diff::Kind::Moved(Pairing::Likely) => {
            format!("likely renamed to {}", new?.path)
        }
        diff::Kind::Renamed(_) | diff::Kind::Moved(_) | diff::Kind::CaseChanged => {
            format!("renamed to {}", new?.path)
        }
        diff::Kind::Retyped(_) => {
            change.types().map(|(old, new)| format!("changed from {} to {}", old.label(), new.label()))?
        }
        diff::Kind::Reordered
        | diff::Kind::Duplicate
        | diff::Kind::Relaxed
        | diff::Kind::Tightened(_)
        | diff::Kind::Refined(_) => {
            return None;
        }
    })
}
