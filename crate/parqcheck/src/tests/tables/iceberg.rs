use serde_json::{Value, json};

use super::{Folder, counts, timeline};
use crate::dataset::parity::Agreement;
use crate::error::Code;
use crate::policy::{Policy, Rule};
use crate::report::{compare_versions, downloads};
use crate::side::ReadOptions;
use crate::table::Transform;
use crate::tests::{compare, found, inspect, named};

const CURRENT: (u64, usize, Option<u64>, Option<u64>) = (6, 3, Some(4), Some(4));
const CHANGES: [&str; 4] = [
    "3 id renamed to key",
    "3 qty changed from int32 to int64",
    "4 note was dropped",
    "5 note appeared, as string",
];

fn table() -> Folder {
    Folder::fixture("iceberg")
}

fn metadata(table: &Folder, version: u64) -> Value {
    serde_json::from_slice(&table.0[&table.path(&format!("metadata/{version:05}-"))]).unwrap()
}

/// With another form of the manifest of its last file.
fn with_manifest(form: &str) -> Folder {
    let (table, forms) = (table(), Folder::fixture("manifests"));
    let newest = table.path("03-03");
    let commit = &newest[newest.len() - 20..newest.len() - ".parquet".len()];
    let path = table.path(&format!("{commit}-m0"));
    table.with(&path, forms.0[&forms.path(form)].clone())
}

#[test]
fn a_copied_table_is_read_by_its_field_ids() {
    let (table, side) = (table(), table().read());
    assert_eq!((counts(&side), counts(&table.log_only())), (CURRENT, CURRENT));
    assert_eq!([0, 2].map(|version| counts(&table.at(version)).2), [Some(0), Some(3)]);
    assert_eq!(timeline(&side), CHANGES);
    let report = inspect(&side);
    assert_eq!(found(&report), [""; 0]);
    // The old files' `note` is another column.
    assert_eq!(report.source.columns[3].nulls, Some(3));
    assert_eq!(report.source.axis.unwrap().periods[2].name, "2025-03-03");
    let versions = report.source.table.unwrap().versions;
    assert_eq!(
        (versions[1].changes[0].rule, versions[2].operation),
        (Rule::PartitionKeyAdded, Some("append"))
    );
    let key = &side.table.as_ref().unwrap().log.shape.partitioning[0];
    assert_eq!((key.source.as_ref().unwrap().to_string(), &key.transform), ("at".into(), &Transform::Day));
    let contract = downloads::contract(&side, &Policy::default()).unwrap();
    assert_eq!(found(&compare(&side, &named("c.json", contract.as_bytes()))), [""; 0]);
}

#[test]
fn a_column_that_is_dropped_and_added_again_has_lost_its_values() {
    let table = table();
    assert_eq!(found(&compare(&table.at(3), &table.at(5))), ["column_removed note", "column_added note"]);
    let rules = compare_versions(&table.read(), [2, 3], &Policy::default()).unwrap();
    assert_eq!(
        rules.iter().map(|finding| finding.rule).collect::<Vec<_>>(),
        [Rule::ColumnRenamed, Rule::TypeWidened]
    );
}

#[test]
fn a_key_that_keeps_its_name_under_another_transform_has_changed() {
    let [four, eight] = ["bucket[4]", "bucket[8]"].map(|transform| {
        let text = metadata(&table(), 6)
            .to_string()
            .replace(r#""transform":"day""#, &format!(r#""transform":"{transform}""#));
        table().with(&table().path("metadata/00006-"), text).log_only()
    });
    assert_eq!(found(&compare(&four, &four)), [""; 0]);
    let report = compare(&four, &eight);
    assert_eq!(report.findings[0].rule, Rule::PartitionTypeChanged);
    assert!(report.reason.contains("bucket[4] in the source, and bucket[8]"), "{}", report.reason);
}

#[test]
fn the_current_metadata_is_found_by_hint_or_number_and_a_tie_is_asked() {
    let hinted = table().with("metadata/version-hint.text", "2\n").read();
    assert_eq!((counts(&hinted).0, inspect(&hinted).caveats.len()), (2, 1));
    assert_eq!(table().with("metadata/version-hint.text", "7").error().0, Code::CorruptLog);
    let odd = table().with("metadata/final.metadata.json", "{}").read();
    assert!(inspect(&odd).caveats[0].contains("final.metadata.json has no number"));
    let tied = table().with("metadata/00006-x.metadata.json", metadata(&table(), 2).to_string());
    assert_eq!(tied.read().errors[0].choices.as_ref().unwrap().len(), 2);
    let chosen =
        tied.read_with(ReadOptions { table: Some("00006-x.metadata.json".into()), ..ReadOptions::default() });
    assert_eq!(counts(&chosen).1, 2);
}

#[test]
fn a_metadata_file_or_folder_alone_gives_the_schema_and_history() {
    let side = named("x/00006-a.metadata.json", metadata(&table(), 6).to_string().as_bytes());
    assert_eq!((counts(&side), timeline(&side)), ((6, 0, None, None), CHANGES.map(String::from).into()));
    assert_eq!(side.schema(), table().read().schema());
    assert_eq!(counts(&Folder::fixture("iceberg/metadata").read()), CURRENT);
    let cleaned = table().without(&["metadata/00002"]).read();
    assert!(inspect(&cleaned).notes.iter().any(|note| note.message.contains("back to version 3")));
}

#[test]
fn a_long_history_is_searched_and_not_read_whole() {
    let (mut long, table) = (table().without(&[".json"]), table());
    let texts = [2, 3, 6].map(|version| metadata(&table, version).to_string());
    for version in 0..1000 {
        let text = &texts[usize::from(version >= 333) + usize::from(version >= 334)];
        long = long.with(&format!("metadata/{version:05}-a.metadata.json"), text.as_str());
    }
    let side = long.log_only();
    assert_eq!(timeline(&side).iter().map(|entry| &entry[..3]).collect::<Vec<_>>(), ["333", "333", "334"]);
    assert!(side.bytes_read < 40 * texts[2].len() as u64);
    assert_eq!(inspect(&side).source.table.unwrap().versions.len(), 1000);
}

#[test]
fn manifests_in_every_codec_are_read_and_other_data_formats_refused() {
    assert_eq!(["snappy", "zstd"].map(|form| counts(&with_manifest(form).read())), [CURRENT; 2]);
    let error = &with_manifest("orc").read().errors[0];
    assert!(error.code == Code::TableFormat && error.message.contains("ORC"));
}

#[test]
fn a_file_that_is_listed_twice_is_warned_of() {
    let table = table();
    let manifests: Vec<&String> = table.0.keys().filter(|path| path.ends_with("-m0.avro")).collect();
    let side = table.clone().with(manifests[0], table.0[manifests[1]].clone()).read();
    assert_eq!(counts(&side).3, None);
    assert!(inspect(&side).caveats.iter().any(|caveat| caveat.contains("more than once")));
}

#[test]
fn an_equality_delete_hides_the_count_of_its_partition() {
    let (table, side) = (with_manifest("equality"), with_manifest("equality").read());
    assert_eq!(counts(&side), (6, 2, Some(3), None));
    let parity = compare(&side, &table.at(5)).parity.unwrap();
    assert_eq!(
        parity.partitions.iter().map(|each| each.rows).collect::<Vec<_>>(),
        [Agreement::Unavailable, Agreement::Equal]
    );
    assert_eq!(found(&inspect(&table.without(&["03-03"]).read())), ["file_missing"]);
}

#[test]
fn a_required_column_needs_a_default_for_the_older_files() {
    let with = |more: Value| {
        let (table, mut field) = (table(), json!({"id": 9, "name": "n", "type": "int", "required": true}));
        field.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let mut next = metadata(&table, 6);
        next["schemas"].as_array_mut().unwrap().last_mut().unwrap()["fields"]
            .as_array_mut()
            .unwrap()
            .push(field);
        table.with("metadata/00007-a.metadata.json", next.to_string()).read()
    };
    assert_eq!(found(&inspect(&with(json!({})))), ["file_contradicts_table n"]);
    let side = with(json!({"initial-default": 1}));
    assert_eq!((found(&inspect(&side)).len(), inspect(&side).source.columns[4].nulls), (0, None));
}

#[test]
fn files_without_ids_are_read_through_the_name_mapping() {
    let (table, file) = (table(), super::data());
    let table = table.clone().with(&table.path("03-03"), file);
    assert_eq!(found(&inspect(&table.read())), ["count_mismatch", "file_contradicts_table"]);
    let mut next = metadata(&table, 6);
    next["properties"]["schema.name-mapping.default"] =
        json!([{"field-id": 2, "names": ["n"]}]).to_string().into();
    let side = table.with("metadata/00007-a.metadata.json", next.to_string()).read();
    assert_eq!(
        (found(&inspect(&side)), inspect(&side).source.columns[1].nulls),
        (vec!["count_mismatch".into()], Some(1))
    );
}

#[test]
fn a_scan_knows_the_tables_names_and_its_partitions() {
    let files_kept = |filter: &str| {
        let query = crate::query::Query { filter: filter.into(), columns: None };
        let side =
            table().read_with(ReadOptions { queries: Some(vec![query.clone()]), ..ReadOptions::default() });
        side.scan(&query).unwrap().unwrap().kept.files
    };
    // The files call it `id`.
    assert_eq!(files_kept("key IS NOT NULL"), 3);
    // In two of them, it is a column that was dropped.
    assert_eq!(files_kept("note IS NOT NULL"), 1);
    assert_eq!(files_kept("at >= '2025-03-03'"), 1);
}
