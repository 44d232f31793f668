//! How a table's reader finds its columns in a data file, and which stored types it accepts for them.

use std::collections::{HashMap, HashSet};

use parqcheck_model::schema::widening::widens;
use parqcheck_model::schema::{Field, Path, Schema, Segment, Type, Zone, numbered};
use parqcheck_model::stored::StoredSchema;

#[derive(Clone, Debug, Default)]
pub struct Projection {
    pub(crate) lookup: Lookup,
    pub(crate) promotion: Promotion,
    /// By field id: the names that files give the column.
    pub(crate) stored_names: HashMap<i32, Vec<String>>,
    /// The ids of the columns that have a value in the rows from before they were added.
    pub(crate) defaulted: HashSet<i32>,
    /// The columns that a partition's value stands in for.
    pub(crate) keys: HashSet<String>,
    /// Whether that value counts even where the file has the column.
    pub(crate) keys_override: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lookup {
    #[default]
    Name,
    StoredName,
    /// A file without ids is read by `stored_names`, if there are any.
    Id,
}

/// The changes of type that leave old files as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Promotion {
    #[default]
    None,
    DeltaWidening,
    Iceberg,
    IcebergV3,
}

/// A file's columns under the table's names and in its order, with their own types.
#[derive(Debug, Default)]
pub struct Projected {
    pub stored: StoredSchema,
    pub conflicts: Vec<Conflict>,
    pub required: Vec<Required>,
}

/// Why a file cannot be read as the table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conflict {
    /// The column's type in the file, then in the table.
    Type(Path, [String; 2]),
    Lacking(Path),
    Nulls(Path),
    NoIds,
}

/// A column chunk in which any null contradicts the table.
#[derive(Debug)]
pub struct Required {
    pub chunk: usize,
    pub path: Path,
}

struct Projector<'a> {
    rules: &'a Projection,
    lookup: Lookup,
    path: Path,
    /// By node of the file's own schema.
    chunks: &'a [Option<usize>],
    found: Projected,
}

/// A field of the file, with its node.
type Held<'f> = (usize, &'f Field);

impl Projection {
    pub fn apply(&self, table: &Schema, stored: &StoredSchema) -> Projected {
        let (file, orders) = (&stored.schema, stored.orders.clone());
        let empty = StoredSchema { schema: Schema::default(), chunks: Vec::new(), orders, ..*stored };
        let found = Projected { stored: empty, ..Projected::default() };
        let has_ids = file.fields.is_empty() || file.fields.iter().any(|field| field.id.is_some());
        let lookup = match self.lookup {
            Lookup::Id if !has_ids && self.stored_names.is_empty() => {
                return Projected { conflicts: vec![Conflict::NoIds], ..found };
            }
            Lookup::Id if !has_ids => Lookup::StoredName,
            lookup => lookup,
        };
        let mut projector =
            Projector { rules: self, lookup, path: Path::default(), chunks: &stored.chunks, found };
        projector.found.stored.schema.fields = projector.members(&table.fields, &file.fields, 0, true);
        projector.found
    }
}

impl Projector<'_> {
    /// `first` is the node of the first of `stored`. `is_certain` holds where every row has the struct.
    fn members(&mut self, wanted: &[Field], stored: &[Field], first: usize, is_certain: bool) -> Vec<Field> {
        let held = || numbered(stored, first);
        let by_id: HashMap<i32, Held> = held().filter_map(|held| Some((held.1.id?, held))).collect();
        let by_name: HashMap<&str, Held> = held().map(|held| (held.1.name.as_str(), held)).collect();
        let folded: HashMap<String, Held> = held().map(|held| (held.1.name.to_lowercase(), held)).collect();
        let named = |name: &String| by_name.get(name.as_str()).or_else(|| folded.get(&name.to_lowercase()));
        let mut fields = Vec::new();
        for column in wanted {
            let rules = self.rules;
            let is_key = self.path.0.is_empty() && rules.keys.contains(&column.name);
            let stored = match self.lookup {
                _ if is_key && rules.keys_override => None,
                Lookup::Name => named(&column.name),
                Lookup::StoredName => {
                    column.id.and_then(|id| rules.stored_names.get(&id)?.iter().find_map(named))
                }
                Lookup::Id => column.id.and_then(|id| by_id.get(&id)),
            };
            self.path.0.push(Segment::Name(column.name.clone()));
            match stored {
                Some(stored) => fields.push(self.field(column, *stored, is_certain)),
                None if is_key || column.id.is_some_and(|id| rules.defaulted.contains(&id)) => {
                    fields.push(self.unstored(column));
                }
                None if column.nullable => {}
                None => self.found.conflicts.push(Conflict::Lacking(self.path.clone())),
            }
            self.path.0.pop();
        }
        fields
    }

    /// A column that no chunk of the file speaks for.
    fn unstored(&mut self, column: &Field) -> Field {
        self.found.stored.chunks.extend(std::iter::repeat_n(None, column.node_count()));
        column.clone()
    }

    fn field(&mut self, column: &Field, (node, stored): Held, is_certain: bool) -> Field {
        let (is_certain, chunk) = (is_certain && !column.nullable, self.chunks[node]);
        let ty = match (&column.ty, &stored.ty) {
            (Type::Struct(wanted), Type::Struct(held)) => {
                self.found.stored.chunks.push(None);
                Type::Struct(self.members(wanted, held, node + 1, is_certain))
            }
            (wanted, held) if wanted.nests_like(held) => {
                self.found.stored.chunks.push(None);
                let (mut ty, held) = (wanted.clone(), numbered(held.children(), node + 1));
                for (index, (part, held)) in ty.children_mut().iter_mut().zip(held).enumerate() {
                    self.path.0.push(wanted.segment(index));
                    *part = self.field(part, held, false);
                    self.path.0.pop();
                }
                ty
            }
            // The first is not read, and the second was stored before Parquet had its annotation.
            (Type::Null, _) => return self.unstored(column),
            (Type::Variant, Type::Struct(parts)) if parts.iter().any(|part| part.name == "metadata") => {
                return self.unstored(column);
            }
            (wanted, held) if is_readable(stored, wanted, self.rules.promotion) => {
                self.found.stored.chunks.push(chunk);
                held.clone()
            }
            (wanted, held) => {
                self.found.conflicts.push(Conflict::Type(self.path.clone(), [held.label(), wanted.label()]));
                return self.unstored(column);
            }
        };
        let required = chunk.filter(|_| is_certain).map(|chunk| Required { chunk, path: self.path.clone() });
        self.found.required.extend(required);
        Field {
            id: column.id,
            spelling: stored.spelling.clone(),
            ..Field::new(&column.name, ty, stored.nullable)
        }
    }
}

fn is_readable(stored: &Field, wanted: &Type, promotion: Promotion) -> bool {
    use Type::{
        Binary, Decimal, Enum, Fixed, Float, Geography, Geometry, Int, Int96, Json, Timestamp, Uint, Uuid,
    };
    match (&stored.ty, wanted) {
        (held, _) if held == wanted => true,
        // Other spellings of one type, which converted tables and older writers have.
        (Type::Null, _)
        | (Timestamp(..) | Int96, Timestamp(..))
        | (Type::Time(_), Type::Time(_))
        | (Type::String | Binary | Enum | Json, Type::String | Binary)
        | (Fixed(_) | Uuid, Binary)
        | (Fixed(16), Uuid)
        | (Uuid, Fixed(16))
        | (Binary | Geometry { .. } | Geography { .. }, Geometry { .. } | Geography { .. }) => true,
        (Int(held), Int(bits @ ..=32)) => {
            held < bits || (*held == 32 && stored.spelling.annotation.is_empty())
        }
        (Uint(_), Int(_) | Decimal { .. }) => widens(&stored.ty, wanted),
        (held, _) => match (promotion, held, wanted) {
            (Promotion::None, ..) => false,
            (_, Int(_), Int(64))
            | (_, Float(32), Float(64))
            | (Promotion::DeltaWidening | Promotion::IcebergV3, Type::Date, Timestamp(_, Zone::Local)) => {
                true
            }
            (Promotion::DeltaWidening, Int(_) | Decimal { .. }, Decimal { .. })
            | (Promotion::DeltaWidening, Int(_), Float(64)) => widens(held, wanted),
            (_, Decimal { scale: old, .. }, Decimal { scale, .. }) => old == scale && widens(held, wanted),
            _ => false,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::Promotion::{DeltaWidening, Iceberg, IcebergV3, None};
    use super::*;
    use parqcheck_model::schema::Unit;

    #[test]
    fn each_format_has_its_own_promotions() {
        let decimal = |precision, scale| Type::Decimal { precision, scale };
        for (held, wanted, lawful) in [
            (Type::Int(16), Type::Int(32), [true; 4]),
            (Type::Int(32), Type::Int(64), [false, true, true, true]),
            (decimal(9, 2), decimal(12, 2), [false, true, true, true]),
            (decimal(9, 2), decimal(12, 4), [false, true, false, false]),
            (Type::Int(32), Type::Float(64), [false, true, false, false]),
            (Type::Date, Type::Timestamp(Unit::Micro, Zone::Local), [false, true, false, true]),
            (Type::Date, Type::Timestamp(Unit::Micro, Zone::Utc), [false; 4]),
            (Type::Int(64), Type::Int(32), [false; 4]),
            (Type::Int(64), Type::Float(64), [false; 4]),
        ] {
            let stored = Field::new("a", held.clone(), true);
            let found =
                [None, DeltaWidening, Iceberg, IcebergV3].map(|rules| is_readable(&stored, &wanted, rules));
            assert_eq!(found, lawful, "{held} as {wanted}");
        }
    }
}
