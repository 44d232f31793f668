use serde::Serialize;

use super::columns::{Column, Describer};
use super::files::{self, FileDetail, SchemaGroup};
use super::offenders::Offenders;
use super::partitions::{self, Charts, PartitionSummary, TimeAxis};
use crate::dataset::Dataset;
use crate::dialect::Dialect;
use crate::schema::Fingerprint;
use crate::side::{Declared, SchemaFormat, Side, Skipped};
use crate::timeline::{self, Entry};

/// What was read of one side.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema), ts(rename = "SideReport"))]
pub struct Summary<'a> {
    pub name: &'a str,
    /// `null` when nothing could be read.
    pub fingerprint: Option<String>,
    pub shape_fingerprint: Option<String>,
    /// The files that gave a schema, or a table's live data files.
    pub files: usize,
    /// Those stored, a table's deleted ones included. `null` for a declared schema, and where a log does not say.
    pub rows: Option<u64>,
    /// The size of the files that were opened.
    pub bytes: u64,
    pub bytes_read: u64,
    pub columns: Vec<Column<'a>>,
    /// `null` when the side states no layout.
    pub partition_keys: Option<Vec<String>>,
    /// How a text was read; `null` for Parquet.
    pub declared: Option<Reading<'a>>,
    /// Present for a Delta Lake or Iceberg table.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub table: Option<super::TableSummary<'a>>,
    /// Empty text stands for a writer that did not name itself.
    pub writers: Vec<&'a str>,
    /// Commonest first.
    pub groups: Vec<SchemaGroup<'a>>,
    /// In natural order.
    pub partitions: Vec<PartitionSummary<'a>>,
    /// Control charts over the partitions, when there are several.
    pub hints: Option<Charts>,
    /// `null` unless the partition keys spell a date.
    pub axis: Option<TimeAxis<'a>>,
    /// What happened, oldest first. Empty without an axis.
    pub timeline: Vec<Entry>,
    /// What the query of `where` and `columns` would read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub scan: Option<super::scan::Scan>,
    /// Its files that are named as manifests are.
    pub manifests: Vec<&'a str>,
    pub offenders: Offenders,
    pub file_details: Vec<FileDetail<'a>>,
    pub skipped: &'a [Skipped],
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Reading<'a> {
    pub format: SchemaFormat,
    pub dialect: Option<Dialect>,
    pub table: Option<&'a str>,
    /// All that the text holds, when there are several.
    pub tables: &'a [String],
    /// How many records a sample was inferred from.
    pub records: Option<u64>,
}

impl<'a> Summary<'a> {
    pub fn new(side: &'a Side, with_bounds: bool) -> Self {
        Self::listing(side, with_bounds, usize::MAX)
    }

    /// With no more than the first `most` files and partitions.
    pub(super) fn listing(side: &'a Side, with_bounds: bool, most: usize) -> Self {
        let (schema, dataset) = (side.schema(), side.dataset());
        let evidence =
            dataset.map(|dataset| dataset.evidence(&mut dataset.slices.iter())).unwrap_or_default();
        let mut describer = Describer { evidence: evidence.into_iter(), with_bounds };
        let fields = schema.map_or(&[][..], |schema| &schema.fields);
        let timeline = timeline::of_side(side);
        Self {
            name: &side.name,
            fingerprint: side.fingerprint().map(|fingerprint| fingerprint.to_string()),
            shape_fingerprint: schema.map(|schema| Fingerprint::shape(schema).to_string()),
            files: match &side.table {
                Some(table) => table.files().len(),
                None => dataset.map_or(usize::from(schema.is_some()), |dataset| dataset.files.len()),
            },
            rows: side.table.as_ref().and_then(|table| table.stored_rows()).or(dataset.map(Dataset::rows)),
            table: side.table.as_deref().map(super::TableSummary::new),
            bytes: side.bytes,
            bytes_read: side.bytes_read,
            columns: fields.iter().map(|field| describer.column(field, None)).collect(),
            partition_keys: side.partition_keys(),
            declared: side.declared().map(Reading::new),
            writers: dataset.map(files::writers).unwrap_or_default(),
            groups: dataset.map(files::groups).unwrap_or_default(),
            partitions: dataset.map(|dataset| partitions::partitions(dataset, 0, most)).unwrap_or_default(),
            hints: dataset.filter(|dataset| dataset.slices.len() > 1).map(partitions::hints),
            axis: dataset
                .and_then(|dataset| Some(partitions::time_axis(dataset, dataset.axis.as_ref()?, &timeline))),
            timeline,
            scan: None,
            manifests: side
                .strays
                .iter()
                .chain(side.skipped.iter().map(|it| &it.file))
                .map(String::as_str)
                .filter(|path| crate::manifest::may_be_one(path))
                .collect(),
            offenders: Offenders::default(),
            file_details: dataset.map(|dataset| files::file_details(dataset, 0, most)).unwrap_or_default(),
            skipped: &side.skipped,
        }
    }
}

impl<'a> Reading<'a> {
    fn new(declared: &'a Declared) -> Self {
        let Declared { format, dialect, records, .. } = *declared;
        Self { format, dialect, table: declared.table.as_deref(), tables: &declared.tables, records }
    }
}
