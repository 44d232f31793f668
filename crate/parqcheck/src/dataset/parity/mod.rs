//! Whether two datasets' footers tell of the same rows. It stands beside the verdict, not in it.

mod comparer;
mod comparison;

pub use comparer::{Comparer, Overall};
pub use comparison::{Agreement, ColumnParity, Comparison, Pair, Tolerance};
