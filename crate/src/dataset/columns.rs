//! Evidence for the columns of the merged schema, whichever chunks hold them in each file.

use super::{Dataset, Slice};
use crate::diff::{Hints, diff};
use crate::evidence::ColumnEvidence;
use crate::schema::{Schema, Type};

/// Where files of one stored schema keep a node of the merged schema.
#[derive(Clone, Debug)]
pub enum Slot {
    Chunk(usize, Type),
    /// They lack it, so every row reads as null.
    Missing,
    /// It is a group, a path value, or has no comparable statistics.
    Uncounted,
}

/// A slot for each node of `merged`. Its first `stored_columns` columns are in files; the rest come from paths.
pub fn slots(stored: &Schema, merged: &Schema, stored_columns: usize, keys: &[&str]) -> Vec<Slot> {
    let slot = |field: &crate::schema::Field| {
        field.chunk.map_or(Slot::Uncounted, |chunk| Slot::Chunk(chunk, field.ty.clone()))
    };
    if merged.fields.get(..stored_columns) == Some(&stored.fields) {
        let from_paths = merged.fields[stored_columns..].iter().map(|_| Slot::Uncounted);
        return stored.nodes().into_iter().map(slot).chain(from_paths).collect();
    }
    // The depth of the list or map that the row is in, where a missing field's nulls are not one a row.
    let mut list_depth = None;
    let rows = diff(stored, merged, Hints::default()).rows;
    let slots = rows.iter().filter_map(|row| {
        let (_, field) = row.target?;
        list_depth = list_depth.filter(|depth| *depth < row.depth);
        let uncounted = list_depth.is_some()
            || (row.depth == 0 && keys.iter().any(|key| key.eq_ignore_ascii_case(&field.name)));
        if matches!(field.ty, Type::List(_) | Type::Map(_))
            && row.source.is_some_and(|(_, old)| old.ty.is_nested())
        {
            list_depth.get_or_insert(row.depth);
        }
        Some(match row.source {
            _ if field.ty.is_nested() => Slot::Uncounted,
            Some((_, stored)) => slot(stored),
            None if uncounted => Slot::Uncounted,
            None => Slot::Missing,
        })
    });
    slots.collect()
}

impl Dataset {
    /// The evidence in `slices` for each node of the schema, in the order of [`Schema::nodes`].
    pub fn evidence<'a>(&'a self, slices: &mut dyn Iterator<Item = &'a Slice>) -> Vec<ColumnEvidence<'a>> {
        let mut totals = vec![ColumnEvidence::all_null(0); self.slots.first().map_or(0, Vec::len)];
        for cell in slices.flat_map(|slice| &slice.cells).filter(|cell| cell.rows > 0) {
            let (tallies, orders) = (cell.tallies.tallies(), &self.stored[cell.schema].orders);
            for (total, slot) in totals.iter_mut().zip(&self.slots[cell.schema]) {
                total.add(&match slot {
                    Slot::Chunk(chunk, ty) => ColumnEvidence::decode(&tallies[*chunk], orders[*chunk], ty),
                    Slot::Missing => ColumnEvidence::all_null(cell.rows),
                    Slot::Uncounted => ColumnEvidence::UNAVAILABLE,
                });
            }
        }
        totals
    }
}
