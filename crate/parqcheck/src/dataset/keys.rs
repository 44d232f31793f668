//! Partition keys as columns of the dataset's schema.

use super::merge::total;
use super::partition::{Flaw, FlawKind, Key, classify, observe_value};
use super::{DataFile, Group, PartitionData};
use crate::build::require_full;
use crate::diff::Retyping;
use crate::schema::{Field, Observed, Type};
use crate::stored::StoredSchema;

/// The column that holds a key inside the files. Engines match the two ignoring case.
pub fn stored_key<'a>(fields: &'a [Field], key: &str) -> Option<&'a Field> {
    let alike = fields
        .iter()
        .position(|field| field.name.len() == key.len() && field.name.eq_ignore_ascii_case(key))?;
    fields[alike..].iter().find(|field| field.name == key).or(fields.get(alike))
}

/// Where only some writers stored a key in their files, gives the other groups that column too: their paths
/// supply it, so it is not missing.
pub fn share_stored_keys(groups: &mut [Group], keys: &[Key], slices: &[PartitionData]) {
    for key in keys {
        require_full();
        let stored = groups.iter().find_map(|group| {
            let field = stored_key(&group.schema.fields, &key.name)?;
            Some((group.schema.fields.iter().position(|other| other.name == field.name)?, field.clone()))
        });
        let Some((position, field)) = stored else { continue };
        for fields in groups.iter_mut().map(|group| &mut group.schema.fields) {
            if stored_key(fields, &key.name).is_none() {
                let observed = observe(key, slices);
                let nullable = field.nullable || !observed.never_null;
                fields.insert(position.min(fields.len()), Field { observed, nullable, ..field.clone() });
            }
        }
    }
}

/// The column that a key's paths supply.
pub fn path_column(key: &Key, slices: &[PartitionData]) -> Field {
    Field {
        observed: observe(key, slices),
        ..Field::new(&key.name, key.ty.clone(), true).spelled("inferred from paths")
    }
}

fn observe(key: &Key, slices: &[PartitionData]) -> Observed {
    let populated = || slices.iter().filter(|slice| slice.files > 0);
    let nulls =
        total(populated().filter(|slice| slice.partition.value(&key.name).is_none()).map(|slice| slice.rows));
    let mut observed = Observed {
        own_nulls: nulls,
        nulls_here_or_above: nulls,
        never_null: nulls == 0,
        has_value: key.ty != Type::Null,
        always_null: key.ty == Type::Null && nulls > 0,
        ..Observed::default()
    };
    for text in populated().filter_map(|slice| slice.partition.value(&key.name)) {
        observe_value(text, &mut observed);
    }
    observed
}

/// The column that a key of one value supplies, such as one in the path to the dataset's own folder.
pub fn enclosing_column(key: &str, value: Option<&str>, rows: u64) -> Field {
    require_full();
    let ty = value.map_or(Type::Null, |text| Type::Open(classify(text).0));
    let mut field = Field::new(key, ty, true).spelled("inferred from paths");
    match value {
        Some(text) => observe_value(text, &mut field.observed),
        None => field.observed.own_nulls = rows,
    }
    field.observed.never_null = value.is_some();
    field
}

/// The files that leave a key to their paths, with a value that the other files' column for it cannot hold.
pub fn outgrown(
    key: &Key,
    column: &Field,
    files: &[DataFile],
    slices: &[PartitionData],
    stored: &[StoredSchema],
) -> Option<Flaw> {
    let lacks: Vec<bool> =
        stored.iter().map(|stored| stored_key(&stored.schema.fields, &key.name).is_none()).collect();
    let misfit = |file: &DataFile| {
        let text = slices[file.partition].partition.value(&key.name).filter(|_| lacks[file.schema])?;
        Retyping::between(&enclosing_column(&key.name, Some(text), file.rows), &column.ty)
            .is_lossy()
            .then_some(text)
    };
    let culprits: Vec<usize> = (0..files.len()).filter(|index| misfit(&files[*index]).is_some()).collect();
    let example = misfit(&files[*culprits.first()?])?;
    Some(Flaw {
        kind: FlawKind::Outgrown([example.to_owned(), column.ty.label()]),
        key: key.name.clone(),
        culprits,
    })
}
