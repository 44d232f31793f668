//! Evidence for the columns of the merged schema, whichever chunks hold them in each file.

use super::{Cell, Dataset, PartitionData};
use crate::diff::Superset;
use crate::evidence::ColumnEvidence;
use crate::schema::{Field, Schema, Type};
use crate::stored::StoredSchema;

/// Where each stored schema keeps the nodes of the merged one.
#[derive(Debug)]
pub struct Layout {
    /// By stored schema: only the nodes that it has, since there may be thousands that it lacks.
    slots: Vec<Vec<(usize, Slot)>>,
    /// By node.
    absences: Vec<Absence>,
}

#[derive(Debug)]
enum Slot {
    Chunk(usize, Type),
    /// It is a group, or has no comparable statistics.
    Uncounted,
}

/// What it means for files to lack a node.
#[derive(Clone, Copy, Debug)]
enum Absence {
    /// Every row reads as null.
    Null,
    /// The same, unless they have this list or map around it: then the nulls are not one a row.
    NullWithout(usize),
    /// It is a group, or a path supplies it.
    Uncounted,
}

impl Layout {
    /// The first `stored_columns` columns of `merged` are in files; the rest come from paths.
    pub fn new(stored: &[StoredSchema], merged: &Schema, stored_columns: usize, keys: &[&str]) -> Self {
        let mut superset = None;
        let mut slots = Vec::new();
        for StoredSchema { schema, chunks, .. } in stored {
            let mut own_slots = Vec::new();
            if merged.fields.get(..stored_columns) == Some(&schema.fields) {
                for (node, field) in schema.nodes().into_iter().enumerate() {
                    add_slots(field, chunks[node], node, field, &mut own_slots);
                }
            } else {
                let rows = superset.get_or_insert_with(|| Superset::new(merged)).diff_from(schema).rows;
                for ((own_node, own), (node, merged)) in
                    rows.iter().filter_map(|row| row.source.zip(row.target))
                {
                    add_slots(own, chunks[own_node], node, merged, &mut own_slots);
                }
            }
            slots.push(own_slots);
        }
        let mut absences = Vec::new();
        for field in &merged.fields {
            let is_key =
                !field.ty.is_nested() && keys.iter().any(|key| key.eq_ignore_ascii_case(&field.name));
            add_absences(field, if is_key { Absence::Uncounted } else { Absence::Null }, &mut absences);
        }
        Self { slots, absences }
    }
}

fn add_slots(own: &Field, chunk: Option<usize>, node: usize, merged: &Field, slots: &mut Vec<(usize, Slot)>) {
    match chunk {
        Some(chunk) if !merged.ty.is_nested() => slots.push((node, Slot::Chunk(chunk, own.ty.clone()))),
        _ if own.ty.nests_like(&merged.ty) => slots.push((node, Slot::Uncounted)),
        _ if own.ty == Type::Null => {}
        // Its values are of another shape, so they are neither nulls nor values of the members.
        _ => slots.extend((node..node + merged.node_count()).map(|node| (node, Slot::Uncounted))),
    }
}

fn add_absences(field: &Field, inherited: Absence, absences: &mut Vec<Absence>) {
    let below = match (&field.ty, inherited) {
        (Type::List(_) | Type::Map(_), Absence::Null) => Absence::NullWithout(absences.len()),
        _ => inherited,
    };
    absences.push(if field.ty.is_nested() { Absence::Uncounted } else { inherited });
    for child in field.ty.children() {
        add_absences(child, below, absences);
    }
}

impl Dataset {
    /// Calls `visit` with the node, the values and the nulls of each stored column in a slice, for each schema there.
    pub fn count_nulls(&self, slice: &PartitionData, mut visit: impl FnMut(usize, u64, Option<u64>)) {
        for cell in slice.cells.iter().filter(|cell| cell.rows > 0) {
            let tallies = cell.tallies.tallies();
            for (node, slot) in &self.layout.slots[cell.schema] {
                match slot {
                    Slot::Chunk(chunk, Type::Null) => {
                        visit(*node, tallies[*chunk].values, Some(tallies[*chunk].values));
                    }
                    Slot::Chunk(chunk, _) => {
                        let tally = &tallies[*chunk];
                        visit(*node, tally.values, tally.all_counted.then_some(tally.nulls));
                    }
                    Slot::Uncounted => {}
                }
            }
        }
    }

    /// The evidence in `slices` for each node of the schema, in the order of [`Schema::nodes`].
    pub fn evidence<'a>(
        &'a self,
        slices: &mut dyn Iterator<Item = &'a PartitionData>,
    ) -> Vec<ColumnEvidence<'a>> {
        let mut gathered = Gathered::new(self);
        gathered.gather(slices);
        (0..gathered.totals.len()).map(|node| gathered.of(node)).collect()
    }
}

/// The evidence in some slices. Gathering it anew costs what those slices hold, however wide the merged schema is.
pub struct Gathered<'a> {
    dataset: &'a Dataset,
    /// By node: the evidence of the files that have it, and their rows.
    totals: Vec<(ColumnEvidence<'a>, u64)>,
    /// The nodes that some file has.
    held: Vec<usize>,
    rows: u64,
    has_deletes: bool,
}

const UNHELD: (ColumnEvidence, u64) = (ColumnEvidence::all_null(0), 0);

impl<'a> Gathered<'a> {
    pub fn new(dataset: &'a Dataset) -> Self {
        let totals = vec![UNHELD; dataset.layout.absences.len()];
        Self { dataset, totals, held: Vec::new(), rows: 0, has_deletes: false }
    }

    /// Forgets the slices before these.
    pub fn gather(&mut self, slices: &mut dyn Iterator<Item = &'a PartitionData>) {
        for node in self.held.drain(..) {
            self.totals[node] = UNHELD;
        }
        (self.rows, self.has_deletes) = (0, false);
        for slice in slices {
            self.has_deletes |= slice.deleted != Some(0);
            slice.cells.iter().filter(|cell| cell.rows > 0).for_each(|cell| self.add(cell));
        }
    }

    fn add(&mut self, cell: &'a Cell) {
        let (tallies, orders) = (cell.tallies.tallies(), &self.dataset.stored[cell.schema].orders);
        self.rows = self.rows.saturating_add(cell.rows);
        for (node, slot) in &self.dataset.layout.slots[cell.schema] {
            let (total, rows) = &mut self.totals[*node];
            if *rows == 0 {
                self.held.push(*node);
            }
            total.add(&match slot {
                Slot::Chunk(chunk, ty) => ColumnEvidence::decode(&tallies[*chunk], orders[*chunk], ty),
                Slot::Uncounted => ColumnEvidence::UNAVAILABLE,
            });
            *rows = rows.saturating_add(cell.rows);
        }
    }

    pub fn of(&self, node: usize) -> ColumnEvidence<'a> {
        let (mut total, rows) = self.totals[node];
        // A footer's statistics cover the deleted rows too.
        if self.has_deletes {
            return ColumnEvidence::UNAVAILABLE;
        }
        if rows < self.rows {
            total.add(&match self.dataset.layout.absences[node] {
                Absence::NullWithout(list) if self.totals[list].1 > rows => ColumnEvidence::UNAVAILABLE,
                Absence::Null | Absence::NullWithout(_) => ColumnEvidence::all_null(self.rows - rows),
                Absence::Uncounted => ColumnEvidence::UNAVAILABLE,
            });
        }
        total
    }

    /// The nodes that some file here has. `None` if deletes make every node's evidence unavailable.
    pub(super) fn held(&self) -> Option<&[usize]> {
        (!self.has_deletes).then_some(&self.held)
    }

    /// The node without which every row is null in this one: itself, or the list around it. `None` if there is none.
    pub(super) fn null_without(&self, node: usize) -> Option<usize> {
        match self.dataset.layout.absences[node] {
            Absence::Null => Some(node),
            Absence::NullWithout(list) => Some(list),
            Absence::Uncounted => None,
        }
    }
}
