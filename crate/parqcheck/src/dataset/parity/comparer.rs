//! Compares the columns of one pair of partitions after another.

use std::cmp::Ordering;

use super::comparison::{Agreement, ColumnParity, Comparison, Pair, SharedColumn};
use crate::dataset::Gathered;
use crate::evidence::{Bounds, End};

/// How the columns of one [`Pair`] agree.
#[derive(Clone, Copy)]
pub struct Overall {
    /// Each is the worst of any column.
    pub nulls: Agreement,
    pub bounds: Agreement,
    pub unequal: usize,
}

/// Each [`Pair`] costs what its files hold, since the columns that they lack all fare alike.
pub struct Comparer<'c, 'a> {
    comparison: &'c Comparison<'a>,
    gathered: [Gathered<'a>; 2],
    source_rows: u64,
    /// By side and node: the columns that are all null on that side without it.
    resting_on: [Vec<Vec<usize>>; 2],
    /// Those that no file need hold, such as a key.
    resting_on_none: Vec<usize>,
}

impl Overall {
    /// With no column in common, there is nothing to call equal.
    pub const UNAVAILABLE: Self =
        Self { nulls: Agreement::Unavailable, bounds: Agreement::Unavailable, unequal: 0 };
}

impl<'a> Comparison<'a> {
    pub fn columns(&self, pair: &Pair<'a>) -> Vec<ColumnParity<'a>> {
        let mut comparer = Comparer::new(self);
        comparer.turn_to(pair);
        comparer.columns().collect()
    }
}

impl<'c, 'a> Comparer<'c, 'a> {
    pub fn new(comparison: &'c Comparison<'a>) -> Self {
        let gathered = comparison.datasets.map(Gathered::new);
        let mut resting_on =
            comparison.datasets.map(|dataset| vec![Vec::new(); dataset.schema.nodes().len()]);
        let mut resting_on_none = Vec::new();
        for (index, column) in comparison.columns.iter().enumerate() {
            let others = column.other_names.iter().map(|node| (0, *node));
            for (side, node) in column.nodes.into_iter().enumerate().chain(others) {
                match gathered[side].null_without(node) {
                    Some(node) => resting_on[side][node].push(index),
                    None => resting_on_none.push(index),
                }
            }
        }
        Self { comparison, gathered, source_rows: 0, resting_on, resting_on_none }
    }

    pub fn turn_to(&mut self, pair: &Pair<'a>) {
        self.source_rows = pair.rows()[0];
        for (gathered, slices) in self.gathered.iter_mut().zip(&pair.sides) {
            gathered.gather(&mut slices.iter().copied());
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = ColumnParity<'a>> {
        (0..self.comparison.columns.len()).map(|index| self.column(index))
    }

    pub fn overall(&self) -> Overall {
        let (count, held) = (self.comparison.columns.len(), self.held_columns());
        let lacking = (0..count).find(|index| held.get(*index) != Some(index));
        let each =
            held.iter().map(|index| (*index, 1)).chain(lacking.map(|index| (index, count - held.len())));
        let each = each.map(|(index, alike)| {
            let ColumnParity { nulls, bounds, .. } = self.column(index);
            Overall { nulls, bounds, unequal: if nulls.max(bounds) == Agreement::Equal { 0 } else { alike } }
        });
        let worst = each.reduce(|all, one| Overall {
            nulls: all.nulls.max(one.nulls),
            bounds: all.bounds.max(one.bounds),
            unequal: all.unequal + one.unequal,
        });
        worst.unwrap_or(Overall::UNAVAILABLE)
    }

    /// In order. Every other column is null in all rows of both sides.
    fn held_columns(&self) -> Vec<usize> {
        let mut columns = self.resting_on_none.clone();
        for (gathered, resting_on) in self.gathered.iter().zip(&self.resting_on) {
            let Some(nodes) = gathered.held() else { return (0..self.comparison.columns.len()).collect() };
            columns.extend(nodes.iter().flat_map(|node| &resting_on[*node]));
        }
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    fn column(&self, index: usize) -> ColumnParity<'a> {
        let SharedColumn { nodes, other_names, has_bounds } = &self.comparison.columns[index];
        let [mut source, target] = [0, 1].map(|side| self.gathered[side].of(nodes[side]));
        // Under each further name, the rows that have another were counted as null.
        for other in other_names {
            source.add(&self.gathered[0].of(*other));
            source.nulls = source.nulls.and_then(|nulls| nulls.checked_sub(self.source_rows));
        }
        ColumnParity {
            nodes: *nodes,
            nulls: self.comparison.counts(source.nulls, target.nulls),
            bounds: if *has_bounds { compare_bounds(source.bounds, target.bounds) } else { Agreement::Equal },
            evidence: [source, target],
        }
    }
}

fn compare_bounds(source: Bounds<End>, target: Bounds<End>) -> Agreement {
    // An inexact bound lies outside the values, so an exact one beyond it still proves a difference.
    let compare = |source: End, target: End, outward: Ordering| match source.value.compare(&target.value) {
        Some(Ordering::Equal) if source.exact && target.exact => Agreement::Equal,
        Some(order) if (order == outward && source.exact) || (order == outward.reverse() && target.exact) => {
            Agreement::Differs
        }
        _ => Agreement::Unavailable,
    };
    match (source, target) {
        (Bounds::Unavailable, _) | (_, Bounds::Unavailable) => Agreement::Unavailable,
        (Bounds::Empty, Bounds::Empty) => Agreement::Equal,
        (Bounds::Known(min, max), Bounds::Known(other_min, other_max)) => {
            compare(min, other_min, Ordering::Less).max(compare(max, other_max, Ordering::Greater))
        }
        _ => Agreement::Differs,
    }
}
