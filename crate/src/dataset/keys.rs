//! Partition keys as columns of the dataset's schema.

use super::merge::total;
use super::partition::{Key, classify};
use super::{Group, Slice};
use crate::evidence::Value;
use crate::schema::{Field, Observed, Type};

/// The column that holds a key inside the files. Engines match the two ignoring case.
pub fn stored_key<'a>(fields: &'a [Field], key: &str) -> Option<&'a Field> {
    let named = |same: fn(&str, &str) -> bool| fields.iter().find(|field| same(&field.name, key));
    named(|name, key| name == key).or_else(|| named(str::eq_ignore_ascii_case))
}

/// Where only some writers stored a key in their files, gives the other groups that column too: their paths
/// supply it, so it is not missing.
pub fn share_stored_keys(groups: &mut [Group], keys: &[Key], slices: &[Slice]) {
    for key in keys {
        let stored = groups.iter().find_map(|group| {
            let field = stored_key(&group.schema.fields, &key.name)?;
            Some((group.schema.fields.iter().position(|other| other.name == field.name)?, field.clone()))
        });
        let Some((position, field)) = stored else { continue };
        for fields in groups.iter_mut().map(|group| &mut group.schema.fields) {
            if stored_key(fields, &key.name).is_none() {
                let observed = observe(key, slices);
                let nullable = field.nullable || !observed.never_null;
                fields.insert(
                    position.min(fields.len()),
                    Field { observed, nullable, chunk: None, ..field.clone() },
                );
            }
        }
    }
}

/// The column that a key's paths supply.
pub fn path_column(key: &Key, slices: &[Slice]) -> Field {
    Field {
        observed: observe(key, slices),
        ..Field::new(&key.name, key.ty.clone(), true).spelled("inferred from paths")
    }
}

fn observe(key: &Key, slices: &[Slice]) -> Observed {
    let populated = || slices.iter().filter(|slice| slice.files > 0);
    let nulls =
        total(populated().filter(|slice| slice.partition.value(&key.name).is_none()).map(|slice| slice.rows));
    let integers = populated().filter_map(|slice| match classify(slice.partition.value(&key.name)?).1 {
        Value::Number { unscaled, scale: 0 } => Some((unscaled, unscaled)),
        _ => None,
    });
    Observed {
        own_nulls: nulls,
        nulls_here_or_above: nulls,
        never_null: nulls == 0,
        always_null: key.ty == Type::Null && nulls > 0,
        integers: integers
            .reduce(|(least, greatest), (value, _)| (least.min(value), greatest.max(value)))
            .map(Box::new),
    }
}
