//! Parquet's groups as structs, lists and maps, by the backward-compatibility rules of `LogicalTypes.md`.

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::schema::types::Type as Node;

use super::annotation;
use parqcheck_model::error::Result;
use parqcheck_model::evidence::Order;
use parqcheck_model::schema::{Field, Schema, Spelling, Type};
use parqcheck_model::stored::StoredSchema;

/// The canonical schema, before any metadata is applied.
pub fn canonical(root: &Node) -> Result<StoredSchema> {
    let mut converter = Converter::default();
    let schema = Schema::new(converter.fields(root))?;
    Ok(StoredSchema { schema, chunks: converter.chunks, orders: converter.orders, ..StoredSchema::default() })
}

#[derive(Default)]
struct Converter {
    chunks: Vec<Option<usize>>,
    orders: Vec<Order>,
}

impl Converter {
    fn fields(&mut self, group: &Node) -> Vec<Field> {
        group.get_fields().iter().map(|node| self.field(node)).collect()
    }

    fn field(&mut self, node: &Node) -> Field {
        if !is_repeated(node) {
            return self.value(node);
        }
        self.chunks.push(None);
        let mut element = self.value(node);
        let (id, spelling) = (element.id.take(), group_spelling("repeated"));
        Field { id, spelling, ..Field::new(node.name(), Type::list(element), false) }
    }

    /// The node as one value, whether it repeats or not.
    fn value(&mut self, node: &Node) -> Field {
        let info = node.get_basic_info();
        let own = self.chunks.len();
        self.chunks.push(node.is_primitive().then_some(self.orders.len()));
        let (ty, spelling) = match node {
            Node::GroupType { .. } => self.group(node),
            Node::PrimitiveType { physical_type, type_length, .. } => {
                let (ty, spelling) = annotation::primitive(node, *physical_type, *type_length);
                self.orders.push(annotation::order(&ty, *physical_type));
                (ty, spelling)
            }
        };
        let id = info.has_id().then(|| info.id()).filter(|id| *id >= 0);
        let field =
            Field { id, spelling, ..Field::new(node.name(), ty, node.is_optional() && !is_repeated(node)) };
        // A variant's stored parts are no nodes, and a map's missing values are one.
        self.chunks.resize(own + field.node_count(), None);
        field
    }

    fn group(&mut self, node: &Node) -> (Type, Spelling) {
        let info = node.get_basic_info();
        let logical = match (info.logical_type_ref(), info.converted_type()) {
            (None, ConvertedType::LIST) => Some(&LogicalType::List),
            (None, ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE) => Some(&LogicalType::Map),
            (logical, _) => logical,
        };
        match (logical, node.get_fields()) {
            (Some(LogicalType::List), [repeated]) if is_repeated(repeated) => self.list(node, repeated),
            (Some(LogicalType::Map), [entry]) if is_map_entry(entry) => self.map(entry),
            // Hive marks the two-field entry of a list of pairs so; only a map's own wrapper makes it a map.
            (Some(LogicalType::Map), _) if info.converted_type() == ConvertedType::MAP_KEY_VALUE => {
                self.plain(node)
            }
            (Some(logical), _) => {
                let (ty, annotation) = annotation::from_logical(logical, &Type::Struct(self.fields(node)));
                (ty, group_spelling(&annotation))
            }
            (None, _) => self.plain(node),
        }
    }

    fn plain(&mut self, node: &Node) -> (Type, Spelling) {
        (Type::Struct(self.fields(node)), group_spelling(""))
    }

    fn list(&mut self, list: &Node, repeated: &Node) -> (Type, Spelling) {
        let names_a_tuple =
            repeated.name() == "array" || repeated.name().strip_suffix("_tuple") == Some(list.name());
        match repeated.is_group().then(|| repeated.get_fields()) {
            Some([element]) if !is_repeated(element) && !names_a_tuple => {
                let layout = format!("LIST({}.{})", repeated.name(), element.name());
                (Type::list(self.value(element)), group_spelling(&layout))
            }
            _ => (Type::list(self.value(repeated)), group_spelling("LIST(two-level)")),
        }
    }

    fn map(&mut self, entry: &Node) -> (Type, Spelling) {
        let mut parts = self.fields(entry).into_iter();
        // The format reads a map without values as one whose values are all null.
        let mut next = || parts.next().unwrap_or_else(|| Field::new("", Type::Null, true));
        (Type::map(next(), next()), group_spelling(&format!("MAP({})", entry.name())))
    }
}

fn is_repeated(node: &Node) -> bool {
    let info = node.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

fn is_map_entry(node: &Node) -> bool {
    is_repeated(node) && node.is_group() && matches!(node.get_fields().len(), 1 | 2)
}

fn group_spelling(annotation: &str) -> Spelling {
    Spelling { physical: "group".into(), annotation: annotation.to_owned().into() }
}
