//! Bytes in, schema out: one module a format. Nothing here does I/O.
//!
//! - [`probe`] says which bytes of a file are needed, and finds the footer in them.
//! - [`sniff`] names what a file is when it has no footer.
//! - [`parquet`] and [`declared`] read the schema.

pub mod declared;
pub mod parquet;
pub mod probe;
pub mod sniff;
