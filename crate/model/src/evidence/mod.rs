//! What footers say of the rows. An absent statistic is unavailable, never zero.
//!
//! - A [`Tally`] is one stored column's counts and raw bounds, compared by its [`Order`]; [`Packed`] keeps many.
//! - [`ColumnEvidence`] is the same with its bounds decoded into [`Value`]s, so that it can span files of
//!   different types.
//! - [`observe`] works out what the null counts prove, and [`observe_levels`] what [`Levels`] add to that.

mod column;
mod levels;
mod nulls;
mod packed;
mod sort_order;
mod storage;
mod tally;
mod value;

pub use column::{ColumnEvidence, End};
pub use levels::Levels;
pub use nulls::{observe, observe_levels};
pub use packed::Packed;
pub use sort_order::Order;
pub use storage::{Codecs, Encodings, Storage};
pub use tally::{Bound, Bounds, Tally};
pub use value::Value;
