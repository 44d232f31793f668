#![expect(clippy::inline_always, reason = "called for each column chunk, in a crate optimized for size")]

use std::cmp::Ordering;

use super::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound<'a> {
    pub bytes: &'a [u8],
    /// An inexact bound was cut short: it brackets the values without being one.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds<T> {
    /// There is no value to bound: no rows, or only nulls.
    Empty,
    /// The minimum and the maximum.
    Known(T, T),
    Unavailable,
}

/// One stored column's statistics, over any number of chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally<'a> {
    /// Nulls included.
    pub values: u64,
    /// In the chunks that count them.
    pub nulls: u64,
    pub all_counted: bool,
    pub bounds: Bounds<Bound<'a>>,
}

impl Tally<'_> {
    pub const EMPTY: Self = Self { values: 0, nulls: 0, all_counted: true, bounds: Bounds::Empty };
    pub const UNKNOWN: Self = Self { values: 0, nulls: 0, all_counted: false, bounds: Bounds::Unavailable };

    /// The result does not depend on the order in which tallies are added.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, order: Order) {
        self.values = self.values.saturating_add(other.values);
        self.nulls = self.nulls.saturating_add(other.nulls);
        self.all_counted &= other.all_counted;
        match (&mut self.bounds, other.bounds) {
            (Bounds::Known(min, max), Bounds::Known(other_min, other_max)) => {
                min.extend(other_min, order, Ordering::Less);
                max.extend(other_max, order, Ordering::Greater);
            }
            (_, Bounds::Empty) | (Bounds::Unavailable, _) => {}
            (bounds, other) => *bounds = other,
        }
    }

    pub fn without_bounds(&self) -> Tally<'static> {
        Tally {
            values: self.values,
            nulls: self.nulls,
            all_counted: self.all_counted,
            bounds: Bounds::Unavailable,
        }
    }
}

impl Bound<'_> {
    /// Its length and exactness, in one number.
    #[inline]
    pub(super) fn form(&self) -> u64 {
        (self.bytes.len() as u64) << 1 | u64::from(self.exact)
    }

    #[inline(always)]
    fn extend(&mut self, other: Self, order: Order, outward: Ordering) {
        match order.compare(other.bytes, self.bytes) {
            Ordering::Equal => self.exact |= other.exact,
            beyond if beyond == outward => *self = other,
            _ => {}
        }
    }
}
