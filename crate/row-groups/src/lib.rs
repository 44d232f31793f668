//! The row groups of a Parquet footer. They are a crate apart so that both builds can optimize them for speed.
//!
//! A [`Walk`] goes over a [`thrift`] cursor, one `chunk` at a time. Most chunks are `usual`.

mod chunk;
pub mod thrift;
mod usual;
mod walk;

pub use walk::{RowGroups, Walk};
