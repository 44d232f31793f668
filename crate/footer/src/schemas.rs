//! Decodes each distinct schema once, however many files carry it.

use std::collections::HashMap;

use parquet::file::metadata::ParquetMetaDataReader;

use super::{arrow_hint, geo, nesting, screen};
use parqcheck_model::error::Result;
use parqcheck_model::evidence::Order;
use parqcheck_model::limits;
use parqcheck_model::schema::{Field, Type};
use parqcheck_model::stored::StoredSchema;
use parqcheck_row_groups::thrift::{Cursor, LIST, corrupt};

/// The keys that bear on the schema, each with its value.
pub type Metadata = Vec<[Vec<u8>; 2]>;

/// What one list of schema elements says, before any metadata is applied.
struct Tree {
    encoded: Box<[u8]>,
    plain: StoredSchema,
    /// The metadata keys that its spatial columns refer to.
    crs_keys: Vec<Box<str>>,
    /// Indices into [`Schemas::stored`]: one for each way that metadata has completed this tree.
    completions: Vec<usize>,
    /// The metadata seen last, and its completion. Only the last, as pandas makes it differ in every file.
    latest: Option<(Metadata, usize)>,
}

#[derive(Default)]
pub struct Schemas {
    trees: Vec<Tree>,
    by_encoding: HashMap<Box<[u8]>, usize>,
    latest: usize,
    /// As the last footer encoded them.
    column_orders: Vec<u8>,
    pub stored: Vec<StoredSchema>,
}

const PROJJSON: &str = "projjson:";

impl Schemas {
    /// Consumes a footer's schema elements, and returns the index of their tree.
    pub fn tree(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let start = cursor.rest();
        if let Some(tree) = self.trees.get(self.latest).filter(|tree| starts_with(start, &tree.encoded)) {
            cursor.take(tree.encoded.len() as u64);
            return Ok(self.latest);
        }
        let mut past = *cursor;
        past.skip(LIST);
        if let Some(known) = self.by_encoding.get(past.since(start)).filter(|_| past.finish().is_ok()) {
            (*cursor, self.latest) = (past, *known);
            return Ok(*known);
        }
        let descriptor = ParquetMetaDataReader::decode_schema(&screen::screen(cursor)?)
            .map_err(|error| corrupt(error.to_string().trim_start_matches("Parquet error: ")))?;
        let mut plain = nesting::canonical(descriptor.root_schema())?;
        let mut crs_keys = Vec::new();
        each_crs(&mut plain.schema.fields, &mut |crs| {
            crs_keys.extend(crs.strip_prefix(PROJJSON).map(Box::from));
        });
        let encoded: Box<[u8]> = cursor.since(start).into();
        self.latest = self.trees.len();
        self.by_encoding.insert(encoded.clone(), self.latest);
        self.trees.push(Tree { encoded, plain, crs_keys, completions: Vec::new(), latest: None });
        Ok(self.latest)
    }

    /// A list with an entry for each column, which files of one schema repeat.
    pub fn skip_column_orders(&mut self, cursor: &mut Cursor) {
        let start = cursor.rest();
        if !self.column_orders.is_empty() && starts_with(start, &self.column_orders) {
            cursor.take(self.column_orders.len() as u64);
        } else {
            cursor.skip(LIST);
            if !cursor.has_failed() {
                self.column_orders = cursor.since(start).into();
            }
        }
    }

    pub fn into_stored(self) -> Vec<StoredSchema> {
        self.stored
    }

    /// The schema before any metadata is applied.
    pub fn plain(&self, tree: usize) -> &StoredSchema {
        &self.trees[tree].plain
    }

    pub fn orders(&self, tree: usize) -> &[Order] {
        &self.trees[tree].plain.orders
    }

    pub fn bears_on(&self, tree: usize, key: &[u8]) -> bool {
        key == arrow_hint::KEY
            || key == geo::KEY
            || self.trees[tree].crs_keys.iter().any(|crs| crs.as_bytes() == key)
    }

    /// Applies a file's metadata to its tree, and returns the result's index in [`Self::stored`].
    pub fn complete(&mut self, tree: usize, metadata: Metadata) -> Result<usize> {
        let tree = &mut self.trees[tree];
        if let Some((_, index)) = tree.latest.as_ref().filter(|(latest, _)| is_same(latest, &metadata)) {
            return Ok(*index);
        }
        let value_of = |wanted: &[u8]| metadata.iter().find(|[key, _]| key == wanted).map(|[_, value]| value);
        let mut schema = tree.plain.schema.clone();
        let damaged_hint = match value_of(arrow_hint::KEY).map(|hint| arrow_hint::apply(hint, &mut schema)) {
            Some(Err(arrow_hint::Fault::TooDeep)) => return Err(limits::too_deep()),
            outcome => matches!(outcome, Some(Err(_))),
        };
        let damaged_geo = value_of(geo::KEY).is_some_and(|text| !geo::apply(text, &mut schema));
        // Two files may keep different reference systems under one key, so the text itself is the type.
        each_crs(&mut schema.fields, &mut |crs| {
            if let Some(text) = crs.strip_prefix(PROJJSON).and_then(|key| value_of(key.as_bytes())) {
                *crs = String::from_utf8_lossy(text).into();
            }
        });
        let known = tree.completions.iter().copied().find(|index| {
            let stored = &self.stored[*index];
            (stored.damaged_hint, stored.damaged_geo) == (damaged_hint, damaged_geo)
                && stored.schema == schema
                && same_spelling(&stored.schema.fields, &schema.fields)
        });
        let index = known.unwrap_or_else(|| {
            tree.completions.push(self.stored.len());
            let (chunks, orders) = (tree.plain.chunks.clone(), tree.plain.orders.clone());
            self.stored.push(StoredSchema { schema, chunks, orders, damaged_hint, damaged_geo });
            self.stored.len() - 1
        });
        tree.latest = Some((metadata, index));
        Ok(index)
    }
}

/// Eight bytes at a time: wasm's `memcmp` takes one, and each file's schema and hint are kilobytes.
fn starts_with(bytes: &[u8], start: &[u8]) -> bool {
    let Some(bytes) = bytes.get(..start.len()) else { return false };
    let ((words, rest), (other_words, other_rest)) = (bytes.as_chunks(), start.as_chunks());
    let is_equal =
        |(one, other): (&[u8; 8], &[u8; 8])| u64::from_ne_bytes(*one) == u64::from_ne_bytes(*other);
    words.iter().zip(other_words).all(is_equal) && rest == other_rest
}

fn is_same(one: &Metadata, other: &Metadata) -> bool {
    let mut texts = one.as_flattened().iter().zip(other.as_flattened());
    one.len() == other.len() && texts.all(|(one, other)| one.len() == other.len() && starts_with(one, other))
}

fn each_crs(fields: &mut [Field], visit: &mut dyn FnMut(&mut Box<str>)) {
    for field in fields {
        match &mut field.ty {
            Type::Geometry { crs } | Type::Geography { crs, .. } => visit(crs),
            other => each_crs(other.children_mut(), visit),
        }
    }
}

fn same_spelling(left: &[Field], right: &[Field]) -> bool {
    let same = |(left, right): (&Field, &Field)| {
        left.spelling == right.spelling
            && left.details == right.details
            && same_spelling(left.ty.children(), right.ty.children())
    };
    left.iter().zip(right).all(same)
}
