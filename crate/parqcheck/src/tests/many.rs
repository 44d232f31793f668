//! Many checks in one run.

use super::files::{empty, numbers};
use super::{alone, columns, compare, folder, inspect, named, under};
use crate::error::Code;
use crate::many::{ManyReport, Run, Split, members};
use crate::policy::Verdict;
use crate::report::render::{Format, render_many};
use crate::report::{JudgeOptions, Report};
use crate::side::Side;

pub fn each<'a>(members: &'a [(&'a str, Side)]) -> Split<'a> {
    Split::Each(members.iter().map(|(name, side)| (*name, side)).collect())
}

fn verdicts<'a>(many: &'a ManyReport) -> Vec<(&'a str, Option<Verdict>)> {
    many.checks.iter().map(|check| (check.name.as_str(), check.report.verdict)).collect()
}

#[test]
fn members_are_subfolders_and_files_that_could_be_tables() {
    let paths = ["orders/", "orders/p", "a.sql", "README.md", "_SUCCESS", ".git/x", "counts.csv"];
    let names: Vec<String> =
        members(paths.into_iter(), Some("x/counts.csv")).into_iter().map(|member| member.name).collect();
    assert_eq!(names, ["a.sql", "orders"]);
}

#[test]
fn a_migration_is_paired_by_name_and_what_repeats_is_accepted_at_once() {
    let (narrow, wide) = (|| columns("optional int32 a;"), || columns("optional int64 a;"));
    let old = [("public.orders", narrow()), ("users.snappy.parquet", narrow()), ("gone", narrow())];
    let new = [("ORDERS.sql", wide()), ("mart.users", wide()), ("fresh", wide())];
    let judged = |options: &JudgeOptions| Run::new(&each(&old), Some(&each(&new)), options).report();
    let many = judged(&JudgeOptions::default());
    assert_eq!(
        verdicts(&many),
        [("orders", Some(Verdict::CoercibleMismatch)), ("users", Some(Verdict::CoercibleMismatch))]
    );
    assert_eq!(many.reason, "The table gone is missing from the target. 2 checks passed.");
    assert_eq!((many.gate.passed, many.repeated[0].title.as_str()), (false, "Type widened: int32 → int64"));
    for format in [Format::Text, Format::Markdown, Format::Html, Format::Junit] {
        let text = render_many(&many, format);
        assert!(["gone", "fresh", "orders", "users"].iter().all(|name| text.contains(name)), "{text}");
    }

    let accepted =
        serde_json::json!({ "accept": [many.repeated[0].acceptance, many.findings[0].acceptance] });
    assert_eq!(judged(&under(&accepted.to_string())).verdict, Some(Verdict::TolerableDrift));
    let strict = judged(&under(r#"{"members": {"Users": {"profile": "strict"}}}"#));
    assert_eq!(
        verdicts(&strict),
        [("orders", Some(Verdict::CoercibleMismatch)), ("users", Some(Verdict::IrreconcilableDrift))]
    );
    assert_eq!(judged(&under(r#"{"members": {"usrs": {}}}"#)).errors[0].code, Code::InvalidPolicy);
}

#[test]
fn one_unreadable_member_hides_no_other() {
    let (data, readers) = (
        columns("optional int32 a;"),
        [("bad.parquet", alone(b"PAR1")), ("good", columns("optional int32 a;"))],
    );
    let many = Run::new(&Split::Whole(&data), Some(&each(&readers)), &JudgeOptions::default()).report();
    assert_eq!(
        (many.verdict, verdicts(&many)),
        (None, vec![("bad", None), ("good", Some(Verdict::ExactMatch))])
    );
}

#[test]
fn a_manifests_table_column_divides_it() {
    let one = numbers("a", &[Some(1)]);
    let tables = [("orders", named("o.parquet", &one)), ("users", named("u.parquet", &one))];
    let options = JudgeOptions {
        manifest: Some("table,rows\npublic.orders,1\nusers,2\nrefunds,3\n".into()),
        ..JudgeOptions::default()
    };
    let many = Run::new(&each(&tables), None, &options).report();
    assert_eq!(
        verdicts(&many),
        [("orders", Some(Verdict::ExactMatch)), ("users", Some(Verdict::IrreconcilableDrift))]
    );
    assert_eq!(many.findings[0].message, "The table refunds is in the manifest, and is not there.");
}

#[test]
fn different_tables_are_not_merged_but_batches_of_one_are() {
    let [orders, users] = ["total", "name"]
        .map(|own| empty(&format!("optional int32 id; optional int32 {own}; optional int32 {own}2;")));
    let error = &folder(&[("lake/orders/p", &orders), ("lake/users/p", &users)]).errors[0];
    assert_eq!(
        (error.code, error.choices.as_deref().unwrap()),
        (Code::SeveralTables, &["lake/orders".to_owned(), "lake/users".to_owned()][..])
    );
    for [first, second] in [["2025/p", "2026/p"], ["k=a/p", "k=b/p"]] {
        assert!(inspect(&folder(&[(first, &orders), (second, &users)])).verdict.is_some());
    }
}

#[test]
fn tables_are_told_apart_as_files_and_under_a_database() {
    let [orders, users] = [["a", "b"], ["c", "d"]]
        .map(|[one, other]| empty(&format!("optional int32 {one}; optional int32 {other};")));
    let code = |[first, second]: [&str; 2]| {
        let side = folder(&[(first, &orders), (second, &users), ("zones/p", &orders)]);
        side.errors.first().map(|error| error.code)
    };
    assert_eq!(code(["orders.parquet", "users.parquet"]), Some(Code::SeveralTables));
    assert_eq!(code(["sales/orders/p", "sales/users/p"]), Some(Code::SeveralTables));
    assert_eq!(code(["part-1.parquet", "part-2.parquet"]), None);
}

#[test]
fn one_name_in_two_schemas_pairs_across_a_project_and_a_lost_table_names_its_consumers() {
    let table = || columns("optional int32 a;");
    let old = [("eu.orders", table()), ("us.orders", table()), ("users", table())];
    let new = [("p.eu.orders", table()), ("p.us.orders", table())];
    let options = under(r#"{"members": {"users": {"consumers": [{"name": "crm", "owner": "sales"}]}}}"#);
    let many = Run::new(&each(&old), Some(&each(&new)), &options).report();
    assert_eq!(many.checks.len(), 2);
    let lost = "The table users is missing from the target, which breaks crm (sales).";
    assert!(render_many(&many, Format::Sql).starts_with(&format!("-- MANUAL: {lost}")));
}

fn lake(tables: &[(&str, &str)]) -> Side {
    let typed = |column: &str| match column.split_once(':') {
        Some((name, ty)) => format!("optional {ty} {name};"),
        None => format!("optional int64 {column};"),
    };
    let file = |columns: &str| empty(&columns.split(' ').map(typed).collect::<String>());
    let files: Vec<_> = tables.iter().map(|(path, columns)| (*path, file(columns))).collect();
    folder(&files.iter().map(|(path, bytes)| (*path, bytes)).collect::<Vec<_>>())
}

#[test]
fn tables_that_are_not_neighbours_are_told_apart() {
    let side =
        lake(&[("customers/p", "id email city"), ("orders/p", "id amount email"), ("products/p", "id sku")]);
    assert_eq!(side.errors[0].code, Code::SeveralTables);
    assert!(lake(&[("old/p", "id user_id"), ("new/p", "id userId")]).errors.is_empty());
}

#[test]
fn a_loss_in_one_of_several_similar_tables_is_not_hidden_by_the_others() {
    let layouts = [
        (["customers/p", "orders/p", "refunds/p"], ["customers/q", "orders/q", "refunds/q"]),
        (
            ["v1/db/customers/p", "v1/db/orders/p", "v1/db/refunds/p"],
            ["Customers/p", "ORDERS/p", "refunds/p"],
        ),
        (
            ["customers_1.parquet", "orders_1.parquet", "refunds_1.parquet"],
            ["customers/p", "orders/p", "refunds/p"],
        ),
        (
            ["d=1/customers/p", "d=1/orders/p", "d=1/refunds/p"],
            ["d=1/customers/p", "d=1/orders/p", "d=1/refunds/p"],
        ),
    ];
    for ([customers, orders, refunds], new) in layouts {
        let old =
            lake(&[(customers, "id at email"), (orders, "id at email total"), (refunds, "id at total")]);
        let loss = |orders: Option<&str>| {
            let tables = [(new[0], "id at email"), (new[2], "id at total")].into_iter();
            let new = lake(&tables.chain(orders.map(|columns| (new[1], columns))).collect::<Vec<_>>());
            let report = compare(&old, &new);
            assert_eq!(report.gate.passed, report.errors.is_empty(), "{orders:?}");
            report.errors.first().map(|error| (error.code, error.message.clone()))
        };
        for (columns, words) in [
            (Some("id at total"), "In orders: email"),
            (Some("id at email total:int32"), "In orders: total"),
            (None, "The target has no orders."),
        ] {
            let (code, message) = loss(columns).unwrap();
            assert!(code == Code::SeveralTables && message.contains(words), "{message}");
        }
        assert_eq!(loss(Some("id at email total")), None);
        assert_eq!(loss(Some("id at email total note")), None);
    }
}

#[test]
fn a_rewrite_that_shuffles_numbered_files_hides_nothing() {
    let old = lake(&[("part-0.parquet", "a b"), ("part-1.parquet", "a")]);
    let new = lake(&[("part-0.parquet", "a"), ("part-1.parquet", "a b")]);
    assert!(compare(&old, &new).gate.passed);
}

#[test]
fn a_name_pairs_by_its_longest_form() {
    let table = || columns("optional int32 a;");
    let (old, new) =
        ([("hr.orders", table()), ("sales.orders", table())], [("sales.orders.parquet", table())]);
    let many = Run::new(&each(&old), Some(&each(&new)), &JudgeOptions::default()).report();
    assert_eq!(verdicts(&many), [("sales.orders", Some(Verdict::ExactMatch))]);
    assert_eq!(many.findings[0].message, "The table hr.orders is missing from the target.");
}

#[test]
fn a_lost_table_with_its_neighbours_columns_is_named() {
    let old = lake(&[("orders/p", "id"), ("archive/p", "id")]);
    let names_it =
        |new: &Side| compare(&old, new).caveats.iter().any(|caveat| caveat.contains("has no archive."));
    assert!(names_it(&lake(&[("orders/p", "id")])));
    assert!(!names_it(&lake(&[("compacted.parquet", "id")])));
}

#[test]
fn databases_of_tables_with_the_same_columns_are_split_by_their_names() {
    let is_split = |old: &[&str], new: &[&str]| {
        let [old, new] = [old, new]
            .map(|paths| [("hr", lake(&paths.iter().map(|path| (*path, "id")).collect::<Vec<_>>()))]);
        !Run::new(&each(&old), Some(&each(&new)), &JudgeOptions::default()).nested().is_empty()
    };
    assert!(is_split(&["orders/p", "archive/p"], &["orders/p"]));
    assert!(is_split(&["orders.parquet", "archive.parquet"], &["orders.parquet"]));
    assert!(is_split(&["refunds/p"], &["returns/p"]));
    assert!(is_split(&["t1/p", "t2/p"], &["t1/p"]));
    assert!(!is_split(&["run_1/p"], &["run_1/p", "run_2/p"]));
    assert!(!is_split(&["data.parquet"], &["orders.parquet"]));
    assert!(!is_split(&["eu/p", "us/p"], &["data.parquet"]));
    assert!(!is_split(&["run_1/p", "run_2/p"], &["run_3/p"]));
    assert!(!is_split(&["k=a/p", "k=b/p"], &["k=a/p"]));
}

#[test]
fn a_lost_table_does_not_pass_against_its_unsplit_neighbour() {
    let old = [("customers", lake(&[("p", "id")])), ("suppliers", lake(&[("p", "id")]))];
    let errors = |new: &Side| {
        let many = Run::new(&each(&old), Some(&Split::Whole(new)), &JudgeOptions::default()).report();
        many.errors.iter().map(|error| error.code).collect::<Vec<_>>()
    };
    assert_eq!(errors(&lake(&[("customers/p", "id")])), [Code::SeveralTables]);
    assert_eq!(errors(&lake(&[("part-0.parquet", "id")])), []);
}

#[test]
fn the_accepted_loss_of_a_table_still_breaks_its_consumers() {
    let table = || columns("optional int32 a;");
    let (old, new) = ([("orders", table()), ("events", table())], [("orders", table())]);
    let passes = |part: &str| {
        let policy =
            format!(r#"{{"members": {{"events": {{"accept": [{{"rule": "table_removed"}}]{part}}}}}}}"#);
        Run::new(&each(&old), Some(&each(&new)), &under(&policy)).report().gate.passed
    };
    assert!(passes(""));
    assert!(!passes(r#", "consumers": [{"name": "funnel", "reads": ["a"]}]"#));
}

#[test]
fn one_check_says_that_it_leaves_out_a_policys_members() {
    let (side, options) =
        (columns("optional int32 a;"), under(r#"{"members": {"orders": {"profile": "strict"}}}"#));
    assert!(
        Report::new(&side, Some(&side), &options).caveats.iter().any(|caveat| caveat.contains("members"))
    );
}

#[test]
fn the_summary_sheet_says_what_is_signed_and_why_parity_fails() {
    let [old, new] = [("old", "optional int32 a; optional int32 tax;"), ("new", "optional int32 a;")].map(
        |(lake, own)| {
            ["orders", "users"].map(|table| (table, named(&format!("{lake}/{table}"), &empty(own))))
        },
    );
    let options = under(r#"{"accept": [{"rule": "column_removed", "column": "tax"}]}"#);
    let html = render_many(&Run::new(&each(&old), Some(&each(&new)), &options).report(), Format::Html);
    let sheet = html.split("<hr>").next().unwrap();
    for fact in ["Source: old<", "Target: new<", "orders: tax", "users: tax"] {
        assert!(sheet.contains(fact), "{fact}");
    }
    let ddl = named("t.sql", b"CREATE TABLE t (a int, tax int) USING delta;");
    let options = JudgeOptions { require_parity: Some(true), ..JudgeOptions::default() };
    let reason = Run::new(&each(&old), Some(&Split::Whole(&ddl)), &options).report().reason;
    assert!(reason.ends_with("needs Parquet files on both sides."), "{reason}");
}
