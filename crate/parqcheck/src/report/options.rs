use serde::Deserialize;

use crate::build::require_full;
use crate::dataset::Since;
use crate::dataset::parity::Tolerance;
use crate::dialect::Dialect;
use crate::diff::Origin;
use crate::engine::Engine;
use crate::error::{Code, Error, Result};
use crate::manifest::Manifest;
use crate::mode::Mode;
use crate::policy::{Policy, Profile, Verdict};
use crate::query::Query;
use crate::side::Side;

/// Options that change how sides are judged, and so need no new read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct JudgeOptions {
    /// Overrides the policy's profile.
    pub profile: Option<Profile>,
    /// Which question is asked. Default: the policy's, else that of a contract that data is checked against, else `load`.
    pub mode: Option<Mode>,
    /// Judge only the periods from this date on, against those before: `2026-11-01`, or `7d` for the newest seven days.
    pub since: Option<String>,
    /// A policy's JSON text. Default: that of the target's contract or, if the target is Parquet, the source's.
    pub policy: Option<String>,
    /// What errors call the policy.
    pub policy_name: Option<String>,
    /// Why the policy's file could not be read, if so. The report then has this error, and no verdict.
    pub policy_failure: Option<String>,
    /// The text of a manifest that describes the source: CSV, JSON or JSON Lines.
    pub manifest: Option<String>,
    /// What errors call the manifest. A file of the source with this name is no stray.
    pub manifest_name: Option<String>,
    /// Why the manifest's file could not be read, if so.
    pub manifest_failure: Option<String>,
    /// Estimate what a query with this filter scans: `day = '2026-11-01' AND id < 100`.
    #[serde(rename = "where")]
    pub filter: Option<String>,
    /// The columns that the query selects. Default: all.
    pub columns: Option<Vec<String>>,
    /// The mildest verdict that fails the gate. Default: `irreconcilable_drift`.
    pub fail_on: Option<Verdict>,
    /// Fail the gate unless parity is `equal`.
    pub require_parity: Option<bool>,
    /// Let missing statistics pass, in parity and in expectations. The row counts must still be equal.
    pub allow_unavailable: Option<bool>,
    /// How far counts may be apart and still be equal: `10`, or `0.5%` of the source's.
    pub tolerance: Option<String>,
    /// Include each column's least and greatest value. These are real cell values.
    pub bounds: Option<bool>,
    /// Say what this engine does with each change.
    pub engine: Option<Engine>,
    /// Write the SQL that mends the changes, in this dialect.
    pub remedy: Option<Dialect>,
    /// When the check was made, as the sign-off is to state it.
    pub made_at: Option<String>,
    /// List no more of a side's files or partitions than this, for a host that asks for the others a part at a time.
    #[serde(skip)]
    pub most_listed: Option<usize>,
}

impl JudgeOptions {
    pub fn policy(&self, sides: &[&Side]) -> Result<Policy> {
        let name = self.policy_name.as_deref().unwrap_or("policy");
        if let Some(failure) = &self.policy_failure {
            return Err(Error::new(Code::Unreadable, failure).in_file(name));
        }
        // A source may not bring its own terms to a declared target.
        let declaring = sides.iter().rev().find(|side| side.declared().is_some());
        let stored = declaring.and_then(|side| Some((side.declared()?.policy.as_ref()?, &side.name)));
        let policy = match (&self.policy, stored) {
            (Some(text), _) => Policy::parse(text).map_err(|error| error.in_file(name)),
            (None, Some((document, contract))) => {
                Policy::from_json(document).map_err(|error| error.in_file(contract))
            }
            (None, None) => Ok(Policy::default()),
        }?;
        let profile = self.profile.unwrap_or(policy.profile);
        Ok(policy.with_profile(profile))
    }

    /// The query that `where` and `columns` describe.
    pub fn query(&self) -> Option<Query> {
        (self.filter.is_some() || self.columns.is_some())
            .then(|| Query { filter: self.filter.clone().unwrap_or_default(), columns: self.columns.clone() })
    }

    /// All that the sides must be read with: that query, and the policy's, those of its members too.
    pub fn queries(&self, sides: &[&Side]) -> Vec<Query> {
        let policy = self.policy(sides).unwrap_or_default();
        let parts: Vec<Policy> =
            policy.members().filter_map(|(_, part)| Policy::from_json(part).ok()).collect();
        let budgets = [&policy].into_iter().chain(&parts).flat_map(|policy| &policy.queries);
        self.query().into_iter().chain(budgets.map(|budget| budget.query.clone())).collect()
    }

    pub(crate) fn has_manifest(&self) -> bool {
        self.manifest.is_some() || self.manifest_failure.is_some()
    }

    pub fn manifest_name(&self) -> &str {
        self.manifest_name.as_deref().unwrap_or("manifest")
    }

    pub(crate) fn read_manifest(&self) -> Result<Option<Manifest>> {
        let read = match &self.manifest_failure {
            Some(failure) => Err(Error::new(Code::Unreadable, failure)),
            None => self.manifest.as_deref().map(Manifest::parse).transpose(),
        };
        read.map_err(|error| error.in_file(self.manifest_name()))
    }

    pub fn mode(&self, policy: &Policy, source: &Side, target: Option<&Side>) -> Mode {
        let stated = target.and_then(Side::declared).and_then(|declared| declared.mode);
        self.mode
            .or(policy.mode)
            .or(stated.filter(|_| source.origin() != Origin::Declaration))
            .unwrap_or_default()
    }

    /// `None` too if the source could not be read, which is error enough.
    pub(super) fn since(&self, source: &Side) -> Result<Option<Since>> {
        let Some(text) = self.since.as_ref().filter(|_| source.schema().is_some()) else { return Ok(None) };
        require_full();
        let since = text.parse().map_err(|()| {
            let message =
                format!("\"{text}\" is not a date. Give one such as 2026-11-01, or a span such as 7d.");
            Error::new(Code::InvalidPolicy, message).in_file("since")
        })?;
        if source.table.is_some() || source.dataset().is_some_and(|dataset| dataset.axis.is_some()) {
            return Ok(Some(since));
        }
        let message = "Nothing here has a date, so no period comes after another. Give a folder whose paths spell one, \
                       as dt=2026-11-01 does, or name the keys of bare directories (--partition-dirs year,month,day) \
                       or of file names (--partition-names dt).";
        Err(Error::new(Code::NoTimeAxis, message).in_file(&source.name))
    }

    pub(super) fn tolerance(&self) -> Result<Tolerance> {
        let Some(text) = &self.tolerance else { return Ok(Tolerance::default()) };
        text.parse().map_err(|()| {
            let message =
                format!("\"{text}\" is not a tolerance. Give a count, such as 10, or a share, such as 0.5%.");
            Error::new(Code::InvalidPolicy, message).in_file("tolerance")
        })
    }
}
