mod tables;

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::diff::{Guidance, diff};
use crate::schema::testing::{nullable, required, schema};
use crate::schema::{Family, Field, Path, Type, Unit, Zone};

fn remedy(dialect: Dialect, source: &[Field], target: &[Field]) -> Remedy {
    let (source, target) = (schema(source), schema(target));
    write(
        dialect,
        Some("shop.orders"),
        &source,
        &target,
        &diff(&source, &target, Guidance::default()).changes,
    )
}

fn in_every_dialect(source: &[Field], target: &[Field]) -> String {
    let section = |dialect: Dialect| {
        let Remedy { alter, select, .. } = remedy(dialect, source, target);
        format!("==== {}\n{alter}\n{select}", dialect.id())
    };
    Dialect::ALL.map(section).join("\n")
}

fn int(name: &str, bits: u8) -> Field {
    nullable(name, Type::Int(bits))
}

fn record(name: &str, fields: impl Into<Vec<Field>>) -> Field {
    nullable(name, Type::Struct(fields.into()))
}

#[test]
fn flat_columns() {
    let mut email = nullable("email", Type::String);
    email.observed.own_nulls = 2;
    let source = [
        int("id", 64),
        int("user_id", 32),
        nullable("price", Type::Decimal { precision: 9, scale: 4 }),
        email,
        nullable("seen", Type::Timestamp(Unit::Micro, Zone::Local)),
        nullable("body", Type::String),
        nullable("hits", Type::Uint(64)),
    ];
    let target = [
        int("id", 32),
        int("userId", 32),
        nullable("price", Type::Decimal { precision: 12, scale: 2 }),
        required("email", Type::String),
        nullable("seen", Type::Timestamp(Unit::Micro, Zone::Utc)),
        nullable("body", Type::Binary),
        required("day", Type::Date),
    ];
    insta::assert_snapshot!(in_every_dialect(&source, &target));
}

#[test]
fn nested_columns() {
    let map_of = |value| Type::map(required("", Type::String), value);
    let source = [
        record("address", [int("zip", 64), int("floor_no", 32), nullable("city", Type::String)]),
        nullable("items", Type::list(record("", [int("sku", 32), int("count", 64)]))),
        nullable("scores", Type::list(int("", 64))),
        nullable("stock", map_of(record("", [int("left", 64)]))),
    ];
    let target = [
        record("address", [int("floorNo", 32), int("zip", 32)]),
        nullable("items", Type::list(record("", [int("count", 64), int("sku", 32)]))),
        nullable("scores", Type::list(int("", 32))),
        nullable("stock", map_of(record("", [int("left", 32), nullable("sold", Type::Bool)]))),
        nullable("city", Type::String),
    ];
    insta::assert_snapshot!(in_every_dialect(&source, &target));
}

#[test]
fn nothing_is_written_when_nothing_is_needed() {
    for dialect in Dialect::ALL {
        let relaxed = remedy(dialect, &[required("a", Type::Bool)], &[nullable("a", Type::Bool)]);
        assert_eq!(relaxed, Remedy { dialect, alter: String::new(), select: String::new(), lossy: false });
    }
}

#[test]
fn a_widening_needs_only_a_cast_and_loses_nothing() {
    let Remedy { alter, select, lossy, .. } = remedy(Dialect::Duckdb, &[int("a", 32)], &[int("a", 64)]);
    assert_eq!(
        (&*alter, &*select, lossy),
        ("", "SELECT\n  CAST(\"a\" AS BIGINT) AS \"a\"\nFROM source_table;\n", false)
    );
}

#[test]
fn a_column_is_never_widened_to_a_type_that_the_dialect_lacks() {
    let decimal = |scale| [nullable("a", Type::Decimal { precision: 38, scale })];
    assert!(
        remedy(Dialect::Duckdb, &decimal(10), &decimal(0)).alter.starts_with("-- MANUAL a: no DuckDB type")
    );
    assert!(remedy(Dialect::Postgres, &decimal(10), &decimal(0)).alter.contains("TYPE DECIMAL(48,10)"));
}

#[test]
fn whole_numbers_seen_in_a_sample_decide_the_width() {
    let mut huge = nullable("a", Type::Open(Family::Integer));
    huge.observed.integers = Some(Box::new((0, 1 << 70)));
    assert!(remedy(Dialect::Duckdb, &[huge], &[int("a", 32)]).alter.contains("TYPE DECIMAL(38,0)"));
}

#[test]
fn names_that_a_policy_swaps_are_selected_crosswise_and_not_renamed() {
    let (source, target) = (schema([int("a", 32), int("b", 32)]), schema([int("b", 32), int("a", 32)]));
    let renames =
        BTreeMap::from([("a", "b"), ("b", "a")].map(|(old, new)| (Path::column(old), Path::column(new))));
    let changes = diff(&source, &target, Guidance { renames: &renames, ..Guidance::default() }).changes;
    let Remedy { alter, select, .. } = write(Dialect::Spark, None, &source, &target, &changes);
    assert_eq!(select, "SELECT\n  `a` AS `b`,\n  `b` AS `a`\nFROM source_table;\n");
    assert_eq!(alter, "");
}

#[test]
fn types_with_no_cast_between_them_yield_a_marked_null() {
    let select = remedy(Dialect::Duckdb, &[int("a", 64)], &[nullable("a", Type::Date)]).select;
    assert!(
        select.contains("-- LOSSY a: int64 to date has no cast") && select.contains("CAST(NULL AS DATE)")
    );
}

#[test]
fn a_required_column_is_never_given_null() {
    let select =
        remedy(Dialect::Duckdb, &[required("a", Type::Int(32))], &[required("a", Type::Date)]).select;
    assert!(select.contains("CAST('1970-01-01' AS DATE)") && !select.contains("NULL"), "{select}");
}

#[test]
fn names_that_sql_cannot_use_are_left_to_the_reader() {
    let inside = |fields: &[Field]| vec![record("s", fields)];
    for (source, target) in [
        (vec![int("id", 64), int("ID", 64)], vec![int("ID", 32), int("id", 32)]),
        (vec![int("", 64)], vec![int("", 32)]),
        (inside(&[int("a", 64), int("A", 64)]), inside(&[int("a", 32)])),
    ] {
        for dialect in Dialect::ALL {
            let Remedy { alter, select, .. } = remedy(dialect, &source, &target);
            for script in [alter, select] {
                assert!(
                    !script.is_empty() && script.lines().all(|line| line.starts_with("-- MANUAL")),
                    "{script}"
                );
            }
        }
    }
}

#[test]
fn durations_are_scaled_between_units() {
    let lasting = |units: [Unit; 2]| {
        [("a", units[0]), ("b", units[1])].map(|(name, unit)| nullable(name, Type::Duration(unit)))
    };
    insta::assert_snapshot!(in_every_dialect(
        &lasting([Unit::Milli, Unit::Nano]),
        &lasting([Unit::Micro; 2])
    ));
}

#[test]
fn json_and_variants_are_made_by_each_dialects_functions() {
    let source = [
        nullable("text", Type::String),
        record("nested", [int("a", 32)]),
        nullable("back", Type::Json),
        nullable("parsed", Type::Json),
        record("packed", [int("a", 32)]),
    ];
    let target = [
        nullable("text", Type::Json),
        nullable("nested", Type::Json),
        nullable("back", Type::String),
        nullable("parsed", Type::Variant),
        nullable("packed", Type::Variant),
        required("extra", Type::Json),
    ];
    let selects = Dialect::ALL.map(|dialect| {
        let select = remedy(dialect, &source, &target).select;
        let code: Vec<&str> = select.lines().filter(|line| !line.trim_start().starts_with("--")).collect();
        format!("==== {}\n{}", dialect.id(), code.join("\n"))
    });
    insta::assert_snapshot!(selects.join("\n"));
}

#[test]
fn a_number_of_no_stated_scale_is_not_rounded_in_silence() {
    let cents = [nullable("a", Type::Decimal { precision: 12, scale: 2 })];
    for family in [Family::Number, Family::Decimal] {
        assert!(remedy(Dialect::Postgres, &[nullable("a", Type::Open(family))], &cents).lossy);
    }
}

#[test]
fn nanoseconds_are_neither_cut_nor_overflowed_in_silence() {
    let instant = |unit| nullable("a", Type::Timestamp(unit, Zone::Utc));
    assert!(remedy(Dialect::Spark, &[nullable("a", Type::Int96)], &[instant(Unit::Micro)]).lossy);
    let mut far = instant(Unit::Micro);
    far.observed.exceeds_nanoseconds = true;
    let Remedy { alter, lossy, .. } = remedy(Dialect::Trino, &[far], &[instant(Unit::Nano)]);
    assert!(lossy && alter.starts_with("-- MANUAL a: no Trino type holds both"), "{alter}");
}

#[test]
fn expansion_is_turned_off_before_a_name_that_would_expand() {
    let alter = remedy(Dialect::Spark, &[int("${env:HOME}", 32)], &[]).alter;
    assert!(alter.starts_with("SET spark.sql.variable.substitute=false;\n"));
}

#[test]
fn ten_thousand_changes_are_a_statement_each() {
    let columns = |bits| (0..10_000).map(|index| int(&format!("c{index}"), bits)).collect::<Vec<_>>();
    assert_eq!(remedy(Dialect::Duckdb, &columns(64), &columns(32)).alter.lines().count(), 10_000);
}

/// What is left of `sql` without its comments, strings and quoted names.
fn code(dialect: Dialect, sql: &str) -> String {
    let has_backslashes = |mark| match dialect {
        Dialect::Bigquery => true,
        Dialect::Spark | Dialect::Hive | Dialect::Snowflake | Dialect::Redshift | Dialect::Mysql => {
            mark == '\''
        }
        _ => false,
    };
    let (mut code, mut letters) = (String::new(), sql.chars());
    while let Some(letter) = letters.next() {
        let end = match letter {
            '-' if letters.as_str().starts_with('-') => &['\n', '\r'][..],
            '\'' | '"' | '`' => &[letter],
            _ => {
                code.push(letter);
                continue;
            }
        };
        while let Some(inner) = letters.next().filter(|inner| !end.contains(inner)) {
            if inner == '\\' && has_backslashes(letter) {
                letters.next();
            }
        }
    }
    code
}

fn any_fields() -> impl Strategy<Value = Vec<Field>> {
    let scalars = vec![
        Type::Null,
        Type::Int(8),
        Type::Uint(64),
        Type::Float(16),
        Type::Decimal { precision: 76, scale: 40 },
        Type::String,
        Type::Binary,
        Type::Int96,
        Type::Time(Unit::Nano),
        Type::Timestamp(Unit::Second, Zone::Local),
        Type::Variant,
        Type::Geometry { crs: "\n§'".into() },
        Type::Open(Family::Any),
    ];
    let field = |ty: BoxedStrategy<Type>| {
        let name = prop_oneof!["[aAb]", r#"(["'`\\\n\r;\x00]|--|\*/|\$\{x\}|\$0){1,3}§"#];
        (name, ty, any::<bool>()).prop_map(|(name, ty, nullable)| Field::new(name, ty, nullable))
    };
    let ty = prop::sample::select(scalars).prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(field(inner.clone()), 0..3).prop_map(Type::Struct),
            field(inner.clone()).prop_map(Type::list),
            (field(inner.clone()), field(inner)).prop_map(|(key, value)| Type::map(key, value)),
        ]
    });
    prop::collection::vec(field(ty.boxed()), 0..5)
}

proptest! {
    #[test]
    fn hostile_names_stay_text(source in any_fields(), target in any_fields()) {
        for dialect in Dialect::ALL {
            let Remedy { alter, select, .. } = remedy(dialect, &source, &target);
            for sql in [alter, select] {
                prop_assert!(!code(dialect, &sql).contains(['§', '$', '\\']) && !sql.contains('\0'), "{sql}");
            }
        }
    }
}
