//! A table's files make a dataset too, but its schema is the table's, and theirs only add what they prove.

use std::collections::HashMap;

use super::merge::total;
use super::partition::Key;
use super::{PartitionData, keys};
use crate::build::require_full;
use crate::schema::{Field, Observed, Schema, Type};

#[derive(Clone, Debug)]
pub struct Logical {
    pub schema: Schema,
    /// Those of the current layout. Older files may have others.
    pub keys: Vec<String>,
}

#[derive(Clone, Copy)]
struct Rows {
    stored: u64,
    /// At most this many.
    deleted: u64,
}

impl Logical {
    /// The table's columns, with what `merged`, the files' columns under the same names, shows of them.
    pub(super) fn observed(&self, merged: &[Field], keys: &[Key], slices: &[PartitionData]) -> Vec<Field> {
        require_full();
        let stored = total(slices.iter().map(|slice| slice.rows));
        let rows =
            Rows { stored, deleted: total(slices.iter().map(|slice| slice.deleted.unwrap_or(slice.rows))) };
        let mut fields = self.schema.fields.clone();
        members(&mut fields, merged, rows, true);
        for key in keys {
            let has_key =
                |slice: &PartitionData| slice.partition.values.iter().any(|(name, _)| **name == *key.name);
            let column = fields.iter_mut().find(|field| field.name == key.name);
            if let Some(column) =
                column.filter(|_| slices.iter().all(|slice| slice.files == 0 || has_key(slice)))
            {
                let seen = keys::path_column(key, slices).observed;
                let exceeds_nanoseconds = column.observed.exceeds_nanoseconds || seen.exceeds_nanoseconds;
                observe(column, &Observed { exceeds_nanoseconds, ..seen }, rows);
            }
        }
        fields
    }
}

fn members(fields: &mut [Field], merged: &[Field], rows: Rows, is_top: bool) {
    let by_name: HashMap<&str, &Field> = merged.iter().map(|field| (field.name.as_str(), field)).collect();
    for field in fields {
        if let Some(held) = by_name.get(field.name.as_str()) {
            overlay(field, held, rows);
        } else if is_top {
            let (own_nulls, always_null) = (rows.stored, rows.stored > 0);
            observe(
                field,
                &Observed { own_nulls, nulls_here_or_above: own_nulls, always_null, ..Observed::default() },
                rows,
            );
        }
    }
}

fn overlay(field: &mut Field, held: &Field, rows: Rows) {
    observe(field, &held.observed, rows);
    match (&mut field.ty, &held.ty) {
        (Type::Struct(own), Type::Struct(others)) => members(own, others, rows, false),
        (own, other) => {
            own.children_mut()
                .iter_mut()
                .zip(other.children())
                .for_each(|(part, held)| overlay(part, held, rows));
        }
    }
}

/// That some files lack the column is lawful, so it is left out. So are the nulls that may have been deleted.
fn observe(field: &mut Field, seen: &Observed, rows: Rows) {
    field.observed = Observed {
        own_nulls: if field.nullable { seen.own_nulls.saturating_sub(rows.deleted) } else { 0 },
        nulls_here_or_above: seen.nulls_here_or_above.saturating_sub(rows.deleted),
        never_null: seen.never_null || !field.nullable,
        has_value: seen.has_value,
        always_null: seen.always_null,
        exceeds_nanoseconds: seen.exceeds_nanoseconds,
        ..Observed::default()
    };
}
