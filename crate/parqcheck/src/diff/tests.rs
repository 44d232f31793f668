use std::collections::BTreeMap;

use super::*;
use crate::schema::testing::{nullable, required, schema};
use crate::schema::{Field, Segment, Type};

fn ints(names: &[&str]) -> Vec<Field> {
    names.iter().map(|name| nullable(name, Type::Int(32))).collect()
}

fn described(source: &[Field], target: &[Field], guidance: Guidance) -> Vec<String> {
    let (source, target) = (schema(source), schema(target));
    diff(&source, &target, guidance)
        .changes
        .iter()
        .map(|change| format!("{:?} {}", change.kind, change.path()))
        .collect()
}

fn changes(source: &[Field], target: &[Field]) -> Vec<String> {
    described(source, target, Guidance::default())
}

#[test]
fn one_displaced_column_is_one_change() {
    assert_eq!(changes(&ints(&["a", "b", "c", "d"]), &ints(&["b", "c", "d", "a"])), ["Reordered a"]);
    assert_eq!(changes(&ints(&["a", "c"]), &ints(&["a", "b", "c"])), ["Added b"]);
}

#[test]
fn a_likely_rename_needs_a_like_name_and_the_same_type() {
    assert_eq!(changes(&ints(&["user_id"]), &ints(&["userId"])), ["Renamed(Likely) user_id"]);
    assert_eq!(changes(&ints(&["amount"]), &ints(&["amount_usd"])), ["Renamed(Likely) amount"]);
    assert_eq!(changes(&ints(&["price"]), &ints(&["stock"])), ["Removed price", "Added stock"]);
    assert_eq!(
        changes(&ints(&["user_id"]), &[nullable("userId", Type::String)]),
        ["Removed user_id", "Added userId"]
    );
}

#[test]
fn a_field_id_pairs_any_names_and_the_types_are_still_compared() {
    let with_id = |name, ty| Field { id: Some(7), ..nullable(name, ty) };
    assert_eq!(
        changes(&[with_id("a", Type::Int(64))], &[with_id("z", Type::Int(32))]),
        ["Renamed(FieldId) a", "Retyped(Narrowed) a"]
    );
}

#[test]
fn flattening_a_struct_is_a_move_of_each_member() {
    let nested = [nullable("address", Type::Struct(ints(&["zip", "floor"])))];
    assert_eq!(
        changes(&nested, &ints(&["address_zip", "floor"])),
        ["Moved(Likely) address.zip", "Moved(Likely) address.floor"]
    );
    assert_eq!(changes(&nested, &ints(&["zip"])), ["Removed address", "Moved(Likely) address.zip"]);
}

#[test]
fn a_dotted_name_is_not_a_nested_one() {
    let nested = [nullable("a", Type::Struct(ints(&["b"])))];
    assert_eq!(changes(&ints(&["a.b"]), &nested), ["Moved(Likely) \"a.b\""]);
}

#[test]
fn duplicates_count_only_where_the_sides_differ() {
    assert!(changes(&ints(&["a", "a"]), &ints(&["a", "a"])).is_empty());
    assert_eq!(changes(&ints(&["a"]), &ints(&["a", "a"])), ["Added a", "Duplicate a"]);
    let cousins =
        |last| [nullable("s", Type::Struct(ints(&["x"]))), nullable(last, Type::Struct(ints(&["x"])))];
    assert_eq!(changes(&cousins("t"), &cousins("T")), ["CaseChanged t"]);
}

#[test]
fn a_declared_rename_may_change_depth() {
    let new_path = Path::column("s").join(Segment::Name("y".into()));
    let renames = BTreeMap::from([(Path::column("x"), new_path)]);
    let target = [nullable("s", Type::Struct(vec![nullable("y", Type::Int(8))]))];
    assert_eq!(
        described(&ints(&["x"]), &target, Guidance { renames: &renames, ..Guidance::default() }),
        ["Moved(Policy) x", "Retyped(Narrowed) x"]
    );
}

#[test]
fn an_ignored_column_hides_no_addition() {
    let guidance = Guidance { ignored: &|path| *path == Path::column("user_id"), ..Guidance::default() };
    let target = [required("userId", Type::Int(32))];
    assert_eq!(described(&ints(&["user_id"]), &target, guidance), ["Removed user_id", "Added userId"]);
}

#[test]
fn nulls_that_an_ancestor_may_explain_are_no_proof() {
    let mut leaf = nullable("a", Type::Bool);
    leaf.observed.nulls_here_or_above = 3;
    let source = [nullable("s", Type::Struct(vec![leaf]))];
    let inner = || Type::Struct(vec![required("a", Type::Bool)]);
    assert_eq!(changes(&source, &[nullable("s", inner())]), ["Tightened(Unknown) s.a"]);
    assert_eq!(
        changes(&source, &[required("s", inner())]),
        ["Tightened(Unknown) s", "Tightened(AtLeast(3)) s.a"]
    );
}
