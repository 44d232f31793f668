//! Why a verdict tells only part of the truth. Every output has these beside it.

use crate::build::require_full;
use crate::dataset::parts;
use crate::diff::Origin;
use crate::judgement::Judgement;
use crate::mode::Mode;
use crate::policy::{Finding, Rule};
use crate::side::SchemaFormat;
use crate::side::{Role, Side};
use crate::words::{counted, listed};

const NAMES_SHOWN: usize = 3;
const UNUSED_MEMBERS: &str =
    "The policy's \"members\" were not applied, as they are for many checks (--each).";

pub fn collect(check: Judgement, mode: Mode) -> Vec<String> {
    let sides: Vec<&Side> = [check.source].into_iter().chain(check.target).collect();
    let of_side = |(side, role): (&&Side, Role)| {
        let lead = if sides.len() > 1 { format!("{}: ", role.title()) } else { String::new() };
        of(side)
            .into_iter()
            .flatten()
            .chain(super::table::caveats(side))
            .map(move |caveat| format!("{lead}{caveat}"))
    };
    sides
        .iter()
        .zip(Role::BOTH)
        .flat_map(of_side)
        .chain(hollow(check.source))
        .chain(lost_parts(check))
        .chain(check.policy.members().next().map(|_| UNUSED_MEMBERS.to_owned()))
        .chain(other_question(check, mode))
        .collect()
}

/// Data of the right shape with nothing in it fits any schema.
fn hollow(source: &Side) -> Option<String> {
    let dataset = source.dataset()?;
    if dataset.rows() == 0 {
        return Some("The data has no rows.".into());
    }
    let mut dead: Vec<crate::schema::Path> = Vec::new();
    dataset.schema.walk(&mut |path, field| {
        let is_told = dead.last().is_some_and(|parent| path.0.starts_with(&parent.0));
        if field.observed.always_null && !is_told {
            dead.push(path.clone());
        }
    });
    let names: Vec<String> = dead.iter().map(ToString::to_string).collect();
    (!names.is_empty()).then(|| format!("Every value of {} is null.", listed(&names, NAMES_SHOWN)))
}

/// No schema shows that one of two tables with the same columns is gone.
fn lost_parts(check: Judgement) -> Option<String> {
    let datasets = super::hidden::lakes([check.source, check.target?])?;
    require_full();
    let names = parts::lost(datasets);
    (!names.is_empty()).then(|| {
        format!(
            "The target has no {}. If the folders hold tables, check each by itself (--each).",
            listed(&names, NAMES_SHOWN)
        )
    })
}

/// A delivery that lacks its contract's columns would load, but that is seldom what was meant.
fn other_question(check: Judgement, mode: Mode) -> Option<String> {
    let contract = check.target?.declared().filter(|declared| declared.format == SchemaFormat::Contract)?;
    let fields = contract.schema.nodes();
    let is_lacking = |finding: &&Finding| {
        finding.rule == Rule::ColumnAdded
            && finding.waiver.is_none()
            && finding.nodes[1].is_some_and(|node| fields[node].details().fill.is_none())
    };
    let names: Vec<&str> =
        check.findings.iter().filter(is_lacking).map(|finding| finding.column.as_str()).collect();
    (mode == Mode::Load && check.source.origin() != Origin::Declaration && !names.is_empty()).then(|| {
        format!(
            "The data lacks {}, which a load allows. To fail on that, ask whether it keeps the contract (--mode delivery).",
            listed(&names, NAMES_SHOWN)
        )
    })
}

fn of(side: &Side) -> [Option<String>; 3] {
    let plain_folder = side.table_format.map(|format| {
        format!(
            "This {format} table was read as a plain folder, so deleted and replaced files count as data, though they are no longer live."
        )
    });
    let unread = (side.dataset().is_some() && !side.errors.is_empty()).then(|| {
        format!(
            "All that follows leaves out {} that could not be read.",
            counted(side.errors.len() as u64, "file")
        )
    });
    let guess =
        side.declared().filter(|declared| declared.is_guessed).and_then(|declared| declared.records).map(
            |records| {
                format!(
                    "The text was taken for a sample of data, and the types are guessed from {}.",
                    counted(records, "record")
                )
            },
        );
    [plain_folder, unread, guess]
}

pub fn unused_manifest(found: &[&str]) -> Option<String> {
    found.first().map(|path| format!("{path} looks like a manifest, and was not used. Check against it to find missing or short files (--manifest)."))
}

pub fn manifest_in_target(found: &[&str]) -> Option<String> {
    found.first().map(|path| format!("The target's {path} looks like a manifest, and was not used. To check against it, make that side the source."))
}
