//! Which partitions and columns of two datasets belong together, and when two counts agree.

use std::collections::HashMap;
use std::str::FromStr;

use serde::Serialize;

use crate::build::require_full;
use crate::dataset::merge::total;
use crate::dataset::partition::canonical;
use crate::dataset::{Dataset, PartitionData};
use crate::diff::Row;
use crate::evidence::ColumnEvidence;
use crate::schema::Type;

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub enum Agreement {
    #[default]
    Equal,
    Unavailable,
    Differs,
}

/// How far two counts may be apart and still be equal: `10`, or `0.5%` of the source's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    Count(u64),
    Percent(f64),
}

/// The slices that hold one partition, on each side.
pub struct Pair<'a> {
    pub name: &'a str,
    pub sides: [Vec<&'a PartitionData>; 2],
}

/// One column in one [`Pair`].
pub struct ColumnParity<'a> {
    /// The column's node in the source and in the target.
    pub nodes: [usize; 2],
    pub evidence: [ColumnEvidence<'a>; 2],
    pub nulls: Agreement,
    pub bounds: Agreement,
}

pub struct Comparison<'a> {
    pub(super) datasets: [&'a Dataset; 2],
    tolerance: Tolerance,
    pub(super) columns: Vec<SharedColumn>,
    pub by_partition: bool,
}

/// A column that both sides have.
pub(super) struct SharedColumn {
    /// Its node in the source and in the target.
    pub nodes: [usize; 2],
    /// Its further nodes in a source that was renamed partway.
    pub other_names: Vec<usize>,
    pub has_bounds: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(datasets: [&'a Dataset; 2], rows: &[Row], tolerance: Tolerance) -> Self {
        let [source, target] = datasets.map(|dataset| {
            let mut keys: Vec<String> = dataset.keys.iter().map(|key| key.name.to_lowercase()).collect();
            keys.sort_unstable();
            keys
        });
        // Where a table's layout has changed, one row may lie under either of two.
        let has_one_layout = |dataset: &&Dataset| {
            !dataset.is_table()
                || dataset.slices.iter().all(|slice| slice.partition.values.len() == dataset.keys.len())
        };
        let by_partition = !source.is_empty() && source == target && datasets.iter().all(has_one_layout);
        let source_nodes = datasets[0].schema.nodes().len();
        let columns = rows.iter().filter_map(|row| {
            let ((old_node, old), (new_node, new)) = (row.source?, row.target?);
            // Matching the partitions has compared the keys already.
            let is_key = by_partition && row.depth == 0 && source.contains(&old.name.to_lowercase());
            let has_bounds =
                [&old.ty, &new.ty].iter().any(|ty| ty.is_ordered() || matches!(ty, Type::Open(_)));
            (!is_key && old_node < source_nodes && !old.ty.is_nested() && !new.ty.is_nested())
                .then_some(([old_node, new_node], has_bounds))
        });
        let mut shared: Vec<SharedColumn> = Vec::new();
        for (nodes, has_bounds) in columns {
            match shared.last_mut().filter(|last| last.nodes[1] == nodes[1]) {
                Some(last) => last.other_names.push(nodes[0]),
                None => shared.push(SharedColumn { nodes, other_names: Vec::new(), has_bounds }),
            }
        }
        Self { datasets, tolerance, columns: shared, by_partition }
    }

    /// Each partition with rows on either side; or the whole tables as one, where their keys differ.
    pub fn pairs(&self) -> Vec<Pair<'a>> {
        if !self.by_partition {
            return vec![Pair {
                name: "",
                sides: self.datasets.map(|dataset| dataset.slices.iter().collect()),
            }];
        }
        require_full();
        let keys = self.datasets[0].keys.iter().map(|key| key.name.to_lowercase());
        let text_keys: Vec<String> =
            keys.filter(|key| self.datasets.iter().any(|dataset| dataset.is_text_key(key))).collect();
        let mut pairs: Vec<Pair> = Vec::new();
        let mut position: HashMap<String, usize> = HashMap::new();
        for (side, dataset) in self.datasets.iter().enumerate() {
            for slice in dataset.slices.iter().filter(|slice| live_rows(slice) > 0 || slice.unread > 0) {
                let at = *position.entry(identity(slice, &text_keys)).or_insert_with(|| {
                    pairs.push(Pair { name: &slice.partition.name, sides: Default::default() });
                    pairs.len() - 1
                });
                pairs[at].sides[side].push(slice);
            }
        }
        pairs
    }

    pub fn counts(&self, source: Option<u64>, target: Option<u64>) -> Agreement {
        let (Some(source), Some(target)) = (source, target) else { return Agreement::Unavailable };
        let gap = source.abs_diff(target);
        #[expect(clippy::cast_precision_loss, reason = "a percentage is approximate anyway")]
        let within = match self.tolerance {
            Tolerance::Count(most) => gap <= most,
            Tolerance::Percent(percent) => gap as f64 * 100.0 <= percent * source as f64,
        };
        if within { Agreement::Equal } else { Agreement::Differs }
    }
}

impl Pair<'_> {
    pub fn has_unread_file(&self) -> bool {
        self.sides.iter().flatten().any(|slice| slice.unread > 0)
    }

    /// Whether a table has deleted rows here that its metadata does not count.
    pub fn has_uncounted_deletes(&self) -> bool {
        self.sides.iter().flatten().any(|slice| slice.deleted.is_none())
    }

    pub fn rows(&self) -> [u64; 2] {
        [0, 1].map(|side| total(self.sides[side].iter().copied().map(live_rows)))
    }
}

/// At most this many.
fn live_rows(slice: &PartitionData) -> u64 {
    slice.rows.saturating_sub(slice.deleted.unwrap_or(0))
}

/// The same for `month=01/day=2` and `day=2/month=1`.
fn identity(slice: &PartitionData, text_keys: &[String]) -> String {
    require_full();
    let pair = |(key, value): &(Box<str>, Option<Box<str>>)| match value {
        Some(value) if text_keys.contains(&key.to_lowercase()) => format!("{}={value}", key.to_lowercase()),
        Some(value) => format!("{}={}", key.to_lowercase(), canonical(value)),
        None => key.to_lowercase(),
    };
    let mut pairs: Vec<String> = slice.partition.values.iter().map(pair).collect();
    pairs.sort_unstable();
    pairs.join("\0")
}

impl Default for Tolerance {
    fn default() -> Self {
        Self::Count(0)
    }
}

impl FromStr for Tolerance {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let is_grouped = |text: &str| text.split([',', '_']).skip(1).all(|group| group.len() == 3);
        match text.trim().strip_suffix('%') {
            Some(percent) => percent
                .trim()
                .parse()
                .ok()
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(Self::Percent),
            None => text
                .trim()
                .replace([',', '_'], "")
                .parse()
                .ok()
                .filter(|_| is_grouped(text.trim()))
                .map(Self::Count),
        }
        .ok_or(())
    }
}

impl Agreement {
    pub fn word(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::Unavailable => "unavailable",
            Self::Differs => "differs",
        }
    }
}
