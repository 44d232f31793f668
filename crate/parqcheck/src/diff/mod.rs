//! Two schemas in, neutral [`Change`]s out. How much a change matters is for `policy` to say.

mod align;
mod change;
mod moves;
mod names;
mod pairing;
mod place;
mod refining;
mod retyping;
mod superset;

pub use align::Row;
pub use change::{Change, Kind, Nulls, Pairing, Refining};
pub use moves::guesses;
pub use names::{letters, spelled_out};
pub use place::Place;
pub use refining::{reference_system, too_long, unlabelled};
pub use retyping::{Retyping, overflows};
pub use superset::Superset;

use crate::schema::{Field, Path, Schema};

/// What the user has said about which columns belong together.
#[derive(Clone, Copy)]
pub struct Guidance<'h> {
    /// Old paths and their new ones.
    pub renames: &'h std::collections::BTreeMap<Path, Path>,
    /// An ignored column is never guessed to be the old self of another, which would hide that one too.
    pub ignored: &'h dyn Fn(&Path) -> bool,
    /// Of the source and of the target.
    pub origins: [Origin; 2],
}

/// The first name of [`Guidance`].
pub type Hints<'h> = Guidance<'h>;

/// What a schema was read from, which decides what its silence means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Parquet,
    /// JSON records, where an object may as well be a map.
    Sample,
    Declaration,
    /// One of two versions of a table, whose field ids say for certain which column is which.
    Version,
}

impl Guidance<'_> {
    fn goes_by_id<'a>(
        &self,
        sources: impl IntoIterator<Item = &'a Field>,
        targets: impl IntoIterator<Item = &'a Field>,
    ) -> bool {
        self.origins == [Origin::Version; 2]
            && sources.into_iter().chain(targets).all(|field| field.id.is_some())
    }
}

impl Default for Guidance<'_> {
    fn default() -> Self {
        static NO_RENAMES: std::collections::BTreeMap<Path, Path> = std::collections::BTreeMap::new();
        Self { renames: &NO_RENAMES, ignored: &|_| false, origins: Default::default() }
    }
}

#[derive(Debug, Default)]
pub struct Diff<'a> {
    pub changes: Vec<Change<'a>>,
    /// The two trees side by side, parents first.
    pub rows: Vec<Row<'a>>,
}

/// There are no changes exactly when the schemas are equal, and no refinement that both state differs.
pub fn diff<'a>(source: &'a Schema, target: &'a Schema, guidance: Guidance) -> Diff<'a> {
    let mut diff = align::align(source, target, guidance);
    // No table format lets a column keep its id and change its parent.
    if !guidance.goes_by_id(&source.fields, &target.fields) {
        moves::pair_moves(&mut diff.changes, guidance);
    }
    if source != target {
        diff.add_duplicates(source, true);
        diff.add_duplicates(target, false);
    }
    diff
}

/// Each column whose name an earlier sibling has.
pub fn duplicates(schema: &Schema) -> Vec<Change<'_>> {
    let mut diff = Diff::default();
    diff.add_duplicates(schema, true);
    diff.changes
}

impl<'a> Diff<'a> {
    fn add_duplicates(&mut self, schema: &'a Schema, in_source: bool) {
        for place in pairing::duplicates(&schema.fields, None) {
            let (source, target) = if in_source { (Some(place), None) } else { (None, Some(place)) };
            self.changes.push(Change::of(Kind::Duplicate, source, target));
        }
    }
}

impl<'a> Change<'a> {
    fn of(kind: Kind, source: Option<Place<'a>>, target: Option<Place<'a>>) -> Self {
        Self { kind, source, target }
    }
}

#[cfg(test)]
mod tests;
