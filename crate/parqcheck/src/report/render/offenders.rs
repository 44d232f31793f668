//! A side's offending files, one path a line.

use std::collections::HashSet;

use super::escape::printable;
use super::output::Output;
use crate::report::Summary;

pub const OF_SOURCE: Output = Output {
    one: |report| of_side(Some(&report.source)),
    many: |many| of_members(many.checks.iter().map(|check| &check.report.source)),
    help: Some("files to quarantine"),
    download: None,
};

pub const OF_TARGET: Output = Output {
    one: |report| of_side(report.target.as_ref()),
    many: |many| of_members(many.checks.iter().filter_map(|check| check.report.target.as_ref())),
    help: None,
    download: None,
};

fn of_side(side: Option<&Summary>) -> String {
    side.iter().flat_map(|side| &side.offenders.paths).map(|path| printable(path) + "\n").collect()
}

/// Each path starts with its member's. A side that all checks share is listed once.
fn of_members<'a>(sides: impl Iterator<Item = &'a Summary<'a>>) -> String {
    let paths = sides.flat_map(|side| {
        side.offenders.paths.iter().map(|path| format!("{}/{path}", side.name.trim_end_matches('/')))
    });
    let mut seen = HashSet::new();
    paths.filter(|path| seen.insert(path.clone())).map(|path| printable(&path) + "\n").collect()
}
