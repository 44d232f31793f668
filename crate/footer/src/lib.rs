//! A Parquet footer's schema, and its evidence about the rows.
//!
//! - [`probe`] finds the footer, and [`sniff`] names what a file is when it has none.
//! - A [`FooterReader`] takes the bytes as they arrive.
//! - `schemas` decodes the schema with the `parquet` crate, after `screen` has made that safe; `nesting`,
//!   `annotation`, `arrow_hint` and `geo` make it canonical.
//! - The `parqcheck-row-groups` crate walks the rest.

mod annotation;
mod arrow_hint;
mod footer;
mod geo;
mod nesting;
pub mod probe;
mod schemas;
mod screen;
pub mod sniff;

pub use footer::FooterReader;
pub use parqcheck_model::stored::{FileMetadata, Oddity, StoredSchema};
pub use schemas::Schemas;
