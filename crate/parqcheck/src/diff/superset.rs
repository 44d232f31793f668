//! Diffs against a schema that has every column of the other, as a dataset's merged schema does. Each costs what
//! the smaller schema does, so a thousand schemas with a column of their own do not cost a million comparisons.

use std::collections::HashMap;

use super::align::{Aligner, Namesakes};
use super::place::places;
use super::{Diff, Guidance, Place};
use crate::schema::Schema;

pub struct Superset<'a> {
    schema: &'a Schema,
    /// By node, each with its parent's node.
    pub places: Vec<(Place<'a>, Option<usize>)>,
    nodes_by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Superset<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let mut superset = Self { schema, places: Vec::new(), nodes_by_name: HashMap::new() };
        superset.index(places(&schema.fields, None), None);
        superset
    }

    fn index(&mut self, siblings: Vec<Place<'a>>, parent: Option<usize>) {
        for place in siblings {
            let (node, children) = (place.node, place.children());
            self.nodes_by_name.entry(key(parent, &place)).or_default().push(node);
            self.places.push((place, parent));
            self.index(children, Some(node));
        }
    }

    /// As [`super::diff`] from `part`, but it need not mention what only this schema has.
    pub fn diff_from(&self, part: &'a Schema) -> Diff<'a> {
        let mut aligner =
            Aligner { diff: Diff::default(), guidance: Guidance::default(), superset: Some(self) };
        let sources = places(&part.fields, None);
        aligner.siblings(&sources, &self.namesakes(&sources, None));
        if part != self.schema {
            aligner.diff.add_duplicates(part, true);
        }
        aligner.diff
    }
}

impl<'a> Namesakes<'a> for Superset<'a> {
    fn namesakes(&self, sources: &[Place], parent: Option<usize>) -> Vec<Place<'a>> {
        let mut nodes: Vec<usize> = Vec::new();
        for source in sources {
            nodes.extend(self.nodes_by_name.get(&key(parent, source)).into_iter().flatten());
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes.into_iter().map(|node| self.places[node].0.clone()).collect()
    }
}

fn key(parent: Option<usize>, place: &Place) -> String {
    format!("{} {}", parent.map_or(0, |parent| parent + 1), place.field.name.to_lowercase())
}
