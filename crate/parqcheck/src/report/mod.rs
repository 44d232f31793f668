//! The [`Report`] and its renderings. Field names here are public: add to them, never change them.
//!
//! - `summary` describes one side, with `columns`, `files`, `partitions` and `offenders`.
//! - `alignment`, `notes` and `parity` describe the two together, and `outcome` sums up.
//! - `making` takes the steps, under the `terms` of the options and within their `scope`.
//! - [`render`] writes a report out.

mod alignment;
mod caveats;
mod columns;
pub mod downloads;
mod files;
mod hidden;
mod lines;
mod making;
mod many;
mod notes;
mod offenders;
mod options;
mod outcome;
mod parity;
mod partitions;
pub mod render;
mod scan;
mod scope;
mod summary;
mod table;
mod terms;

use serde::Serialize;
use serde_json::{Map, Value};

pub use alignment::{AlignedRow, Mark};
pub use columns::Column;
pub use files::file_details;
pub(crate) use hidden::could_hide;
pub(crate) use making::{graded, worst_first};
pub use many::{ManyReport, NamedCheck, Repeated};
pub use notes::Note;
pub(crate) use notes::lost_layout;
pub use offenders::Offenders;
pub use options::JudgeOptions;
pub use outcome::Gate;
pub use parity::Parity;
pub use partitions::{Chart, null_rates, partitions};
pub use scan::Scan;
pub use summary::Summary;
pub use table::{TableSummary, compare_versions};
pub(crate) use terms::{Errors, Terms};

use crate::engine::Assessment;
use crate::error::Error;
use crate::mode::Mode;
use crate::policy::consumers::Impact;
use crate::policy::{self, Finding, Policy, Profile, Verdict};
use crate::remedy::Remedy;
use crate::side::{Role, Side};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Report<'a> {
    /// Of the report's format.
    pub version: u32,
    pub tool_version: &'static str,
    /// The worst grade among the findings; `null` if any input could not be read.
    pub verdict: Option<Verdict>,
    pub mode: Mode,
    /// What the verdict answers; `null` for one side alone.
    pub question: Option<&'static str>,
    /// The date from which periods were judged, if not all were.
    pub since: Option<String>,
    /// The name of the manifest that the source was held to, if one was.
    pub manifest: Option<String>,
    /// The verdict's cause, in one line.
    pub reason: String,
    /// Why the verdict tells only part of the truth. Show these beside it.
    pub caveats: Vec<String>,
    pub gate: Gate,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// What the findings mean to each of the policy's consumers, in its order.
    pub impact: Vec<Impact>,
    pub notes: Vec<Note>,
    pub errors: Vec<Error>,
    pub source: Summary<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub target: Option<Summary<'a>>,
    /// The schemas side by side, parents first.
    pub alignment: Vec<AlignedRow>,
    /// Present when both sides are Parquet.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub parity: Option<Parity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub engine: Option<Assessment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub remedy: Option<Remedy>,
    pub profile: Profile,
    /// The policy that was applied.
    #[cfg_attr(test, ts(type = "Policy"))]
    pub policy: Map<String, Value>,
    /// What this check cannot establish.
    pub unproved: Vec<&'static str>,
    /// Only a sign-off states it, so that one check always gives one JSON text.
    #[serde(skip)]
    pub made_at: Option<String>,
}

impl<'a> Report<'a> {
    /// One sound file or schema, alone.
    pub fn compared_nothing(&self) -> bool {
        self.target.is_none()
            && self.source.files == 1
            && self.source.table.is_none()
            && !self.policy.contains_key("expect")
            && self.manifest.is_none()
            && self.verdict == Some(Verdict::ExactMatch)
    }

    /// All that must stand beside the verdict: the caveats, and parity that differs.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        // Two lone files are seldom meant to hold the same rows.
        let is_copy = self.gate.parity_passed.is_some()
            || self.source.partition_keys.is_some()
            || self.source.files > 1;
        self.caveats.iter().cloned().chain(self.parity.as_ref().filter(|_| is_copy).and_then(Parity::alert))
    }

    pub fn sides(&self) -> impl Iterator<Item = (Role, &Summary<'a>)> {
        Role::BOTH.into_iter().zip([&self.source].into_iter().chain(&self.target))
    }
}

/// What changes from one of a dataset's groups of files to another, worst first.
pub fn compare_groups(side: &Side, groups: [usize; 2], policy: &Policy) -> Option<Vec<Finding>> {
    let all = &side.dataset()?.groups;
    let diff = policy.diff(&all.get(groups[0])?.schema, &all.get(groups[1])?.schema);
    Some(graded(policy::between_schemas(&diff), policy))
}
