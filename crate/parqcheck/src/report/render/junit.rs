//! One test case for each finding and each error, one for the verdict, and one for parity when it is required.

use super::escape::escape_markup as escape;
use super::output::{Download, Output};
use crate::error::Error;
use crate::policy::{Finding, Verdict};
use crate::report::ManyReport;
use crate::report::{Parity, Report};
use crate::words::listed;

pub const OUTPUT: Output = Output {
    one: render,
    many: render_many,
    help: Some(""),
    download: Some(Download { title: "JUnit", file: "parqcheck-junit.xml", media_type: "application/xml" }),
};

enum Outcome {
    Passed,
    Failure,
    Error,
}

struct Case {
    outcome: Outcome,
    kind: String,
    name: String,
    message: String,
    detail: String,
}

struct Suite {
    name: String,
    cases: Vec<Case>,
}

fn render(report: &Report) -> String {
    let sides: Vec<&str> = report.sides().map(|(_, side)| side.name).collect();
    document(&[Suite { name: sides.join(" → "), cases: cases(report) }])
}

/// A suite for each check, after one for what belongs to none.
fn render_many(many: &ManyReport) -> String {
    let own = Suite {
        name: "tables".into(),
        cases: many
            .own_errors()
            .map(error_case)
            .chain(many.findings.iter().map(|finding| finding_case(finding, many.gate.fail_on)))
            .collect(),
    };
    let checks =
        many.checks.iter().map(|check| Suite { name: check.name.clone(), cases: cases(&check.report) });
    document(&Some(own).filter(|own| !own.cases.is_empty()).into_iter().chain(checks).collect::<Vec<_>>())
}

fn document(suites: &[Suite]) -> String {
    let suite = |suite: &Suite| {
        let cases: Vec<String> = suite.cases.iter().map(Case::xml).collect();
        format!(
            "  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n",
            escape(&suite.name),
            counts(std::slice::from_ref(suite)),
            cases.concat()
        )
    };
    let body: Vec<String> = suites.iter().map(suite).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"parqcheck\" {}>\n{}</testsuites>\n",
        counts(suites),
        body.concat()
    )
}

fn counts(suites: &[Suite]) -> String {
    let count = |test: fn(&Outcome) -> bool| {
        suites.iter().flat_map(|suite| &suite.cases).filter(|case| test(&case.outcome)).count()
    };
    let (failures, errors) = (
        count(|outcome| matches!(outcome, Outcome::Failure)),
        count(|outcome| matches!(outcome, Outcome::Error)),
    );
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"", count(|_| true))
}

fn error_case(error: &Error) -> Case {
    Case {
        outcome: Outcome::Error,
        kind: error.code.id(),
        name: error.file.clone(),
        message: error.message.clone(),
        detail: error.message.clone(),
    }
}

fn finding_case(finding: &Finding, fail_on: Verdict) -> Case {
    Case {
        outcome: if finding.grade < fail_on { Outcome::Passed } else { Outcome::Failure },
        kind: finding.rule.record().id.into(),
        name: finding.message.clone(),
        message: finding.message.clone(),
        detail: format!("{} {}", finding.why, finding.remedy),
    }
}

fn cases(report: &Report) -> Vec<Case> {
    let gated = |passed| if passed { Outcome::Passed } else { Outcome::Failure };
    let summary = |outcome, kind: &str, message: &str| Case {
        outcome,
        kind: kind.into(),
        name: kind.into(),
        message: message.into(),
        detail: message.into(),
    };
    let outcome = report.verdict.map_or(Outcome::Error, |verdict| gated(verdict < report.gate.fail_on));
    let reason = report.warnings().fold(report.reason.clone(), |reason, warning| reason + " " + &warning);
    let reason = if report.compared_nothing() { format!("Nothing was compared. {reason}") } else { reason };
    let mut cases = vec![summary(outcome, "verdict", &reason)];
    let parity =
        report.parity.as_ref().map_or("Parity needs Parquet files on both sides.".into(), describe_parity);
    cases.extend(report.gate.parity_passed.map(|passed| summary(gated(passed), "parity", &parity)));
    cases.extend(report.errors.iter().map(error_case));
    cases.extend(report.findings.iter().map(|finding| finding_case(finding, report.gate.fail_on)));
    cases.extend(report.sides().filter(|(_, side)| !side.timeline.is_empty()).map(|(_, side)| {
        let entries: Vec<String> =
            side.timeline.iter().map(|entry| format!("{} {}", entry.at, entry.message)).collect();
        Case { name: side.name.to_owned(), ..summary(Outcome::Passed, "timeline", &entries.join("; ")) }
    }));
    cases
}

fn describe_parity(parity: &Parity) -> String {
    let worst = parity
        .partitions
        .iter()
        .filter(|partition| !partition.name.is_empty() && partition.status() == parity.status);
    let names: Vec<&str> = worst.map(|partition| &*partition.name).collect();
    let place = if names.is_empty() { String::new() } else { format!(" See {}.", listed(&names, 5)) };
    parity.summary() + &place
}

impl Case {
    fn xml(&self) -> String {
        let (kind, message, detail) = (&self.kind, escape(&self.message), escape(&self.detail));
        let problem = |tag| format!("<{tag} type=\"{kind}\" message=\"{message}\">{detail}</{tag}>");
        let body = match self.outcome {
            Outcome::Passed => format!("<system-out>{detail}</system-out>"),
            Outcome::Failure => problem("failure"),
            Outcome::Error => problem("error"),
        };
        format!(
            "    <testcase classname=\"parqcheck.{kind}\" name=\"{}\">{body}</testcase>\n",
            escape(&self.name)
        )
    }
}
