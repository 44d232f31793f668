//! Changes in, graded findings and a verdict out.
//!
//! - `rules` is the table of [`Rule`]s.
//! - `changes` and `refined` say which rule a change falls under. `between` applies them to two sides, with `layout`
//!   and `lost`; `within` applies them to one dataset, whose `groups` of files differ and get the `blame`.
//! - `expect` checks a policy's expectations, and [`recent`] the periods since a date.
//! - A [`Policy`], read by `document`, grades the resulting [`Draft`]s into [`Finding`]s.

mod between;
mod blame;
mod changes;
pub mod consumers;
mod document;
mod expect;
mod files;
mod finding;
mod groups;
mod layout;
pub mod listed;
mod lost;
pub mod manifest;
mod members;
mod pattern;
mod queries;
pub mod recent;
mod refined;
mod rules;
pub mod table;
mod voice;
mod wanted;
mod within;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use between::{between_in_mode, between_schemas, between_sides};
pub use changes::{PANDAS_INDEX, is_pandas_index};
pub use document::Acceptance;
pub use expect::Expectations;
pub use files::{Culprits, Files};
pub use finding::{Draft, Finding, Waiver};
pub use members::unpaired;
use pattern::Patterns;
pub use queries::Budget;
pub use refined::labels as type_labels;
pub use rules::Rule;
pub use voice::Voice;
pub use wanted::Wanted;
pub use within::{alone, in_paths, unexpected, within, within_against};

use crate::diff::{Diff, Guidance, Origin, diff};
use crate::error::{Code, Error, Result};
use crate::mode::Mode;
use crate::schema::{Path, Schema};
use crate::side::Side;
use parqcheck_model::json;

/// From best to worst. A finding's grade is one of the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub enum Verdict {
    ExactMatch,
    TolerableDrift,
    CoercibleMismatch,
    IrreconcilableDrift,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub enum Profile {
    #[default]
    Default,
    Strict,
    Lenient,
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub profile: Profile,
    pub mode: Option<Mode>,
    pub expectations: Expectations,
    pub consumers: Vec<consumers::Consumer>,
    pub queries: Vec<Budget>,
    /// As the user wrote it.
    pub document: Map<String, Value>,
    grades: Vec<(Rule, Verdict)>,
    ignored: Patterns,
    ignores_case: bool,
    origins: [Origin; 2],
    renames: BTreeMap<Path, Path>,
    accepted: HashSet<Acceptance>,
}

impl Policy {
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_json(&json::parse(text).map_err(|error| Error { code: Code::InvalidPolicy, ..error })?)
    }

    pub fn from_json(document: &Value) -> Result<Self> {
        document::read(document)
    }

    pub fn with_profile(mut self, profile: Profile) -> Self {
        if profile != self.profile {
            self.document.insert("profile".into(), profile.id().into());
        }
        Self { profile, ..self }
    }

    /// Lets `ignore` and `renames` name the two schemas' columns in any case, as SQL does.
    pub fn ignoring_case(self, source: &Schema, target: &Schema) -> Self {
        let folded = |path: &Path| path.to_string().to_lowercase();
        let paths =
            [source, target].map(|schema| if self.renames.is_empty() { Vec::new() } else { schema.paths() });
        let positions = paths
            .each_ref()
            .map(|paths| paths.iter().map(folded).zip(0..).collect::<HashMap<String, usize>>());
        let respelt = |side: usize, path: &Path| {
            positions[side].get(&folded(path)).map_or(path, |at| &paths[side][*at]).clone()
        };
        let mut renames = BTreeMap::new();
        for (old, new) in &self.renames {
            renames.insert(respelt(0, old), respelt(1, new));
        }
        Self { renames, ignores_case: true, ..self }
    }

    /// Takes in what the sides were read from, and how they match names. `schemas` are those to be compared.
    pub fn for_sides(mut self, sides: &[&Side], schemas: [Option<&Schema>; 2]) -> Self {
        self.origins.iter_mut().zip(sides).for_each(|(origin, side)| *origin = side.origin());
        if let [source, target] = sides
            && source
                .table
                .as_ref()
                .zip(target.table.as_ref())
                .is_some_and(|(old, new)| old.is_version_of(new))
        {
            self.origins = [Origin::Version; 2];
        }
        match schemas {
            [Some(old), Some(new)] if sides.iter().any(|side| side.ignores_case()) => {
                self.ignoring_case(old, new)
            }
            _ => self,
        }
    }

    /// The diff, with columns paired as the policy says.
    pub fn diff<'a>(&self, source: &'a Schema, target: &'a Schema) -> Diff<'a> {
        self.diff_from(self.origins, source, target)
    }

    fn diff_from<'a>(&self, origins: [Origin; 2], source: &'a Schema, target: &'a Schema) -> Diff<'a> {
        diff(
            source,
            target,
            Guidance { renames: &self.renames, ignored: &|path| self.ignores(path), origins },
        )
    }

    pub fn grade(&self, draft: Draft) -> Finding {
        let acceptance = draft.acceptance();
        // An expectation names its column, which says more than a pattern that covers it.
        let is_ignored = draft.rule != Rule::ExpectationFailed && self.ignores(&draft.path);
        let waiver = draft.waiver.or(is_ignored.then_some(Waiver::Ignored));
        let renames = |old: &Path, new: &Path| self.renames.get(old) == Some(new);
        // Within one folder, either name may be the one that the policy keeps.
        let is_declared = matches!(draft.rule, Rule::ColumnRenamed | Rule::ColumnMoved)
            && draft.target_path.as_ref().is_some_and(|new| {
                renames(&draft.path, new) || (draft.side.is_some() && renames(new, &draft.path))
            });
        let waiver =
            waiver.or_else(|| (is_declared || self.accepts(&acceptance)).then_some(Waiver::Accepted));
        let stated = self.grades.iter().find(|(rule, _)| *rule == draft.rule).map(|(_, grade)| *grade);
        let grade = match (waiver, stated, self.profile) {
            (Some(_), ..) => Verdict::TolerableDrift,
            (_, Some(grade), _) => grade,
            (.., Profile::Strict) => Verdict::IrreconcilableDrift,
            (.., Profile::Lenient) => draft.lenient_grade.unwrap_or(draft.grade),
            (.., Profile::Default) => draft.grade,
        };
        draft.graded(grade, waiver, acceptance)
    }

    /// Marks each finding with whom it breaks. The consumers' columns must be in one of `schemas`.
    pub fn impact(&self, schemas: &[&Schema], findings: &mut [Finding]) -> Result<Vec<consumers::Impact>> {
        consumers::assess(&self.consumers, schemas, self.ignores_case, findings)
    }

    fn ignores(&self, path: &Path) -> bool {
        self.ignored.cover(path, self.ignores_case)
    }

    /// An entry that leaves out a type accepts any, and one whose column is `*` accepts any column.
    fn accepts(&self, change: &Acceptance) -> bool {
        let in_column = |column: &Option<String>| {
            let entry = |from: &Option<String>, to: &Option<String>| {
                self.accepted.contains(&Acceptance {
                    rule: change.rule,
                    column: column.clone(),
                    from: from.clone(),
                    to: to.clone(),
                })
            };
            [&change.from, &None].iter().any(|from| entry(from, &change.to) || entry(from, &None))
        };
        !self.accepted.is_empty()
            && (in_column(&change.column) || in_column(&Some(Acceptance::ANY_COLUMN.into())))
    }
}

impl Verdict {
    pub const GRADES: [Self; 3] = [Self::TolerableDrift, Self::CoercibleMismatch, Self::IrreconcilableDrift];

    pub fn of(findings: &[Finding]) -> Self {
        findings.iter().map(|finding| finding.grade).max().unwrap_or(Self::ExactMatch)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::ExactMatch => "exact_match",
            Self::TolerableDrift => "tolerable_drift",
            Self::CoercibleMismatch => "coercible_mismatch",
            Self::IrreconcilableDrift => "irreconcilable_drift",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::ExactMatch => "Exact match",
            Self::TolerableDrift => "Tolerable drift",
            Self::CoercibleMismatch => "Coercible mismatch",
            Self::IrreconcilableDrift => "Irreconcilable drift",
        }
    }

    /// The first word of the title.
    pub fn adjective(self) -> &'static str {
        match self {
            Self::ExactMatch => "exact",
            Self::TolerableDrift => "tolerable",
            Self::CoercibleMismatch => "coercible",
            Self::IrreconcilableDrift => "irreconcilable",
        }
    }
}

impl Profile {
    pub const ALL: [Self; 3] = [Self::Default, Self::Strict, Self::Lenient];

    pub fn title(self) -> &'static str {
        match self {
            Self::Default => "Default",
            Self::Strict => "Strict",
            Self::Lenient => "Lenient",
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Strict => "strict",
            Self::Lenient => "lenient",
        }
    }
}
