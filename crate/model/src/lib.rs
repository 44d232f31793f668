//! What every reader makes, and every later step reads. It knows no format of a schema.

pub mod build;
pub mod dialect;
pub mod error;
pub mod evidence;
pub mod json;
pub mod limits;
pub mod mode;
pub mod natural;
pub mod role;
pub mod schema;
pub mod stored;
pub mod text;
pub mod varint;
pub mod words;
