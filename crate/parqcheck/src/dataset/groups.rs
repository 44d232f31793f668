//! Files by fingerprint and refinements.

use std::collections::HashMap;

use super::{DataFile, PartitionData};
use crate::build::are_several;
use crate::evidence::{self, Bounds, ColumnEvidence, Levels, Order, Tally};
use crate::schema::{Field, Fingerprint, Refinements, Schema, Type};
use crate::stored::StoredSchema;

/// The files that have one canonical schema, however they spell it.
#[derive(Debug)]
pub struct Group {
    pub fingerprint: Fingerprint,
    pub schema: Schema,
    /// Indices into the dataset's files.
    pub files: Vec<usize>,
    pub rows: u64,
}

/// What a group's files say of its columns, by node.
struct Totals {
    tallies: Vec<Tally<'static>>,
    levels: Levels,
    exceeds_nanoseconds: Vec<bool>,
}

/// The groups, commonest first, and the group of each stored schema. `files` is sorted.
pub fn group(
    files: &[DataFile],
    stored: &[StoredSchema],
    slices: &[PartitionData],
) -> (Vec<Group>, Vec<usize>) {
    let mut numbers = HashMap::new();
    let identities: Vec<(usize, Fingerprint)> = stored
        .iter()
        .map(|stored| {
            let (fingerprint, next) = (Fingerprint::strict(&stored.schema), numbers.len());
            (*numbers.entry((fingerprint, refinements(&stored.schema))).or_insert(next), fingerprint)
        })
        .collect();
    let mut groups: Vec<Group> = Vec::new();
    let mut position = vec![None; numbers.len()];
    for (index, file) in files.iter().enumerate() {
        let (identity, fingerprint) = identities[file.schema];
        let at = *position[identity].get_or_insert_with(|| {
            let schema = stored[file.schema].schema.clone();
            groups.push(Group { fingerprint, schema, files: Vec::new(), rows: 0 });
            groups.len() - 1
        });
        groups[at].files.push(index);
        groups[at].rows = groups[at].rows.saturating_add(file.rows);
    }
    // Empty files, whose types their writer often guessed, never outvote data.
    if are_several(&groups) {
        groups.sort_by_key(|group| std::cmp::Reverse((group.rows > 0, group.files.len())));
    }
    for (at, group) in groups.iter().enumerate() {
        position[identities[files[group.files[0]].schema].0] = Some(at);
    }
    let group_of: Vec<usize> =
        identities.iter().map(|(identity, _)| position[*identity].unwrap_or(0)).collect();
    observe(&mut groups, &group_of, stored, slices);
    (groups, group_of)
}

fn refinements(schema: &Schema) -> Vec<(usize, &Refinements)> {
    let all = schema.nodes().into_iter().map(Field::refinements).enumerate();
    all.filter(|(_, refinements)| **refinements != Refinements::NONE).collect()
}

fn observe(groups: &mut [Group], group_of: &[usize], stored: &[StoredSchema], slices: &[PartitionData]) {
    let mut totals: Vec<Totals> =
        groups.iter().map(|group| Totals::new(group.schema.nodes().len())).collect();
    // Equal schemas can number their chunks differently: a variant column takes as many as it was shredded into.
    let nodes: Vec<Vec<&Field>> = stored.iter().map(|stored| stored.schema.nodes()).collect();
    let node_of_chunk: Vec<Vec<Option<usize>>> = stored.iter().map(node_of_chunk).collect();
    for cell in slices.iter().flat_map(|slice| &slice.cells) {
        let (totals, tallies) = (&mut totals[group_of[cell.schema]], cell.tallies.tallies());
        let StoredSchema { chunks, orders, .. } = &stored[cell.schema];
        for (node, (field, chunk)) in nodes[cell.schema].iter().zip(chunks).enumerate() {
            let chunk = chunk.map(|chunk| (&tallies[chunk], orders[chunk]));
            totals.add(node, &field.ty, chunk.unwrap_or((&Tally::UNKNOWN, Order::Undefined)));
        }
        totals.levels.add_renumbered(&cell.levels, |chunk| *node_of_chunk[cell.schema].get(chunk)?);
    }
    for (group, totals) in groups.iter_mut().zip(totals) {
        let fields = &mut group.schema.fields;
        evidence::observe(fields, &totals.tallies, group.rows);
        evidence::observe_levels(fields, &totals.tallies, &totals.levels);
        mark_excess(fields, &mut totals.exceeds_nanoseconds.into_iter());
    }
}

fn node_of_chunk(stored: &StoredSchema) -> Vec<Option<usize>> {
    let mut nodes = vec![None; stored.orders.len()];
    for (node, chunk) in stored.chunks.iter().enumerate() {
        if let Some(chunk) = chunk {
            nodes[*chunk] = Some(node);
        }
    }
    nodes
}

fn mark_excess(fields: &mut [Field], by_node: &mut impl Iterator<Item = bool>) {
    for field in fields {
        field.observed.exceeds_nanoseconds = by_node.next() == Some(true);
        mark_excess(field.ty.children_mut(), by_node);
    }
}

impl Totals {
    fn new(nodes: usize) -> Self {
        Self {
            tallies: vec![Tally::EMPTY; nodes],
            levels: Levels::default(),
            exceeds_nanoseconds: vec![false; nodes],
        }
    }

    fn add(&mut self, node: usize, ty: &Type, (tally, order): (&Tally, Order)) {
        self.tallies[node].add(&tally.without_bounds(), Order::Undefined);
        if matches!(ty, Type::Date | Type::Timestamp(..) | Type::Duration(_))
            && let Bounds::Known(min, max) = ColumnEvidence::decode(tally, order, ty).bounds
        {
            self.exceeds_nanoseconds[node] |=
                min.value.exceeds_nanoseconds() || max.value.exceeds_nanoseconds();
        }
    }
}
