//! Answers one question from Parquet footers: can the target hold everything the source has?
//!
//! Data flows one way, and nothing here does I/O:
//!
//! 1. A [`side::Intake`] asks its host for byte ranges, and [`read`] turns them into a [`schema::Schema`].
//! 2. [`dataset`] merges many files into one table, with their [`evidence`].
//! 3. [`diff`] lists the changes between two schemas.
//! 4. [`policy`] grades them into findings and a verdict.
//! 5. [`report`] puts it all together, and renders it.

pub mod dataset;
pub mod diff;
pub mod engine;
#[cfg(test)]
mod generated;
pub mod judgement;
pub mod manifest;
pub mod many;
pub mod policy;
pub mod query;
pub mod read;
pub mod remedy;
pub mod report;
pub mod side;
pub mod table;
#[cfg(test)]
mod tests;
pub mod timeline;

pub use parqcheck_model::{build, dialect, error, evidence, limits, mode, schema, stored, words};
