//! How many values of each nested column stop at each definition level, which tells a null list from an empty one
//! and from a null element.

/// Sorted by column and level. Only nested columns are here, and most levels only if some value has them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Levels(Vec<Count>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Count {
    column: usize,
    level: usize,
    values: u64,
}

/// One column's counts.
#[derive(Clone, Copy)]
pub struct Histogram<'a>(&'a [Count]);

impl Levels {
    /// The deepest level must be recorded even with no value, to show how deep the column is.
    pub fn record(&mut self, column: usize, level: usize, values: u64) {
        match self.0.binary_search_by_key(&(column, level), |count| (count.column, count.level)) {
            Ok(at) => self.0[at].values = self.0[at].values.saturating_add(values),
            Err(at) => self.0.insert(at, Count { column, level, values }),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.add_renumbered(other, Some);
    }

    /// Leaves out the columns that get no new number.
    pub fn add_renumbered(&mut self, other: &Self, renumber: impl Fn(usize) -> Option<usize>) {
        for count in &other.0 {
            if let Some(column) = renumber(count.column) {
                self.record(column, count.level, count.values);
            }
        }
    }

    /// `None` unless the column was counted, and is as deep as its schema says.
    pub fn of(&self, column: usize, deepest: usize) -> Option<Histogram<'_>> {
        let rest = &self.0[self.0.partition_point(|count| count.column < column)..];
        let counts = &rest[..rest.partition_point(|count| count.column == column)];
        (counts.last()?.level == deepest).then_some(Histogram(counts))
    }
}

impl Histogram<'_> {
    pub fn at(self, level: usize) -> u64 {
        self.0.iter().find(|count| count.level == level).map_or(0, |count| count.values)
    }

    pub fn total(self) -> u64 {
        self.0.iter().map(|count| count.values).fold(0, u64::saturating_add)
    }
}
