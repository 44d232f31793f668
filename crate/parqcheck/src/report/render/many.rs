//! Many checks written out: a summary sheet, then the checks.

use super::block::{Block, row};
use super::estimates;
use super::outline::{Detail, finding_item, outline};
use crate::policy::{Finding, Verdict};
use crate::report::caveats::unused_manifest;
use crate::report::{ManyReport, NamedCheck, Report, Summary};
use crate::words::{counted, grouped};

/// How many of each check's findings a brief document shows.
const FINDINGS_SHOWN: usize = 5;

fn title(verdict: Option<Verdict>) -> &'static str {
    verdict.map_or("Could not check", Verdict::title)
}

fn sheet(many: &ManyReport) -> Vec<Block> {
    let mut blocks = vec![Block::Verdict(many.verdict, title(many.verdict), many.reason.clone())];
    let warnings = many
        .checks
        .iter()
        .flat_map(|check| check.report.warnings().map(|warning| format!("{}: {warning}", check.name)));
    let unused = many.manifests.first().and_then(|name| unused_manifest(&[name]));
    blocks.extend(unused.into_iter().chain(warnings).map(Block::Warning));
    blocks.extend(many.own_errors().map(|error| {
        Block::Item(None, error.code.id(), error.file.clone(), vec![("", error.message.clone())])
    }));
    blocks.extend(many.findings.iter().map(|finding| finding_item(finding, true)));
    if !many.checks.is_empty() {
        let header = row(["Name", "Gate", "Verdict", "Rows", "Parity", "Layout"]);
        blocks.extend([
            Block::Heading(counted(many.checks.len() as u64, "check")),
            Block::Table([header].into_iter().chain(many.worst_first().into_iter().map(line)).collect()),
        ]);
    }
    if !many.repeated.is_empty() {
        let lines = many.repeated.iter().map(|change| {
            let grade = if change.accepted { "accepted" } else { change.grade.adjective() };
            format!(
                "{} ({grade}), in {} of {}",
                change.title,
                counted(change.columns as u64, "column"),
                counted(change.checks as u64, "check")
            )
        });
        blocks.extend([Block::Heading("Changes that repeat".into()), Block::Bullets(lines.collect())]);
    }
    blocks
}

fn line(NamedCheck { name, report }: &NamedCheck) -> Vec<String> {
    let both = |of: &dyn Fn(&Summary) -> Option<String>| {
        let mut values: Vec<String> = report.sides().filter_map(|(_, side)| of(side)).collect();
        values.dedup();
        values.join(" → ")
    };
    let layout = both(&|side| {
        side.partition_keys.as_ref().map(|keys| if keys.is_empty() { "none".into() } else { keys.join("/") })
    });
    let verdict = if report.compared_nothing() { "Nothing compared" } else { title(report.verdict) };
    row([
        name,
        if report.gate.passed { "passed" } else { "not passed" },
        verdict,
        &both(&|side| side.rows.map(grouped)),
        report.parity.as_ref().map_or("", |parity| parity.status.word()),
        &layout,
    ])
}

fn gate(many: &ManyReport) -> Block {
    let outcome = if many.gate.passed { "passed" } else { "not passed" };
    let parity = if many.gate.parity_passed.is_some() { ", parity required" } else { "" };
    let made = many.made_at.as_ref().map(|time| format!(", {time}")).unwrap_or_default();
    Block::Paragraph(format!(
        "Gate {outcome} (fails on {}{parity}). parqcheck {}{made}",
        many.gate.fail_on.adjective(),
        many.tool_version
    ))
}

pub fn brief(many: &ManyReport) -> Vec<Block> {
    let mut blocks = sheet(many);
    for NamedCheck { name, report } in many.worst_first() {
        let errors = report.errors.iter().map(|error| format!("{}: {}", error.file, error.message));
        let mut lines: Vec<String> = errors
            .chain(
                report
                    .findings
                    .iter()
                    .map(|finding| format!("[{}] {}", finding.grade.adjective(), placed(finding, report))),
            )
            .collect();
        if let Some(more @ 1..) = lines.len().checked_sub(FINDINGS_SHOWN) {
            lines.truncate(FINDINGS_SHOWN);
            lines.push(format!("And {} more, in the JSON and HTML reports.", grouped(more as u64)));
        }
        lines.extend(
            report.engine.as_ref().map(|engine| format!("{}: {}", engine.title, engine.outcome.title())),
        );
        let estimates: Vec<Block> =
            estimates::consumers(report).into_iter().chain(estimates::scans(report)).collect();
        if !lines.is_empty() || !estimates.is_empty() {
            blocks.extend([Block::Heading(name.clone()), Block::Bullets(lines)].into_iter().chain(estimates));
        }
    }
    blocks.push(gate(many));
    blocks
}

/// The summary sheet is what is signed.
pub fn full(many: &ManyReport) -> Vec<Block> {
    let mut blocks = sheet(many);
    let waived = many.checks.iter().flat_map(|NamedCheck { name, report }| {
        let is_repeated =
            |finding: &Finding| many.repeated.iter().any(|change| change.accepted && change.covers(finding));
        let own =
            report.findings.iter().filter(move |finding| finding.waiver.is_some() && !is_repeated(finding));
        own.map(move |finding| format!("{name}: {}", placed(finding, report)))
    });
    let waived: Vec<String> = waived.collect();
    if !waived.is_empty() {
        blocks.extend([Block::Heading("Accepted or ignored".into()), Block::Bullets(waived)]);
    }
    blocks.extend([
        Block::Heading("Sign-off".into()),
        Block::Bullets(terms(many)),
        Block::Signatures,
        gate(many),
    ]);
    for check in many.worst_first() {
        let mut own = outline(&check.report, Detail::Full);
        if let Some(at) = own.iter().position(|block| matches!(block, Block::Signatures)) {
            own.drain(at - 1..=at);
        }
        blocks.extend([Block::PageBreak, Block::Heading(check.name.clone())].into_iter().chain(own));
    }
    blocks
}

/// Its message, after its side if it is about one of two.
fn placed(finding: &Finding, report: &Report) -> String {
    let side = finding.side.filter(|_| report.target.is_some());
    side.map_or_else(|| finding.message.clone(), |side| format!("{}: {}", side.title(), finding.message))
}

/// What was checked against what, and under which policy.
fn terms(many: &ManyReport) -> Vec<String> {
    let reports = || many.checks.iter().map(|check| &check.report);
    let source = whole(reports().map(|report| report.source.name));
    let target = whole(reports().filter_map(|report| Some(report.target.as_ref()?.name)));
    let policy = match &many.policy_name {
        _ if many.policy.is_empty() => "the default",
        name => name.as_deref().unwrap_or("as each check lists it"),
    };
    let facts = [
        ("Source", source),
        ("Target", target),
        ("Manifest", many.manifest.as_deref()),
        ("Policy", Some(policy)),
    ];
    facts.into_iter().filter_map(|(label, fact)| Some(format!("{label}: {}", fact?))).collect()
}

/// The folder or the text that these sides are members of.
fn whole<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    names.reduce(|mut shared, name| {
        while !name.strip_prefix(shared).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', ':'])) {
            let Some(end) = shared.rfind(['/', ':']) else { return "" };
            shared = &shared[..end];
        }
        shared
    })
}
