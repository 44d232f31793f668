//! The report on many checks.

use serde::Serialize;

use super::{Gate, Report};
use crate::error::Error;
use crate::policy::{Acceptance, Finding, Verdict};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct ManyReport<'a> {
    pub version: u32,
    pub tool_version: &'static str,
    /// The worst of all; `null` if any input could not be read.
    pub verdict: Option<Verdict>,
    pub reason: String,
    pub gate: Gate,
    /// About members without a partner. Each check has its own.
    pub findings: Vec<Finding>,
    /// Those of the run as a whole, then those of each check.
    pub errors: Vec<Error>,
    /// Changes that more than one check has, worst first.
    pub repeated: Vec<Repeated>,
    /// The files beside the source's members that are named as manifests are, if none was given.
    pub manifests: Vec<String>,
    /// By name.
    pub checks: Vec<NamedCheck<'a>>,
    #[cfg_attr(test, ts(type = "Policy"))]
    pub policy: serde_json::Map<String, serde_json::Value>,
    #[serde(skip)]
    pub own_error_count: usize,
    #[serde(skip)]
    pub made_at: Option<String>,
    #[serde(skip)]
    pub policy_name: Option<String>,
    /// The name of the one in use.
    #[serde(skip)]
    pub manifest: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct NamedCheck<'a> {
    pub name: String,
    pub report: Report<'a>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Repeated {
    pub grade: Verdict,
    /// Such as `Type widened: int32 → int64`.
    pub title: String,
    /// How many checks have it, and how many columns in all.
    pub checks: usize,
    pub columns: usize,
    /// Whether the policy accepts or ignores all of them.
    pub accepted: bool,
    /// The entry for a policy's `accept` list that accepts it in any column.
    pub acceptance: Acceptance,
}

impl Repeated {
    /// Whether the finding is one of those that it stands for.
    pub fn covers(&self, finding: &Finding) -> bool {
        Self::kind_of(finding).is_some_and(|kind| kind == self.acceptance)
    }

    /// What a finding has in common with its like in other columns. Two columns that are both gone have only their type.
    pub(crate) fn kind_of(finding: &Finding) -> Option<Acceptance> {
        let (from, to) = (finding.source_type.as_ref()?, finding.target_type.as_ref()?);
        let [from, to] = [from, to].map(|ty| (from != to).then(|| ty.clone()));
        let column = Some(Acceptance::ANY_COLUMN.into());
        finding.target_path.is_none().then_some(Acceptance { rule: finding.rule, column, from, to })
    }
}

impl<'a> ManyReport<'a> {
    pub fn own_errors(&self) -> impl Iterator<Item = &Error> {
        self.errors.iter().take(self.own_error_count)
    }

    /// Those without a verdict first, then those that fail the gate.
    pub fn worst_first(&self) -> Vec<&NamedCheck<'a>> {
        let mut checks: Vec<_> = self.checks.iter().collect();
        checks.sort_by_key(|check| {
            (
                check.report.verdict.is_some(),
                check.report.gate.passed,
                std::cmp::Reverse(check.report.verdict),
            )
        });
        checks
    }
}
