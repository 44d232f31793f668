//! Whether any row can meet a condition.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use parqcheck_model::build::require_full;
use parqcheck_model::evidence::{Bounds, ColumnEvidence, End as Bound, Value};
use parqcheck_model::schema::{Type, Unit, Zone};

use crate::filter::{Condition, End, Test};
use crate::literal::{Literal, moment, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// No row can.
    Pruned,
    /// The bounds allow it.
    Overlaps,
    NoStatistics,
    /// The literal is of another type than the column.
    NotComparable,
    /// Bounds leave out NaN, which SQL engines hold greater than any number.
    MayHoldNan,
}

impl Outcome {
    fn of(is_pruned: bool) -> Self {
        if is_pruned { Self::Pruned } else { Self::Overlaps }
    }
}

pub fn by_evidence(condition: &Condition, evidence: &ColumnEvidence, ty: &Type) -> Outcome {
    match (&condition.test, evidence.bounds) {
        (Test::IsNull, _) => evidence.nulls.map_or(Outcome::NoStatistics, |nulls| Outcome::of(nulls == 0)),
        (_, Bounds::Empty) => Outcome::Pruned,
        (Test::IsNotNull, _) => evidence.nulls.map_or(Outcome::NoStatistics, |_| Outcome::Overlaps),
        (_, Bounds::Unavailable) => Outcome::NoStatistics,
        (test, Bounds::Known(min, max)) => match by_bounds(test, [min, max], ty) {
            Outcome::Pruned
                if matches!(ty, Type::Float(_))
                    && matches!(test, Test::NotEqual(_) | Test::Within(_, None)) =>
            {
                Outcome::MayHoldNan
            }
            outcome => outcome,
        },
    }
}

/// For a partition whose value is `text`, or null. Its type is what the literal and the value can both be read as.
pub fn by_value(condition: &Condition, text: Option<&str>) -> Outcome {
    require_full();
    let Some(text) = text else { return Outcome::of(!matches!(condition.test, Test::IsNull)) };
    let readings = [
        number(text).map(|value| (value, Type::Int(64))),
        moment(text).map(|nanos| (Value::Moment(nanos), Type::Timestamp(Unit::Nano, Zone::Utc))),
        text.to_ascii_lowercase().parse().ok().map(|flag| (Value::Bool(flag), Type::Bool)),
        Some((Value::Bytes(text.as_bytes()), Type::String)),
    ];
    let mut outcomes = readings.into_iter().flatten().map(|(value, ty)| by_range(condition, [value; 2], &ty));
    outcomes.find(|outcome| *outcome != Outcome::NotComparable).unwrap_or(Outcome::NotComparable)
}

/// For rows that all have a value from the first to the second, as those of a day's partition do.
pub fn by_range(condition: &Condition, ends: [Value; 2], ty: &Type) -> Outcome {
    by_bounds(&condition.test, ends.map(|value| Bound { value, exact: true }), ty)
}

fn by_bounds(test: &Test, [min, max]: [Bound; 2], ty: &Type) -> Outcome {
    // Whether every reading of the literal stands so to the bound; `None` if they cannot be compared.
    let stands = |literal: &Literal, bound: &Bound, orders: &[Ordering]| {
        let readings = literal.readings(ty);
        readings.first()?;
        readings
            .iter()
            .try_fold(true, |all, reading| Some(orders.contains(&reading.compare(&bound.value)?) && all))
    };
    let beyond = |end: &Option<End>, bound: &Bound, outward: Ordering| {
        end.as_ref().map_or(Some(false), |end| {
            stands(&end.literal, bound, &[outward, if end.is_included { outward } else { Equal }])
        })
    };
    let is_pruned = match test {
        Test::IsNull => Some(true),
        Test::IsNotNull => Some(false),
        Test::In(literals) => literals.iter().try_fold(true, |all, literal| {
            Some((stands(literal, &min, &[Less])? || stands(literal, &max, &[Greater])?) && all)
        }),
        Test::NotEqual(literal) => stands(literal, &min, &[Equal])
            .zip(stands(literal, &max, &[Equal]))
            .map(|(low, high)| low && high && min.exact && max.exact),
        Test::Within(low, high) => {
            beyond(low, &max, Greater).zip(beyond(high, &min, Less)).map(|(above, below)| above || below)
        }
    };
    is_pruned.map_or(Outcome::NotComparable, Outcome::of)
}
