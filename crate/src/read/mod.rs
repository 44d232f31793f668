//! Bytes in, schema out: one module a format. Nothing here does I/O.

pub mod declared;
