//! Whether the target lets the policy's queries skip what the source did.

#![expect(clippy::cast_precision_loss, reason = "a ratio needs no more than 53 bits")]

use parqcheck_scan::ConditionTally;

use super::{Draft, Rule};
use crate::build::require_full;
use crate::error::{Code, Error, Result};
use crate::query::{Outcome, Query, Scan};
use crate::schema::Path;
use crate::side::Side;
use crate::words::{byte_size, percent};

#[derive(Clone, Debug)]
pub struct Budget {
    pub name: String,
    pub query: Query,
    pub max_ratio: f64,
}

impl Budget {
    pub fn check(&self, source: &Side, target: &Side) -> Result<Option<Draft>> {
        require_full();
        let message = match source.scan(&self.query)? {
            Some(before) => {
                self.refuse_unfit_literal(before, source)?;
                self.against_bytes(before, target)?
            }
            None => self.between_layouts(source, target)?,
        };
        Ok(message.map(|message| Draft {
            subject: Some(self.name.clone()),
            ..Draft::new(Rule::ScanRegressed, Path::default(), message)
        }))
    }

    /// Such a condition prunes neither side, so the gate could never fail.
    fn refuse_unfit_literal(&self, scan: &Scan, source: &Side) -> Result<()> {
        let is_unfit = |tally: &ConditionTally| {
            tally.contains_key(&Outcome::NotComparable)
                && ![Outcome::Pruned, Outcome::Overlaps].iter().any(|outcome| tally.contains_key(outcome))
        };
        let conditions = self.query.plan()?.filter.conditions;
        let Some((condition, _)) = conditions.iter().zip(&scan.conditions).find(|(_, tally)| is_unfit(tally))
        else {
            return Ok(());
        };
        let message = format!(
            "The query \"{}\" has {}, whose literal is not of the column's type. Correct it.",
            self.name, condition.text
        );
        Err(Error::new(Code::InvalidPolicy, message).in_file(&source.name))
    }

    fn against_bytes(&self, before: &Scan, target: &Side) -> Result<Option<String>> {
        let is_over = |bytes: u64| bytes as f64 > self.max_ratio * before.kept.bytes as f64;
        Ok(match target.scan(&self.query)? {
            Some(after) => is_over(after.kept.bytes).then(|| self.regression(before, after)),
            None => (is_over(before.total.bytes) && self.can_prune(target)? == Some(false)).then(|| {
                let share = percent(before.kept.bytes as f64 / before.total.bytes as f64);
                self.lost(&format!("scans {share} of the source"))
            }),
        })
    }

    fn between_layouts(&self, source: &Side, target: &Side) -> Result<Option<String>> {
        source.has_columns_of(&self.query)?;
        let is_lost = self.can_prune(source)? == Some(true) && self.can_prune(target)? == Some(false);
        Ok(is_lost.then(|| self.lost("skips data in the source")))
    }

    fn lost(&self, before: &str) -> String {
        format!(
            "The query \"{}\" {before}, and the target is neither partitioned nor clustered by what it filters.",
            self.name
        )
    }

    fn regression(&self, before: &Scan, after: &Scan) -> String {
        let (old, new) = (byte_size(before.kept.bytes), byte_size(after.kept.bytes));
        format!(
            "The query \"{}\" scans {new} of the target and {old} of the source, and may scan {} times as much.",
            self.name, self.max_ratio
        )
    }

    /// A warehouse's table has no bytes to count, but says what it can prune by.
    fn can_prune(&self, side: &Side) -> Result<Option<bool>> {
        let (Some(columns), filter) = (side.pruning_columns(), self.query.plan()?.filter) else {
            return Ok(None);
        };
        let prunes = |at: usize| {
            columns.iter().any(|column| column.eq_ignore_ascii_case(&filter.conditions[at].column.join(".")))
        };
        Ok(Some(!filter.may_match(&|at| !prunes(at))))
    }
}
