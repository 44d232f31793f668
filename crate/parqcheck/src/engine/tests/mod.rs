mod checks;
mod claims;
mod docs;
mod examples;
mod layouts;
mod warehouses;

use examples::{column, decimal};

use super::*;
use crate::diff::{Guidance, diff};
use crate::schema::testing::{nullable, schema};
use crate::schema::{Family, Type, Unit, Zone};

fn compared(engine: Engine, source: &Schema, target: &Schema) -> Assessment {
    assess(engine, source, Some(target), &diff(source, target, Guidance::default()).changes)
}

fn retyped(from: Type, to: Type) -> [Outcome; 10] {
    let (source, target) = (column(from), column(to));
    Engine::ALL.map(|engine| compared(engine, &source, &target).changes[0].outcome)
}

#[test]
fn only_what_is_unknown_lacks_a_source() {
    for record in docs::sheets().into_iter().flat_map(|(_, sheet)| sheet.records) {
        assert_eq!(record.source.is_empty(), record.outcome == Outcome::Unknown, "{:?}", record.cases);
    }
}

#[test]
fn direction_matters_to_a_table_and_not_to_a_reader() {
    use Outcome::{Accepts, Fails, NeedsOption, Unknown};
    let (narrow, wide) = (decimal(9, 2), decimal(12, 2));
    assert_eq!(
        retyped(narrow.clone(), wide.clone()),
        [
            NeedsOption,
            NeedsOption,
            NeedsOption,
            Accepts,
            Accepts,
            NeedsOption,
            NeedsOption,
            Unknown,
            Unknown,
            Accepts
        ]
    );
    assert_eq!(
        retyped(wide, narrow),
        [NeedsOption, NeedsOption, NeedsOption, Fails, Fails, Fails, NeedsOption, Fails, Fails, Fails]
    );
}

#[test]
fn a_type_left_open_is_never_accepted() {
    assert_eq!(retyped(Type::Open(Family::Integer), Type::Int(64)), [Outcome::Unknown; 10]);
}

#[test]
fn no_engine_accepts_a_change_that_loses_values() {
    for (from, to) in
        [(Type::Float(64), Type::Int(64)), (Type::String, Type::Date), (Type::Int(64), Type::Float(64))]
    {
        assert!(retyped(from, to).iter().all(|outcome| *outcome >= Outcome::Unknown));
    }
}

#[test]
fn a_widening_fails_when_the_wider_type_cannot_be_loaded() {
    let (source, target) = (column(decimal(30, 2)), column(decimal(50, 2)));
    assert_eq!(compared(Engine::Iceberg, &source, &target).changes[0].outcome, Outcome::Fails);
}

#[test]
fn a_folder_that_drifts_defeats_a_wildcard_load() {
    let (file, merged) = (column(Type::Int(32)), column(Type::Int(64)));
    let changes = diff(&file, &merged, Guidance::default()).changes;
    assert_eq!(assess(Engine::Bigquery, &merged, None, &changes).outcome, Outcome::Fails);
    assert_eq!(assess(Engine::Bigquery, &merged, None, &[]).outcome, Outcome::Accepts);
}

#[test]
fn names_clash_only_among_siblings() {
    let inner = || Type::Struct(vec![nullable("x", Type::Bool)]);
    let cousins = schema([nullable("a", inner()), nullable("b", inner()), nullable("B", Type::Bool)]);
    let unloadable = assess(Engine::Spark, &cousins, None, &[]).unloadable;
    assert_eq!(unloadable.iter().map(|found| &found.column).collect::<Vec<_>>(), ["B"]);
}

#[test]
fn an_assessment_names_each_column_and_source() {
    let seen = nullable("seen", Type::Timestamp(Unit::Nano, Zone::Utc));
    let source = schema([nullable("id", Type::Int(32))]);
    let target = schema([nullable("id", Type::Int(64)), seen]);
    insta::assert_snapshot!(
        serde_json::to_string_pretty(&compared(Engine::Spark, &source, &target)).unwrap()
    );
}
