//! What a query would read of one side. It is an estimate from metadata, not a bill.

use serde::Serialize;

use crate::build::require_full;
use crate::error::Result;
use crate::query::{self, Outcome, Query};
use crate::side::Side;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct ScanAmount {
    pub files: u64,
    pub row_groups: u64,
    pub rows: u64,
    /// Compressed, of the columns that are chosen or filtered.
    pub bytes: u64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Scan {
    /// What is left after pruning.
    #[serde(flatten)]
    pub kept: ScanAmount,
    /// What there is before it.
    pub total: ScanAmount,
    pub conditions: Vec<ScanCondition>,
    /// Only when one file's row groups were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub row_group_details: Option<Vec<ScannedRowGroup>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct ScanCondition {
    pub text: String,
    /// The row groups that it rules out by itself.
    pub pruned: u64,
    /// Why that is none, if it is.
    pub reason: Option<&'static str>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct ScannedRowGroup {
    pub rows: u64,
    pub bytes: u64,
    pub scanned: bool,
    /// One for each condition. It has the column's bounds only on request.
    pub evidence: Vec<String>,
}

impl Scan {
    pub fn of(side: &Side, query: &Query, with_bounds: bool) -> Result<Option<Self>> {
        require_full();
        let Some(scan) = side.scan(query)? else { return Ok(None) };
        let condition = |(condition, tally): (parqcheck_scan::Condition, &parqcheck_scan::ConditionTally)| {
            let commonest = tally.iter().max_by_key(|(_, count)| **count);
            let pruned = tally.get(&Outcome::Pruned).copied().unwrap_or(0);
            ScanCondition {
                text: condition.text,
                pruned,
                reason: commonest.filter(|_| pruned == 0).map(|(outcome, _)| reason(*outcome)),
            }
        };
        let evidence = |(outcome, bounds): &(Outcome, Option<[String; 2]>)| match bounds
            .as_ref()
            .filter(|_| with_bounds)
        {
            Some([min, max]) => format!("{} ({min} to {max})", reason(*outcome)),
            None => reason(*outcome).to_owned(),
        };
        let details: Vec<ScannedRowGroup> = scan
            .row_groups
            .iter()
            .map(|group| ScannedRowGroup {
                rows: group.rows,
                bytes: group.bytes,
                scanned: group.is_kept,
                evidence: group.evidence.iter().map(evidence).collect(),
            })
            .collect();
        Ok(Some(Self {
            kept: scan.kept.into(),
            total: scan.total.into(),
            conditions: query
                .plan()?
                .filter
                .conditions
                .into_iter()
                .zip(&scan.conditions)
                .map(condition)
                .collect(),
            row_group_details: (!details.is_empty()).then_some(details),
        }))
    }
}

fn reason(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pruned => "no row can match",
        Outcome::Overlaps => "the values' range allows a match",
        Outcome::NoStatistics => "the column has no usable statistics",
        Outcome::NotComparable => "the literal is not of the column's type",
        Outcome::MayHoldNan => "a float column may hold NaN, which its bounds leave out",
    }
}

impl From<query::Amount> for ScanAmount {
    fn from(query::Amount { files, row_groups, rows, bytes }: query::Amount) -> Self {
        Self { files, row_groups, rows, bytes }
    }
}
