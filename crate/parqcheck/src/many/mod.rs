//! Many checks in one run.
//!
//! - `members` splits a folder's listing, and `names` says which two members are one table.
//! - A [`Run`] pairs the members of its [`Split`] sides, and judges each pair as any other.
//! - `shares` divides the policy and the manifest, and `nesting` finds the members that hold tables of their own.

mod members;
mod names;
mod nesting;
mod run;
mod shares;
mod summary;

pub use crate::report::ManyReport;
pub use members::{Member, manifests, members};
pub use run::{Run, Split};
