//! Follows a file's row groups. It keeps a few numbers for each condition, however many row groups there are.

use std::collections::BTreeMap;
use std::sync::Arc;

use parqcheck_model::build::require_full;
use parqcheck_model::evidence::{Bounds, ColumnEvidence, Order, Tally};
use parqcheck_model::schema::{Field, Schema, Type, numbered};
use parqcheck_model::stored::StoredSchema;

use crate::filter::{Condition, Plan};
use crate::prune::{Outcome, by_evidence};

/// How many row groups are listed, when they are asked for.
const LISTED: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    pub files: u64,
    pub row_groups: u64,
    pub rows: u64,
    /// Compressed, of the columns that are chosen or filtered.
    pub bytes: u64,
}

/// How many row groups had each outcome.
pub type ConditionTally = BTreeMap<Outcome, u64>;

#[derive(Clone, Debug, Default)]
pub struct Scan {
    /// What is left after pruning.
    pub kept: Amount,
    pub total: Amount,
    pub conditions: Vec<ConditionTally>,
    pub row_groups: Vec<RowGroup>,
}

#[derive(Clone, Debug)]
pub struct RowGroup {
    pub rows: u64,
    pub bytes: u64,
    pub is_kept: bool,
    /// By condition, each with the column's bounds as text if it has any.
    pub evidence: Vec<(Outcome, Option<[String; 2]>)>,
}

/// A file's schema as a table's reader sees it: under the table's names.
pub type View = Arc<dyn Fn(&StoredSchema) -> StoredSchema + Send + Sync>;

pub struct Scanner {
    plan: Arc<Plan>,
    view: Option<View>,
    /// By condition: what the file's partition says, if anything.
    by_partition: Vec<Option<Outcome>>,
    lists_row_groups: bool,
    /// By condition: its column's chunk and type, or what holds for the whole file without one.
    columns: Vec<Result<(usize, Type), Outcome>>,
    /// By chunk; `None` if all are read.
    is_read: Option<Vec<bool>>,
    current: RowGroup,
    scan: Scan,
}

/// The field at these names, which are matched as they are and else in any case.
pub fn find_column<'a>(schema: &'a Schema, names: &[String]) -> Option<&'a Field> {
    find_node(schema, names).map(|(_, field)| field)
}

fn find_node<'a>(schema: &'a Schema, names: &[String]) -> Option<(usize, &'a Field)> {
    let find = |fields: &'a [Field], first: usize, name: &str| {
        numbered(fields, first)
            .find(|(_, field)| field.name == name)
            .or_else(|| numbered(fields, first).find(|(_, field)| field.name.eq_ignore_ascii_case(name)))
    };
    let (first, inner) = names.split_first()?;
    let member = |(node, field): (usize, &'a Field), name: &String| {
        find(field.ty.children(), node + 1, name).filter(|_| matches!(field.ty, Type::Struct(_)))
    };
    find(&schema.fields, 0, first)
        .and_then(|found| inner.iter().try_fold(found, member))
        .or_else(|| find(&schema.fields, 0, &names.join(".")))
}

impl Scanner {
    pub fn new(plan: Arc<Plan>, by_partition: Vec<Option<Outcome>>, lists_row_groups: bool) -> Self {
        let scan =
            Scan { conditions: vec![ConditionTally::default(); by_partition.len()], ..Scan::default() };
        let current = RowGroup::unseen(by_partition.len());
        Self {
            plan,
            view: None,
            by_partition,
            lists_row_groups,
            columns: Vec::new(),
            is_read: None,
            current,
            scan,
        }
    }

    #[must_use]
    pub fn through(self, view: Option<View>) -> Self {
        Self { view, ..self }
    }

    /// Takes the file's schema, before any row group.
    pub fn begin(&mut self, stored: &StoredSchema) {
        require_full();
        let seen = self.view.as_ref().map(|view| view(stored));
        let StoredSchema { schema, chunks, .. } = seen.as_ref().unwrap_or(stored);
        let conditions = &self.plan.filter.conditions;
        let column = |(condition, by_partition): (&Condition, &Option<Outcome>)| {
            let Some((node, field)) = find_node(schema, &condition.column) else {
                // Its paths supply it, or else it reads as null.
                let as_null = || by_evidence(condition, &ColumnEvidence::all_null(1), &Type::Null);
                return Err(by_partition.unwrap_or_else(as_null));
            };
            chunks[node]
                .map(|chunk| (chunk, field.ty.clone()))
                .ok_or(by_partition.unwrap_or(Outcome::NoStatistics))
        };
        self.columns = conditions.iter().zip(&self.by_partition).map(column).collect();
        self.is_read = self.plan.columns.as_ref().map(|chosen| {
            let mut is_read = vec![false; stored.orders.len()];
            let named = chosen.iter().chain(conditions.iter().map(|condition| &condition.column));
            for (node, field) in named.filter_map(|names| find_node(schema, names)) {
                for chunk in chunks[node..node + field.node_count()].iter().flatten() {
                    is_read[*chunk] = true;
                }
            }
            is_read
        });
    }

    pub fn chunk(&mut self, chunk: usize, tally: &Tally, order: Order, bytes: u64) {
        require_full();
        if self.is_read.as_ref().is_none_or(|is_read| is_read.get(chunk) == Some(&true)) {
            self.current.bytes = self.current.bytes.saturating_add(bytes);
        }
        for ((condition, column), found) in
            self.plan.filter.conditions.iter().zip(&self.columns).zip(&mut self.current.evidence)
        {
            let Some((_, ty)) = column.as_ref().ok().filter(|(own, _)| *own == chunk) else { continue };
            let evidence = ColumnEvidence::decode(tally, order, ty);
            let bounds = match evidence.bounds {
                Bounds::Known(min, max) if self.lists_row_groups => {
                    Some([min, max].map(|end| end.value.text(ty)))
                }
                _ => None,
            };
            *found = (by_evidence(condition, &evidence, ty), bounds);
        }
    }

    /// `is_sound`: whether the row group had the chunks that the schema has.
    pub fn end_row_group(&mut self, rows: u64, is_sound: bool) {
        let mut group = std::mem::replace(&mut self.current, RowGroup::unseen(self.columns.len()));
        for (at, (outcome, _)) in group.evidence.iter_mut().enumerate() {
            *outcome = match (self.by_partition[at], &self.columns[at]) {
                (Some(Outcome::Pruned), _) => Outcome::Pruned,
                (_, Err(whole_file)) => *whole_file,
                _ if !is_sound => Outcome::NoStatistics,
                _ => *outcome,
            };
            *self.scan.conditions[at].entry(*outcome).or_default() += 1;
        }
        (group.rows, group.is_kept) =
            (rows, self.plan.filter.may_match(&|at| group.evidence[at].0 != Outcome::Pruned));
        let amount = Amount { files: 0, row_groups: 1, rows, bytes: group.bytes };
        self.scan.total.add(amount);
        if group.is_kept {
            self.scan.kept.add(amount);
        }
        if self.lists_row_groups && self.scan.row_groups.len() < LISTED {
            self.scan.row_groups.push(group);
        }
    }

    pub fn finish(mut self) -> Scan {
        (self.scan.total.files, self.scan.kept.files) = (1, self.scan.kept.row_groups.min(1));
        self.scan
    }
}

impl RowGroup {
    fn unseen(conditions: usize) -> Self {
        Self { rows: 0, bytes: 0, is_kept: true, evidence: vec![(Outcome::NoStatistics, None); conditions] }
    }
}

impl Amount {
    fn add(&mut self, other: Self) {
        self.files += other.files;
        self.row_groups += other.row_groups;
        self.rows = self.rows.saturating_add(other.rows);
        self.bytes = self.bytes.saturating_add(other.bytes);
    }
}

impl Scan {
    pub fn add(&mut self, other: Self) {
        self.kept.add(other.kept);
        self.total.add(other.total);
        self.conditions.resize(other.conditions.len(), ConditionTally::default());
        for (total, tally) in self.conditions.iter_mut().zip(other.conditions) {
            for (outcome, count) in tally {
                *total.entry(outcome).or_default() += count;
            }
        }
        self.row_groups.extend(other.row_groups.into_iter().take(LISTED - self.row_groups.len()));
    }
}
