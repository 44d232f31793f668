//! The narrowest schema that all of a dataset's schemas widen to.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::build::require_full;
use crate::schema::widening::common_type;
use crate::schema::{Details, Field, Observed, Presence, Type};

/// A struct's fields in one group of files, and how many rows that group has.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub fields: &'a [Field],
    pub rows: u64,
    pub group: usize,
}

/// A field in one group of files.
#[derive(Clone, Copy)]
struct Holder<'a> {
    field: &'a Field,
    rows: u64,
    group: usize,
}

impl Member<'_> {
    fn has_value(&self) -> bool {
        self.fields.iter().any(|field| field.observed.has_value)
    }
}

/// `members` come commonest first. Where no type holds them all, the commonest one stands, and the diff from
/// the others to it then shows the conflict.
pub fn merge(members: &[Member]) -> Vec<Field> {
    merge_struct(members, Position::Top)
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Top,
    InStruct,
    InList,
}

/// One merged column: its fields, and the columns that follow it in any group.
#[derive(Default)]
struct Column<'a> {
    holders: Vec<Holder<'a>>,
    followers: Vec<usize>,
    /// How many of its groups are proved to hold a value in the struct.
    holders_with_values: usize,
}

fn merge_struct(members: &[Member], position: Position) -> Vec<Field> {
    if let [only] = members {
        return only.fields.to_vec();
    }
    require_full();
    let rows = total(members.iter().map(|member| member.rows));
    let columns = line_up(members);
    let with_values = members.iter().filter(|member| member.has_value()).count();
    let merged = agreed_order(&columns).into_iter().map(|index| {
        let holders = &columns[index].holders;
        let mut field = merge_field(holders, position);
        if holders.len() < members.len() {
            let held = total(holders.iter().map(|holder| holder.rows));
            count_as_null(&mut field, rows.saturating_sub(held), position);
            let groups = holders.iter().map(|holder| holder.group).collect();
            field.observed.presence = Some(Box::new(Presence { groups, rows: held }));
            // Wherever the struct is there and this member is not, the member is null.
            let proved = with_values - columns[index].holders_with_values;
            field.observed.own_nulls = field.observed.own_nulls.max(proved as u64);
        }
        field
    });
    merged.collect()
}

/// The columns in the order that they are first met.
fn line_up<'a>(members: &[Member<'a>]) -> Vec<Column<'a>> {
    // Names that differ only in case are one column, unless some member really has both.
    let mut case_matters = HashSet::new();
    for member in members {
        let mut spellings = HashMap::new();
        for field in member.fields {
            if *spellings.entry(field.name.to_lowercase()).or_insert(&field.name) != &field.name {
                case_matters.insert(field.name.to_lowercase());
            }
        }
    }
    let mut columns = Vec::new();
    let mut by_name: HashMap<(String, usize), usize> = HashMap::new();
    for member in members {
        let mut occurrences: HashMap<String, usize> = HashMap::new();
        let (mut previous, has_value) = (None::<usize>, member.has_value());
        for field in member.fields {
            let folded = field.name.to_lowercase();
            let name = if case_matters.contains(&folded) { field.name.clone() } else { folded };
            let occurrence = *occurrences.entry(name.clone()).and_modify(|count| *count += 1).or_default();
            let index = *by_name.entry((name, occurrence)).or_insert_with(|| {
                columns.push(Column::default());
                columns.len() - 1
            });
            columns[index].holders.push(Holder { field, rows: member.rows, group: member.group });
            columns[index].holders_with_values += usize::from(has_value);
            if let Some(previous) = previous.replace(index) {
                columns[previous].followers.push(index);
            }
        }
    }
    columns
}

/// An order that every group agrees with, if there is one. Where they disagree, the commonest group's stands.
fn agreed_order(columns: &[Column]) -> Vec<usize> {
    let mut waiting_for = vec![0_usize; columns.len()];
    columns.iter().flat_map(|column| &column.followers).for_each(|follower| waiting_for[*follower] += 1);
    let mut ready: BinaryHeap<_> =
        (0..columns.len()).filter(|index| waiting_for[*index] == 0).map(Reverse).collect();
    let mut first_met = 0..columns.len();
    let (mut order, mut placed) = (Vec::new(), vec![false; columns.len()]);
    while let Some(index) = ready.pop().map(|ready| ready.0).or_else(|| first_met.next()) {
        if std::mem::replace(&mut placed[index], true) {
            continue;
        }
        order.push(index);
        for &follower in &columns[index].followers {
            waiting_for[follower] -= 1;
            if waiting_for[follower] == 0 {
                ready.push(Reverse(follower));
            }
        }
    }
    order
}

fn merge_field(holders: &[Holder], position: Position) -> Field {
    let has_values = |field: &Field| field.ty != Type::Null && !field.observed.always_null;
    let mut deciding: Vec<&Field> =
        holders.iter().map(|holder| holder.field).filter(|field| has_values(field)).collect();
    if deciding.is_empty() {
        deciding = holders.iter().map(|holder| holder.field).collect();
    }
    let leader = deciding.iter().find(|field| field.ty != Type::Null).unwrap_or(&deciding[0]);
    let ty = if leader.ty.is_nested() {
        merge_nested(&leader.ty, holders, position)
    } else {
        let mut types: Vec<&Type> = Vec::new();
        for field in deciding.iter().filter(|field| !field.ty.is_nested()) {
            if !types.contains(&&field.ty) {
                types.push(&field.ty);
            }
        }
        common_type(&types).unwrap_or_else(|| leader.ty.clone())
    };
    let model = deciding.iter().find(|field| field.ty == ty || field.ty.nests_like(&ty));
    let fields = || holders.iter().map(|holder| holder.field);
    Field {
        id: leader.id,
        details: merged_details(&deciding, &ty),
        spelling: model.map(|field| field.spelling.clone()).unwrap_or_default(),
        observed: Observed {
            own_nulls: total(fields().map(|field| field.observed.own_nulls)),
            nulls_here_or_above: total(fields().map(|field| field.observed.nulls_here_or_above)),
            never_null: fields().all(|field| field.observed.never_null),
            always_null: holders.iter().all(|holder| !has_values(holder.field) || holder.rows == 0)
                && fields().any(|field| field.observed.always_null),
            has_value: fields().any(|field| field.observed.has_value),
            exceeds_nanoseconds: fields().any(|field| field.observed.exceeds_nanoseconds),
            ..Observed::default()
        },
        ..Field::new(holders[0].field.name.clone(), ty, fields().any(|field| field.nullable))
    }
}

/// Each refinement is that of the commonest group that states it, so that another value shows as a conflict.
fn merged_details(deciding: &[&Field], ty: &Type) -> Option<Box<Details>> {
    let alike = || deciding.iter().filter(|field| field.ty == *ty || field.ty.nests_like(ty));
    let mut details = alike().find_map(|field| field.details.clone())?;
    let stated = || alike().map(|field| field.refinements());
    details.refinements.list_size = stated().find_map(|each| each.list_size);
    details.refinements.extension = stated().find_map(|each| each.extension.clone());
    details.refinements.reference_system = stated().find_map(|each| each.reference_system.clone());
    Some(details)
}

fn merge_nested(kind: &Type, holders: &[Holder], position: Position) -> Type {
    let alike = || holders.iter().filter(|holder| holder.field.ty.nests_like(kind));
    let part = |index: usize| {
        let parts: Vec<_> =
            alike().map(|holder| Holder { field: &holder.field.ty.children()[index], ..*holder }).collect();
        merge_field(&parts, Position::InList)
    };
    match kind {
        Type::List(_) => Type::list(part(0)),
        Type::Map(_) => Type::map(part(0), part(1)),
        _ => {
            let members: Vec<_> = alike()
                .map(|&Holder { field, rows, group }| Member { fields: field.ty.children(), rows, group })
                .collect();
            Type::Struct(merge_struct(
                &members,
                if position == Position::Top { Position::InStruct } else { position },
            ))
        }
    }
}

/// Readers fill a column that a file lacks with nulls.
fn count_as_null(field: &mut Field, rows: u64, position: Position) {
    field.nullable = true;
    let observed = &mut field.observed;
    observed.never_null &= rows == 0;
    observed.rows_lacking = rows;
    if position == Position::Top {
        observed.own_nulls = observed.own_nulls.saturating_add(rows);
    }
    if position != Position::InList {
        observed.nulls_here_or_above = observed.nulls_here_or_above.saturating_add(rows);
    }
}

pub fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Member, merge};
    use crate::diff::{Diff, Guidance, Kind, Superset, diff};
    use crate::schema::Schema;
    use crate::tests::arbitrary::{any_schema, seeded};

    /// All that a diff says of its source's columns.
    fn told(diff: &Diff) -> String {
        let changes = diff.changes.iter().filter(|change| change.source.is_some());
        let pairs = diff.rows.iter().filter_map(|row| Some((row.source?.0, row.target?.0)));
        format!("{:?} {:?}", changes.collect::<Vec<_>>(), pairs.collect::<Vec<_>>())
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_diff_to_the_merged_schema_needs_only_the_namesakes(schemas in proptest::collection::vec(any_schema(), 2..4)) {
            let members: Vec<_> = schemas.iter().enumerate().map(|(group, schema)| Member { fields: &schema.fields, rows: 1, group }).collect();
            let merged = Schema::new(merge(&members)).unwrap();
            for schema in &schemas {
                let whole = diff(schema, &merged, Guidance::default());
                // Among repeated names, which is which is a guess.
                if whole.changes.iter().all(|change| change.kind != Kind::Duplicate) {
                    prop_assert_eq!(told(&Superset::new(&merged).diff_from(schema)), told(&whole));
                }
            }
        }
    }
}
