//! Partitions in their natural order, and control charts over them. The charts hint at drift in meaning; they
//! never touch the verdict.

#![expect(clippy::cast_precision_loss, reason = "a chart needs no more than 53 bits")]

use std::borrow::Cow;

use serde::Serialize;

use crate::build::require_full;
use crate::dataset::{Axis, Dataset, Gathered, Grain, PartitionData};
use crate::timeline::{Entry, Kind, Series, row_series};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema), ts(rename = "Partition"))]
pub struct PartitionSummary<'a> {
    /// `year=2025/month=01`; for files without keys, their directory or their own name.
    pub name: Cow<'a, str>,
    pub files: usize,
    /// Zero for an empty partition.
    pub rows: u64,
    /// Positions in `groups`, commonest first.
    pub groups: Vec<usize>,
    /// Files that could not be read. They are not among `files`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unreadable: Option<usize>,
    /// A position in the axis's `periods`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub period: Option<usize>,
}

/// The partitions in time.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct TimeAxis<'a> {
    /// Those that spell the date.
    pub keys: &'a [String],
    pub grain: Grain,
    /// Oldest first. Each sums up the partitions of one date, and is named by it.
    pub periods: Vec<PartitionSummary<'a>>,
    pub rows: Series,
    /// One for each period in which the timeline has a change of schema.
    pub boundaries: Vec<Boundary>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Boundary {
    /// A position in `periods`.
    pub period: usize,
    /// Positions in `groups`.
    pub before: usize,
    pub after: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Chart {
    /// One for each partition; `null` where unavailable.
    pub values: Vec<Option<f64>>,
    pub mean: f64,
    /// The standard deviation.
    pub sigma: f64,
    /// The positions of the values more than three sigma from the mean.
    pub outliers: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema), ts(rename = "Hints"), schemars(rename = "Hints"))]
pub struct Charts {
    pub rows: Chart,
    pub columns: Chart,
}

/// Up to `most`, from position `from`.
pub fn partitions(dataset: &Dataset, from: usize, most: usize) -> Vec<PartitionSummary<'_>> {
    let summary = |index: usize| PartitionSummary {
        period: dataset.axis.as_ref().and_then(|axis| axis.period_of(index)),
        ..sum_up(dataset, Cow::Borrowed(&dataset.slices[index].partition.name), &[index])
    };
    (from..dataset.slices.len()).take(most).map(summary).collect()
}

pub fn time_axis<'a>(dataset: &'a Dataset, axis: &'a Axis, timeline: &[Entry]) -> TimeAxis<'a> {
    require_full();
    let periods: Vec<_> = axis
        .periods
        .iter()
        .map(|period| sum_up(dataset, axis.grain.label(period.start).into(), &period.slices))
        .collect();
    let mut changed: Vec<usize> =
        timeline.iter().filter(|entry| entry.kind == Kind::Schema).filter_map(|entry| entry.period).collect();
    changed.dedup();
    let boundary = |period: usize| {
        let (old, new) =
            (&periods[..period].iter().rfind(|earlier| earlier.rows > 0)?.groups, &periods[period].groups);
        let only_in = |own: &[usize], other: &[usize]| {
            own.iter().find(|group| !other.contains(group)).or(own.first()).copied()
        };
        Some(Boundary { period, before: only_in(old, new)?, after: only_in(new, old)? })
    };
    let boundaries = changed.into_iter().filter_map(boundary).collect();
    TimeAxis { keys: &axis.keys, grain: axis.grain, periods, rows: row_series(dataset, axis), boundaries }
}

fn sum_up<'a>(dataset: &Dataset, name: Cow<'a, str>, slices: &[usize]) -> PartitionSummary<'a> {
    let slices = || slices.iter().map(|slice| &dataset.slices[*slice]);
    let mut groups: Vec<usize> = slices().flat_map(|slice| dataset.groups_in(slice)).collect();
    groups.sort_unstable();
    groups.dedup();
    PartitionSummary {
        name,
        files: slices().map(|slice| slice.files).sum(),
        rows: slices().map(|slice| slice.rows).fold(0, u64::saturating_add),
        groups,
        unreadable: Some(slices().map(|slice| slice.unread).sum()).filter(|files| *files > 0),
        period: None,
    }
}

pub fn hints(dataset: &Dataset) -> Charts {
    require_full();
    let leaves = |stored: &crate::stored::StoredSchema| {
        stored.schema.nodes().iter().filter(|field| !field.ty.is_nested()).count()
    };
    let widths: Vec<usize> = dataset.stored.iter().map(leaves).collect();
    let widest = |slice: &PartitionData| {
        slice.cells.iter().map(|cell| widths[cell.schema]).max().map(|width| width as f64)
    };
    Charts {
        rows: Chart::new(dataset.slices.iter().map(|slice| Some(slice.rows as f64)).collect()),
        columns: Chart::new(dataset.slices.iter().map(widest).collect()),
    }
}

/// The share of a column's values that are null, by partition. `node` is its position in the schema.
pub fn null_rates(dataset: &Dataset, node: usize) -> Chart {
    let (mut gathered, is_known) = (Gathered::new(dataset), node < dataset.schema.nodes().len());
    let rate = |slice| {
        gathered.gather(&mut std::iter::once(slice));
        let evidence = is_known.then(|| gathered.of(node))?;
        evidence.nulls.filter(|_| evidence.values > 0).map(|nulls| nulls as f64 / evidence.values as f64)
    };
    Chart::new(dataset.slices.iter().map(rate).collect())
}

impl Chart {
    fn new(values: Vec<Option<f64>>) -> Self {
        let known = || values.iter().flatten();
        let count = known().count().max(1) as f64;
        let mean = known().sum::<f64>() / count;
        let sigma = (known().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
        let is_outlier =
            |index: &usize| values[*index].is_some_and(|value| (value - mean).abs() > 3.0 * sigma);
        Self { outliers: (0..values.len()).filter(is_outlier).collect(), values, mean, sigma }
    }
}

#[cfg(test)]
mod tests {
    use super::Chart;

    #[test]
    fn only_points_beyond_three_sigma_are_marked() {
        let mut values = vec![Some(0.1); 30];
        assert!(Chart::new(values.clone()).outliers.is_empty());
        (values[3], values[7], values[9]) = (None, Some(0.9), Some(0.2));
        assert_eq!(Chart::new(values).outliers, [7]);
    }
}
