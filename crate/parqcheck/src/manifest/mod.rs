//! A vendor's list of files, or a warehouse's counts by partition.
//!
//! - `sheet` and `json` read the text into a `grid`, whose `header` says what each column is, and whose `totals` must add up.
//! - `files` and `partitions` hold the entries against a side.

mod count;
mod files;
mod grid;
mod header;
mod json;
mod partitions;
mod read;
mod sheet;
mod totals;

pub use files::is_named;
pub use partitions::{PartitionCount, partition_counts};
pub use read::{Entry, Manifest};

pub(crate) use files::discrepancies;

/// Whether a file beside the data is named as manifests are.
pub fn may_be_one(path: &str) -> bool {
    let name = crate::dataset::listing::file_name(path).to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_text = ["", "csv", "tsv", "txt", "json", "jsonl", "ndjson"].contains(&extension);
    extension == "manifest"
        || (is_text && ["manifest", "control", "count", "inventory"].iter().any(|word| stem.contains(word)))
}
