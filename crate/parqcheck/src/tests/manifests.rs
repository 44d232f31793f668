//! A delivery against its manifest, and a table against a warehouse's counts.

use super::files::numbers;
use super::{folder, found};
use crate::error::Code;
use crate::report::{JudgeOptions, Report};
use crate::side::Side;

fn delivery() -> Side {
    let [one, two] = [1, 2].map(|rows| numbers("a", &vec![Some(1); rows]));
    folder(&[
        ("r=eu/day=2025-03-03/a.parquet", &one),
        ("r=us/day=2025-03-03/b.parquet", &one),
        ("r=us/day=2025-03-04/b.parquet", &two),
        ("manifest.csv", &b"x,y".to_vec()),
    ])
}

fn against<'a>(side: &'a Side, text: &str) -> Report<'a> {
    let options = JudgeOptions {
        manifest: Some(text.into()),
        manifest_name: Some("in/manifest.csv".into()),
        ..JudgeOptions::default()
    };
    Report::new(side, None, &options)
}

#[test]
fn one_list_reads_the_same_however_it_was_saved() {
    let side = delivery();
    for text in [
        "file,rows\nr=eu/day=2025-03-03/a.parquet,1\nr=us/day=2025-03-03/b.parquet,1\nr=us/day=2025-03-04/b.parquet,2\n",
        "\u{feff}Delivery;\r\n;\r\nFile Name;Row Count\r\na.parquet;1\r\n\r\nr=us\\day=2025-03-03\\b.parquet;1,0\r\n./r=us/day=2025-03-04/b.parquet;2\r\nTotal;4\r\n",
        r#"{"entries": [{"url": "s3://b/t/r=eu/day=2025-03-03/a.parquet", "meta": {"record_count": 1}},
            {"url": "s3://b/t/r=us/day=2025-03-03/b.parquet", "meta": {"record_count": 1}},
            {"url": "s3://b/t/r=us/day=2025-03-04/b.parquet", "meta": {"record_count": 2}}]}"#,
        "    day     | count\n------------+-------\n 2025-03-03 |     2\n 2025-03-04 |     2\n(2 rows)\n",
        "{\"DAY\": \"2025-03-03 00:00:00\", \"n\": 2}\n{\"DAY\": \"2025-03-04\", \"n\": 2}\n",
        "order_date\tCOUNT(*)\n2025-03-03\t2\n2025-03-04\t2\n",
        "count\n4\n",
        "Total rows,4\n\nday,No. of rows\n2025-03-03,2\n2025-03-04,2\n",
        "day,rec_cnt\n2025-03-03,2\n2025-03-04,2\n",
        "+---+\n| day | count(id) |\n+---+\n| 2025-03-03 | 2 |\n| 2025-03-04 | 2 |\n+---+\n2 rows in set (0.00 sec)\n",
    ] {
        assert_eq!(found(&against(&side, text)), [""; 0], "{text}");
    }
}

#[test]
fn missing_short_and_extra_are_each_named_with_both_counts() {
    let side = delivery();
    let messages =
        |text| against(&side, text).findings.into_iter().map(|finding| finding.message).collect::<Vec<_>>();
    assert_eq!(
        messages("day,rows\n2025-03-03,\"1,200\"\n2025-03-05,7\n"),
        [
            "day=2025-03-03 has 2 rows, but the manifest says 1,200.",
            "day=2025-03-04 has 2 rows, and is not in the manifest.",
            "day=2025-03-05 is in the manifest with 7 rows, and is not there."
        ]
    );
    let report = against(
        &side,
        "path,rows,md5\na.parquet,3,x\nr=us/day=2025-03-03/b.parquet,1,x\nr=us/day=2025-03-09/b.parquet,2,x\n",
    );
    assert_eq!(found(&report), ["file_missing", "count_mismatch", "file_unlisted"]);
    assert!(report.unproved[0].contains("checksums"));
}

#[test]
fn what_is_ambiguous_is_an_error_with_its_line() {
    let side = delivery();
    for (text, line, cause) in [
        ("file,rows\n\na.parquet,1.200\n", Some(3), "thousands or a fraction"),
        ("file,rows\na.parquet,1,200\n", Some(2), "more cells"),
        ("file,rows\nb.parquet,1\n", Some(2), "Several files"),
        ("file,rows\na.parquet,1\na.parquet,1\n", Some(3), "twice"),
        ("file,rows\n../a.parquet,1\n", Some(2), "leads out"),
        ("file,rows\na.parquet,\n", Some(2), "is empty"),
        ("day,rows\n03/04/2025,1\n", Some(2), "one way only"),
        ("status,rows\npaid,1\n", None, "Group by r and day"),
        ("file,rows,records\na.parquet,1,1\n", None, "mean the same"),
        ("a.parquet,1\n", None, "header"),
    ] {
        let error = against(&side, text).errors.remove(0);
        assert!(
            (error.code, error.line) == (Code::InvalidManifest, line) && error.message.contains(cause),
            "{error:?}"
        );
    }
}

#[test]
fn a_manifest_beside_the_data_is_pointed_out() {
    let side = delivery();
    assert!(super::inspect(&side).caveats[0].starts_with("manifest.csv looks like a manifest"));
}

#[test]
fn a_wrong_total_and_a_missing_count_are_not_passed_over() {
    let side = delivery();
    let report = against(&side, "day,rows\n2025-03-03,2\n2025-03-04,2\nTotal,9\n");
    assert_eq!((report.errors[0].code, report.errors[0].line), (Code::InvalidManifest, Some(4)));
    for (text, cause) in [
        ("file,bytes,Zeilen\na.parquet,1,99\n", "\"Zeilen\" holds numbers"),
        ("file,md5,row_no\na.parquet,x,1\n", "\"row_no\" holds numbers"),
        ("Total rows,5\n\nfile,rows\na.parquet,1\n", "\"Total rows\" is 5"),
        (r#"{"total_rows": 5, "files": [{"path": "a.parquet", "rows": 1}]}"#, "\"total_rows\" is 5"),
        (r#"{"file_count": 2, "files": {"a.parquet": {"rows": 1}}}"#, "\"file_count\" is 2"),
        ("day,count(distinct id)\n2025-03-03,1\n", "No row names a count"),
    ] {
        assert!(against(&side, text).errors[0].message.contains(cause), "{text}");
    }
    let caveats = against(&side, "file,bytes,mtime\na.parquet,1,1740000000\n").caveats.concat();
    assert!(caveats.contains("no count of rows") && caveats.contains("mtime"), "{caveats}");
}

#[test]
fn since_hides_nothing_that_the_manifest_lists() {
    let side = delivery();
    let rules = |text: &str| {
        let options = JudgeOptions {
            manifest: Some(text.into()),
            since: Some("2025-03-04".into()),
            ..JudgeOptions::default()
        };
        let findings = Report::new(&side, None, &options).findings;
        let rules = findings.iter().map(|finding| finding.rule.record().id);
        rules.filter(|id| *id != "unexpected_file").collect::<Vec<_>>()
    };
    assert_eq!(rules("day,rows\n2025-03-03,9\n2025-03-04,2\n"), ["count_mismatch"]);
    assert_eq!(rules("file,rows\na.parquet,9\nr=us/day=2025-03-04/b.parquet,2\n"), ["count_mismatch"]);
    assert_eq!(rules("day,rows\n2025-03-04,2\n"), [""; 0]);
}
