//! Answers one question from Parquet footers: can the target hold everything the source has?

pub mod dialect;
pub mod diff;
pub mod engine;
pub mod error;
pub mod limits;
pub mod read;
pub mod remedy;
pub mod schema;
pub mod words;
