//! Schemas that are written down as text.

use serde::{Deserialize, Serialize};

use crate::schema::{Remark, Schema};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SchemaFormat"))]
pub enum Format {
    Contract,
    Sql,
    Spark,
    Bigquery,
    Avro,
    Protobuf,
    JsonSchema,
    JsonSample,
}

/// What the user said about a text. Whatever is missing is taken from the text itself.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub format: Option<Format>,
    pub dialect: Option<crate::dialect::Dialect>,
    /// A table, message or record, where the text holds several.
    pub table: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub schema: Schema,
    pub format: Format,
    pub dialect: Option<crate::dialect::Dialect>,
    /// The table, message or record that was read.
    pub table: Option<String>,
    /// All that the text holds, when there are several.
    pub tables: Vec<String>,
    /// `None` when the text states no layout.
    pub partition_keys: Option<Vec<String>>,
    /// Whether the schema's owner matches names ignoring case, as SQL does.
    pub ignores_case: bool,
    /// A contract's policy.
    pub policy: Option<serde_json::Value>,
    /// How many records a sample was inferred from.
    pub records: Option<u64>,
    pub remarks: Vec<Remark>,
}
