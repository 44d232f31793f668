//! The rules on two sides' partition keys.

use super::{Draft, Rule, Voice};
use crate::build::require_full;
use crate::diff::Diff;
use crate::schema::Path;
use crate::table::PartitionField;

pub fn changes(old: &[String], new: &[String], diff: &Diff, voice: Voice) -> Vec<Draft> {
    let [source, target] = voice.nouns();
    // A renamed key is a finding about its column.
    let continues = |old: &str, new: &str| {
        let mut columns = diff
            .rows
            .iter()
            .filter(|row| row.depth == 0)
            .filter_map(|row| Some((row.source?.1, row.target?.1)));
        old.eq_ignore_ascii_case(new)
            || columns.any(|(source, target)| source.name == old && target.name == new)
    };
    let about = |rule, key: &str, what: &str| {
        Draft::new(rule, Path::column(key), format!("{what} {}.", Path::column(key)))
    };
    let mut drafts = Vec::new();
    let mut positions = Vec::new();
    for key in old {
        match new.iter().position(|new| continues(key, new)) {
            Some(position) => positions.push(position),
            None => drafts.push(about(
                Rule::PartitionKeyRemoved,
                key,
                &format!("The {target} is not partitioned by"),
            )),
        }
    }
    let added = new.iter().enumerate().filter(|(position, _)| !positions.contains(position));
    drafts.extend(added.map(|(_, key)| {
        about(Rule::PartitionKeyAdded, key, &format!("Only the {target} is partitioned by"))
    }));
    if let Some(swapped) = positions.windows(2).find(|pair| pair[0] > pair[1]) {
        let message = format!(
            "The partition keys go {} in the {source} and {} in the {target}.",
            old.join("/"),
            new.join("/")
        );
        drafts.push(Draft::new(Rule::PartitionKeysReordered, Path::column(&new[swapped[1]]), message));
    }
    drafts
}

/// Two tables may call `bucket[4]` and `bucket[8]` of a column by one name.
pub fn transforms(old: &[PartitionField], new: &[PartitionField], voice: Voice) -> Vec<Draft> {
    require_full();
    let [source, target] = voice.nouns();
    let changed = |old: &PartitionField| {
        let new = new
            .iter()
            .find(|new| new.name.eq_ignore_ascii_case(&old.name) && new.transform != old.transform)?;
        let (key, before, after) = (Path::column(&old.name), &old.transform, &new.transform);
        let message =
            format!("The partition key {key} is {before} in the {source}, and {after} in the {target}.");
        Some(Draft::new(Rule::PartitionTypeChanged, key, message))
    };
    old.iter().filter_map(changed).collect()
}
