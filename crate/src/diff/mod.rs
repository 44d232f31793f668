//! Two schemas in, neutral [`Change`]s out. How much a change matters is for `policy` to say.

mod align;
mod change;
mod moves;
mod pairing;

pub use align::Row;
pub use change::{Change, Kind, Nulls, Pairing, Place, Retyping};

use crate::schema::{Path, Schema};

/// What the user has said about which columns belong together.
#[derive(Clone, Copy)]
pub struct Hints<'h> {
    /// Old paths and their new ones.
    pub renames: &'h std::collections::BTreeMap<Path, Path>,
    /// An ignored column is never guessed to be the old self of another, which would hide that one too.
    pub ignored: &'h dyn Fn(&Path) -> bool,
}

impl Default for Hints<'_> {
    fn default() -> Self {
        static NO_RENAMES: std::collections::BTreeMap<Path, Path> = std::collections::BTreeMap::new();
        Self { renames: &NO_RENAMES, ignored: &|_| false }
    }
}

#[derive(Debug, Default)]
pub struct Diff<'a> {
    pub changes: Vec<Change<'a>>,
    /// The two trees side by side, parents first.
    pub rows: Vec<Row<'a>>,
}

/// There are no changes exactly when the schemas are equal.
pub fn diff<'a>(source: &'a Schema, target: &'a Schema, hints: Hints) -> Diff<'a> {
    let mut diff = align::align(source, target, hints);
    moves::pair_moves(&mut diff.changes, hints);
    if source != target {
        diff.changes.extend(
            pairing::duplicates(&source.fields, None)
                .into_iter()
                .map(|place| Change::of(Kind::Duplicate, Some(place), None)),
        );
        diff.changes.extend(
            pairing::duplicates(&target.fields, None)
                .into_iter()
                .map(|place| Change::of(Kind::Duplicate, None, Some(place))),
        );
    }
    diff
}

impl<'a> Change<'a> {
    fn of(kind: Kind, source: Option<Place<'a>>, target: Option<Place<'a>>) -> Self {
        Self { kind, source, target }
    }
}

#[cfg(test)]
mod tests;
