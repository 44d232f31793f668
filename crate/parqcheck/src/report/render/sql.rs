//! The remedy as one script.

use super::escape::printable;
use super::output::Output;
use crate::report::{ManyReport, Report};

pub const OUTPUT: Output =
    Output { one: render, many: render_many, help: Some("the remedy"), download: None };

fn render(report: &Report) -> String {
    let Some(remedy) = &report.remedy else { return String::new() };
    let caveats = report.caveats.iter().map(|caveat| format!("-- NOTE: {}", printable(caveat)));
    let mut scripts = [&remedy.alter, &remedy.select].map(|script| script.trim_end().to_owned());
    if scripts.iter().all(|script| !script.is_empty()) {
        scripts[0].insert_str(0, "-- EITHER widen the target, and load the source as it is:\n");
        scripts[1]
            .insert_str(0, "-- OR leave the target as it is, and convert the source. Do not run both:\n");
    }
    format!("{}\n", caveats.chain(scripts).collect::<Vec<_>>().join("\n\n").trim())
}

fn render_many(many: &ManyReport) -> String {
    let scripts = many.checks.iter().map(|check| (&check.name, render(&check.report)));
    let scripts = scripts.filter(|(_, script)| !script.trim().is_empty());
    let unpaired =
        many.findings.iter().map(|finding| format!("-- MANUAL: {}\n", printable(&finding.message)));
    let scripts = scripts.map(|(name, script)| format!("-- {}\n{script}", printable(name)));
    unpaired.chain(scripts).collect::<Vec<_>>().join("\n")
}
