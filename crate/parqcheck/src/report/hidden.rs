//! What two merged schemas hide: one subfolder loses a column, and its neighbour still has one of that name.

use std::collections::HashMap;

use crate::build::require_full;
use crate::dataset::Dataset;
use crate::dataset::parts::{Counterparts, counterparts, schema_of};
use crate::error::{Code, Error};
use crate::policy::{self, Finding, Policy, Verdict};
use crate::schema::{Path, Segment};
use crate::side::{Given, Role, Side};

/// The sides' files, unless the user has asked to merge them. One file as the target stands for a schema.
pub fn lakes(sides: [&Side; 2]) -> Option<[&Dataset; 2]> {
    let may_be_lake = |side: &Side| !side.is_plain_folder && side.given != Given::File;
    let [source, target] = sides.map(|side| side.loose_files().filter(|_| may_be_lake(side)));
    Some([source?, target?])
}

/// Those files, if either side has several schemas.
pub fn could_hide(sides: [&Side; 2]) -> Option<[&Dataset; 2]> {
    lakes(sides).filter(|datasets| datasets.iter().any(|dataset| dataset.groups.len() > 1))
}

/// An error for each side, if a part fares worse by itself than `findings` say of the whole.
pub fn losses(sides: [&Side; 2], policy: &Policy, findings: &[Finding]) -> Vec<Error> {
    let Some(datasets) = could_hide(sides) else { return Vec::new() };
    require_full();
    // They come worst first.
    let told: HashMap<&Path, Verdict> =
        findings.iter().rev().map(|finding| (&finding.path, finding.grade)).collect();
    let Some(loss) = counterparts(datasets).iter().find_map(|part| loss(part, datasets, policy, &told))
    else {
        return Vec::new();
    };
    let message = format!(
        "Merged as one table, these folders would hide a loss. {loss} Check each table by itself (--each), or merge \
         them all the same (--plain-folder)."
    );
    let error = |(side, role): (&Side, Role)| Error {
        side: Some(role),
        ..Error::new(Code::SeveralTables, &message).in_file(&side.name)
    };
    sides.into_iter().zip(Role::BOTH).map(error).collect()
}

fn loss(
    part: &Counterparts,
    datasets: [&Dataset; 2],
    policy: &Policy,
    told: &HashMap<&Path, Verdict>,
) -> Option<String> {
    let Some(target) = &part.target else { return Some(format!("The target has no {}.", part.name)) };
    let (old, new) = (schema_of(datasets[0], &part.source), schema_of(datasets[1], target));
    // A key may move between the files and their paths.
    let is_key = |path: &Path| {
        let mut keys = datasets.iter().flat_map(|dataset| &dataset.keys);
        matches!(&path.0[..], [Segment::Name(name)] if keys.any(|key| key.name.eq_ignore_ascii_case(name)))
    };
    let is_hidden = |finding: &Finding| {
        finding.grade >= Verdict::CoercibleMismatch
            && told.get(&finding.path).is_none_or(|grade| *grade < finding.grade)
            && !is_key(&finding.path)
    };
    let drafts = policy::between_schemas(&policy.diff(&old, &new));
    let hidden = drafts.into_iter().map(|draft| policy.grade(draft)).find(is_hidden)?;
    Some(format!("In {}: {}.", part.name, &hidden.message[..hidden.headline]))
}
