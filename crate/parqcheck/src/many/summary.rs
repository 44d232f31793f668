//! Many checks in a few words, and the changes that they have in common.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::error::Error;
use crate::policy::{Acceptance, Finding, Rule, Verdict};
use crate::report::{Gate, JudgeOptions, ManyReport, NamedCheck, Repeated, Report};
use crate::words::counted;

pub fn sum_up<'a>(
    checks: Vec<NamedCheck<'a>>,
    findings: Vec<Finding>,
    mut errors: Vec<Error>,
    policy: Map<String, Value>,
    manifests: Vec<String>,
    options: &JudgeOptions,
) -> ManyReport<'a> {
    let own_error_count = errors.len();
    let mut seen = std::collections::HashSet::new();
    for check in &checks {
        // A shared side's errors are in every check.
        let is_new = |error: &&Error| {
            seen.insert((
                error.side.map(|side| {
                    check.report.sides().find(|(role, _)| *role == side).map(|(_, side)| side.name)
                }),
                error.file.clone(),
                error.message.clone(),
            ))
        };
        errors.extend(check.report.errors.iter().filter(is_new).cloned());
    }
    let reports = || checks.iter().map(|check| &check.report);
    let verdict = errors
        .is_empty()
        .then(|| reports().filter_map(|report| report.verdict).fold(Verdict::of(&findings), Verdict::max));
    let parity_passed = (options.require_parity == Some(true))
        .then(|| reports().all(|report| report.gate.parity_passed == Some(true)));
    let fail_on = Gate::new(verdict, None, options).fail_on;
    let passed = verdict.is_some_and(|verdict| verdict < fail_on) && parity_passed != Some(false);
    let mut many = ManyReport {
        version: 1,
        tool_version: env!("CARGO_PKG_VERSION"),
        verdict,
        reason: String::new(),
        gate: Gate { passed, fail_on, parity_passed },
        repeated: repeated(&checks),
        made_at: options.made_at.clone(),
        manifests: if options.has_manifest() { Vec::new() } else { manifests },
        manifest: options.has_manifest().then(|| options.manifest_name().to_owned()),
        policy_name: options.policy_name.clone(),
        findings,
        errors,
        checks,
        policy,
        own_error_count,
    };
    many.reason = reason(&many);
    many
}

fn reason(many: &ManyReport) -> String {
    if let Some(error) = many.own_errors().next() {
        return if error.file.is_empty() {
            error.message.clone()
        } else {
            format!("{}: {}", error.file, error.message)
        };
    }
    let failed = many.checks.iter().filter(|check| !check.report.gate.passed).count();
    let all = counted(many.checks.len() as u64, "check");
    let tally =
        if failed == 0 { format!("{all} passed.") } else { format!("{failed} of {all} did not pass.") };
    let is_telling =
        |check: &&NamedCheck| check.report.verdict != Some(Verdict::ExactMatch) || !check.report.gate.passed;
    let worst = many.worst_first().first().copied().filter(is_telling);
    let unpaired = many.findings.first().filter(|finding| {
        worst.is_none_or(|check| check.report.verdict.is_some_and(|verdict| verdict < finding.grade))
    });
    let is_lost = |finding: &&Finding| finding.rule == Rule::TableRemoved && finding.waiver.is_none();
    let lost = many.findings.iter().filter(is_lost).count() as u64;
    match (unpaired, worst) {
        (Some(finding), _) if many.checks.is_empty() && finding.rule == Rule::TableRemoved => format!(
            "{} No name is on both sides: if each is one table, check it as one, without --each.",
            finding.message
        ),
        (Some(finding), _) => format!("{} {tally}", finding.message),
        (None, Some(check)) if lost > 0 => {
            format!(
                "The target lacks {}. {tally} {}: {}",
                counted(lost, "table"),
                check.name,
                cause(&check.report)
            )
        }
        (None, Some(check)) => format!("{tally} {}: {}", check.name, cause(&check.report)),
        (None, None) => tally,
    }
}

/// A check's reason, or its parity if only that failed it.
fn cause(report: &Report) -> String {
    let is_only_parity =
        !report.gate.passed && report.verdict.is_some_and(|verdict| verdict < report.gate.fail_on);
    match &report.parity {
        _ if !is_only_parity => report.reason.clone(),
        Some(parity) => {
            parity.alert().unwrap_or_else(|| format!("Parity is unavailable. {}", parity.summary()))
        }
        None => "Parity is required, and needs Parquet files on both sides.".to_owned(),
    }
}

fn repeated(checks: &[NamedCheck]) -> Vec<Repeated> {
    let mut all: Vec<(Repeated, usize)> = Vec::new();
    let mut position: HashMap<Acceptance, usize> = HashMap::new();
    for (index, check) in checks.iter().enumerate() {
        for finding in &check.report.findings {
            let Some(acceptance) = Repeated::kind_of(finding) else { continue };
            let at = *position.entry(acceptance.clone()).or_insert_with(|| {
                let types =
                    acceptance.from.iter().zip(&acceptance.to).map(|(from, to)| format!(": {from} → {to}"));
                let title = [finding.title.to_owned()].into_iter().chain(types).collect();
                all.push((
                    Repeated {
                        grade: finding.grade,
                        title,
                        checks: 0,
                        columns: 0,
                        accepted: true,
                        acceptance,
                    },
                    usize::MAX,
                ));
                all.len() - 1
            });
            let (change, latest) = &mut all[at];
            change.checks += usize::from(std::mem::replace(latest, index) != index);
            change.columns += 1;
            change.grade = change.grade.max(finding.grade);
            change.accepted &= finding.waiver.is_some();
        }
    }
    let mut repeated: Vec<Repeated> =
        all.into_iter().map(|(change, _)| change).filter(|change| change.checks > 1).collect();
    repeated.sort_by_key(|change| std::cmp::Reverse((change.grade, change.columns)));
    repeated
}
