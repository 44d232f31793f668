//! The canonical schema: one tree that every format is read into.
//!
//! - [`Schema`] is a list of [`Field`]s, each with a [`Type`].
//! - A field may have [`Details`], of which its [`Refinements`] are compared.
//! - [`Path`] names a field, at any depth.
//! - [`widening`] says which types hold which, and [`Family`] what a type left open may turn out to be.
//! - [`Fingerprint`] hashes a schema.

#[cfg(feature = "testing")]
pub mod arbitrary;
mod details;
mod family;
mod field;
mod fingerprint;
mod path;
mod reference_system;
mod refinements;
#[cfg(feature = "testing")]
pub mod testing;
mod types;
pub mod widening;

pub use details::{Details, Fill};
pub use family::Family;
pub use field::{Field, Observed, Presence, Spelling, numbered};
pub use fingerprint::Fingerprint;
pub use path::{Part, Path, Segment};
pub use reference_system::ReferenceSystem;
pub use refinements::{Constraint, Length, Refinements};
pub use types::{Type, Unit, Zone};

use crate::error::Result;
use crate::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schema {
    pub fields: Vec<Field>,
}

/// Something worth knowing that never changes a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Empty when the remark is about the whole schema.
    pub path: Path,
    pub message: String,
}

impl Schema {
    /// Enforces the limits on depth and columns, so that later passes may recurse freely.
    pub fn new(fields: Vec<Field>) -> Result<Self> {
        let columns = fields.iter().map(|field| count_columns(field, 1)).sum::<Result<usize>>()?;
        if columns > limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        Ok(Self { fields })
    }

    /// Every field, parents first. A field's position here is its *node*.
    pub fn nodes(&self) -> Vec<&Field> {
        fn collect<'a>(fields: &'a [Field], nodes: &mut Vec<&'a Field>) {
            for field in fields {
                nodes.push(field);
                collect(field.ty.children(), nodes);
            }
        }
        let mut nodes = Vec::with_capacity(self.fields.len());
        collect(&self.fields, &mut nodes);
        nodes
    }

    /// The path of each node.
    pub fn paths(&self) -> Vec<Path> {
        let mut paths = Vec::new();
        self.walk(&mut |path, _| paths.push(path.clone()));
        paths
    }

    /// Calls `visit` on every field, parents first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&Path, &'a Field)) {
        let mut path = Path::default();
        for field in &self.fields {
            walk_field(Segment::Name(field.name.clone()), field, &mut path, visit);
        }
    }
}

fn walk_field<'a>(
    segment: Segment,
    field: &'a Field,
    path: &mut Path,
    visit: &mut dyn FnMut(&Path, &'a Field),
) {
    path.0.push(segment);
    visit(path, field);
    for (index, child) in field.ty.children().iter().enumerate() {
        walk_field(field.ty.segment(index), child, path, visit);
    }
    path.0.pop();
}

fn count_columns(field: &Field, depth: usize) -> Result<usize> {
    if depth > limits::DEPTH {
        return Err(limits::too_deep());
    }
    match field.ty.children() {
        [] => Ok(1),
        children => children.iter().map(|child| count_columns(child, depth + 1)).sum(),
    }
}
