use serde::Serialize;

use super::columns::Range;
use crate::dataset::Dataset;
use crate::dataset::expected::Fault;
use crate::dataset::parity::{Agreement, ColumnParity, Comparer, Comparison, Overall, Tolerance};
use crate::diff::Diff;
use crate::schema::{Field, Path};
use crate::side::{Role, Side};
use crate::words::{grouped, listed};

/// How many columns a partition lists, and how many partitions list any.
const COLUMNS_SHOWN: usize = 50;
const PARTITIONS_DETAILED: usize = 1000;

/// Whether the two sides' footers tell of the same rows.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Parity {
    /// The worst of `rows`, `nulls` and `bounds`.
    pub status: Agreement,
    /// Each is the worst over all partitions. A partition on one side only makes `rows` differ.
    pub rows: Agreement,
    pub nulls: Agreement,
    pub bounds: Agreement,
    /// False when the sides do not have the same keys, and were compared whole.
    pub by_partition: bool,
    pub partitions: Vec<PartitionParity>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
pub struct PartitionParity {
    /// Empty for the whole table.
    pub name: Box<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Role>,
    pub source_rows: u64,
    pub target_rows: u64,
    pub rows: Agreement,
    pub nulls: Agreement,
    pub bounds: Agreement,
    /// The columns that are not equal, those that differ first: up to 50, in up to 1,000 partitions of each status.
    pub columns: Vec<ColumnDisparity>,
    pub column_count: usize,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct ColumnDisparity {
    pub column: String,
    pub nulls: Agreement,
    pub bounds: Agreement,
    pub source_nulls: Option<u64>,
    pub target_nulls: Option<u64>,
    /// Only on request.
    pub source_bounds: Option<Box<Range>>,
    pub target_bounds: Option<Box<Range>>,
}

impl Parity {
    /// `None` unless Parquet was compared with Parquet.
    pub fn of(sides: [&Side; 2], diff: &Diff, tolerance: Tolerance, with_bounds: bool) -> Option<Self> {
        let parity = Self::new([sides[0].dataset()?, sides[1].dataset()?], diff, tolerance, with_bounds);
        let is_whole = |side: &&Side| {
            side.errors.is_empty()
                && side.discrepancies.iter().all(|it| !matches!(it.fault, Fault::Missing(_)))
        };
        Some(parity.unless_whole(sides.iter().all(is_whole)))
    }

    pub fn new(datasets: [&Dataset; 2], diff: &Diff, tolerance: Tolerance, with_bounds: bool) -> Self {
        let comparison = Comparison::new(datasets, &diff.rows, tolerance);
        let mut namer = Namer { datasets, with_bounds, schemas: None };
        let mut comparer = Comparer::new(&comparison);
        // How many partitions have a column that differs, and how many only unavailable ones.
        let (mut differing, mut unavailable) = (0, 0);
        let mut partitions = Vec::new();
        for pair in comparison.pairs() {
            let [source_rows, target_rows] = pair.rows();
            let only_in = pair
                .sides
                .iter()
                .zip([Role::Target, Role::Source])
                .find_map(|(slices, other)| slices.is_empty().then_some(other));
            let is_unread = only_in.is_none() && pair.has_unread_file();
            let Overall { nulls, bounds, unequal } = if only_in.is_some() || is_unread {
                Overall::UNAVAILABLE
            } else {
                comparer.turn_to(&pair);
                comparer.overall()
            };
            let seen =
                if nulls.max(bounds) == Agreement::Differs { &mut differing } else { &mut unavailable };
            *seen += usize::from(unequal > 0);
            let shown = if *seen <= PARTITIONS_DETAILED { unequal.min(COLUMNS_SHOWN) } else { 0 };
            let with_status =
                |status| comparer.columns().filter(move |column| column.nulls.max(column.bounds) == status);
            let columns =
                with_status(Agreement::Differs).chain(with_status(Agreement::Unavailable)).take(shown);
            partitions.push(PartitionParity {
                name: pair.name.into(),
                only_in,
                source_rows,
                target_rows,
                rows: match only_in {
                    _ if is_unread || pair.has_uncounted_deletes() => Agreement::Unavailable,
                    Some(_) => Agreement::Differs,
                    None => comparison.counts(Some(source_rows), Some(target_rows)),
                },
                nulls,
                bounds,
                columns: columns.map(|column| namer.disparity(&column)).collect(),
                column_count: unequal,
            });
        }
        let worst =
            |of: fn(&PartitionParity) -> Agreement| partitions.iter().map(of).max().unwrap_or_default();
        let (rows, nulls, bounds) =
            (worst(|each| each.rows), worst(|each| each.nulls), worst(|each| each.bounds));
        Self {
            status: rows.max(nulls).max(bounds),
            rows,
            nulls,
            bounds,
            by_partition: comparison.by_partition,
            partitions,
        }
    }

    /// A file that was not read could hold anything.
    fn unless_whole(mut self, is_whole: bool) -> Self {
        for status in [&mut self.status, &mut self.rows, &mut self.nulls, &mut self.bounds] {
            *status = (*status).max(if is_whole { Agreement::Equal } else { Agreement::Unavailable });
        }
        self
    }

    /// What stands beside the verdict, if the sides differ.
    pub fn alert(&self) -> Option<String> {
        let total = |of: fn(&PartitionParity) -> u64| {
            grouped(self.partitions.iter().map(of).fold(0, u64::saturating_add))
        };
        let differing = self
            .partitions
            .iter()
            .filter(|each| each.status() == Agreement::Differs && !each.name.is_empty());
        let names: Vec<&str> = differing.map(|each| &*each.name).collect();
        let place = if names.is_empty() { String::new() } else { format!(" in {}", listed(&names, 3)) };
        let (source, target) = (total(|each| each.source_rows), total(|each| each.target_rows));
        let what = if self.rows == Agreement::Differs { "" } else { ", with other null counts or bounds" };
        (self.status == Agreement::Differs).then(|| {
            format!("Parity differs{place}. Rows: {source} in the source and {target} in the target{what}.")
        })
    }

    pub fn summary(&self) -> String {
        let [rows, nulls, bounds] =
            [self.rows, self.nulls, self.bounds].map(|status| status.word().trim_end_matches('s'));
        format!("Row counts: {rows}. Null counts: {nulls}. Bounds: {bounds}.")
    }
}

impl PartitionParity {
    pub fn status(&self) -> Agreement {
        self.rows.max(self.nulls).max(self.bounds)
    }
}

struct Namer<'a> {
    datasets: [&'a Dataset; 2],
    with_bounds: bool,
    /// The source's paths and both sides' nodes, listed when first needed.
    schemas: Option<(Vec<Path>, [Vec<&'a Field>; 2])>,
}

impl Namer<'_> {
    fn disparity(&mut self, column: &ColumnParity) -> ColumnDisparity {
        let datasets = self.datasets;
        let (paths, nodes) = self
            .schemas
            .get_or_insert_with(|| (datasets[0].schema.paths(), datasets.map(|side| side.schema.nodes())));
        let [source_bounds, target_bounds] = [0, 1].map(|side| {
            Range::of(&column.evidence[side], &nodes[side][column.nodes[side]].ty)
                .filter(|_| self.with_bounds)
        });
        ColumnDisparity {
            column: paths[column.nodes[0]].to_string(),
            nulls: column.nulls,
            bounds: column.bounds,
            source_nulls: column.evidence[0].nulls,
            target_nulls: column.evidence[1].nulls,
            source_bounds,
            target_bounds,
        }
    }
}
