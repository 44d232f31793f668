//! `scripts/engines/claims.jsonl`: what the product says of each example, for the real engines to confirm.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::{docs, examples, layouts};
use crate::diff::{Guidance, diff};
use crate::engine::assessor::{Assessor, Row};
use crate::engine::case::Case;
use crate::engine::{Engine, Outcome, check};
use crate::generated::assert_fresh;
use crate::judgement::Judgement;
use crate::policy::{self, Policy};
use crate::schema::{Field, Schema};
use crate::side::{Content, Role, Side};
use crate::tests::named;

const RUN: [Engine; 4] = [Engine::Spark, Engine::Duckdb, Engine::Pyarrow, Engine::Polars];

/// An example as the script takes it, and the rows that each engine that is run gets for it.
type Assessed = (Value, [Vec<Row>; 4]);

fn described(fields: &[Field]) -> Value {
    let one = |field: &Field| {
        let label = field.ty.to_string();
        let children = described(field.ty.children());
        let parts = [json!(field.name), json!(label.split('<').next()), json!(field.nullable), children];
        parts.into_iter().chain(field.details().fill.map(|_| json!("default"))).collect::<Value>()
    };
    fields.iter().map(one).collect()
}

fn of_schemas((source, target): examples::Example) -> Assessed {
    let changes =
        target.as_ref().map(|target| diff(&source, target, Guidance::default()).changes).unwrap_or_default();
    let mut example = json!({ "source": described(&source.fields) });
    if let Some(target) = &target {
        example["target"] = described(&target.fields);
    }
    let rows = RUN.map(|engine| check::of_schemas(engine.table(), &source, target.as_ref(), &changes).rows);
    (example, if target.is_some() { rows.map(without_unloadable) } else { rows })
}

fn of_load((source, table): (Schema, Schema)) -> Assessed {
    let rows = RUN.map(|engine| {
        let mut assessor = Assessor::new(&engine.table().load, Some(&source));
        diff(&source, &table, Guidance::default()).changes.iter().for_each(|change| assessor.loaded(change));
        assessor.columns(Role::Source, &source);
        without_unloadable(assessor.rows)
    });
    (json!({ "source": described(&source.fields), "table": described(&table.fields) }), rows)
}

/// A column that cannot be loaded has an example of its own, so a pair with one makes no claim.
fn without_unloadable(mut rows: Vec<Row>) -> Vec<Row> {
    if rows.iter().any(|row| row.side.is_some()) {
        rows.truncate(1);
        rows[0].record = None;
    }
    rows
}

fn table_of(schema: &Schema) -> Side {
    let mut side = named("t.json", br#"[{"name": "n", "type": "INTEGER"}]"#);
    let Content::Declared(declared) = &mut side.content else { unreachable!("{:?}", side.errors) };
    (declared.schema, declared.partition_keys) = (schema.clone(), None);
    side
}

fn of_folder(name: &str, table: Option<&Schema>) -> Assessed {
    let (source, target) = (layouts::folder(name), table.map(table_of));
    let policy = Policy::default();
    let (drafts, changes) = policy::within(&source, Role::Source);
    let findings: Vec<_> = drafts.into_iter().map(|draft| policy.grade(draft)).collect();
    let diff = table.map(|table| policy.diff(source.schema().unwrap(), table));
    let judgement = Judgement {
        source: &source,
        target: target.as_ref(),
        source_schema: source.schema(),
        diff: diff.as_ref(),
        own_changes: &[changes, Vec::new()],
        findings: &findings,
        policy: &policy,
    };
    let mut example = json!({ "folder": name });
    if let Some(table) = table {
        example["table"] = described(&table.fields);
    }
    (example, RUN.map(|engine| check::of_sides(engine.table(), judgement).rows))
}

fn assessed() -> Vec<Assessed> {
    let mut all: Vec<Assessed> = examples::all().into_iter().map(of_schemas).collect();
    all.extend(examples::loads().into_iter().map(of_load));
    all.extend(layouts::names().iter().map(|name| of_folder(name, None)));
    all.extend(examples::folder_loads().iter().map(|(name, table)| of_folder(name, Some(table))));
    all
}

/// The rows that a run bears out: the worst. `None` if anything is unknown.
fn decisive(rows: &[Row]) -> Option<Vec<&Row>> {
    let worst = rows.iter().map(Row::outcome).max();
    let is_known = rows.iter().all(|row| row.outcome() != Outcome::Unknown);
    is_known.then(|| rows.iter().filter(|row| Some(row.outcome()) == worst).collect())
}

/// The outcome, and the option that is advised.
fn claim(rows: &[Row]) -> Option<Value> {
    let worst = decisive(rows)?.first().and_then(|row| row.record);
    let option = worst.and_then(|record| record.option).map(|option| option.id);
    Some(json!([worst.map_or(Outcome::Accepts, |record| record.outcome), option]))
}

#[test]
fn the_claims_to_confirm_are_the_tables() {
    let mut lines = String::new();
    for (mut example, rows) in assessed() {
        let claims: Map<String, Value> = RUN
            .iter()
            .zip(&rows)
            .filter_map(|(engine, rows)| Some((engine.id().into(), claim(rows)?)))
            .collect();
        if !claims.is_empty() {
            example["claims"] = claims.into();
            writeln!(lines, "{example}").unwrap();
        }
    }
    assert_fresh("scripts/engines/claims.jsonl", &lines);
}

#[test]
fn each_record_that_cites_a_run_decides_some_claim() {
    let all = assessed();
    let rows = all.iter().flat_map(|(_, rows)| rows).filter_map(|rows| decisive(rows)).flatten();
    let run: Vec<_> = rows.filter_map(|row| row.record).collect();
    let mut idle = Vec::new();
    for (engine, sheet) in docs::sheets().into_iter().filter(|(engine, _)| RUN.contains(engine)) {
        for record in sheet.records.iter().filter(|record| record.outcome != Outcome::Unknown) {
            // An accepted column has no row, and every type has an example.
            let accepts_columns = record.outcome == Outcome::Accepts
                && matches!(record.cases, [Case::Types(_) | Case::Column(_)]);
            if !accepts_columns && !run.iter().any(|known| std::ptr::eq(*known, record)) {
                idle.push(format!("{} {}: {:?}", engine.id(), sheet.heading, record.cases));
            }
        }
    }
    assert_eq!(idle, [""; 0]);
}
