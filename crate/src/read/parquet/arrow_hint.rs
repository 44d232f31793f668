//! `ARROW:schema`, the hint that Arrow writers leave in a footer. It can be stale, so it decides only what
//! Parquet cannot say: that an int64 is a duration. The rest of what it says is shown, and not compared.

use std::collections::HashMap;

use arrow_schema::{DataType, FieldRef, TimeUnit};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::limits;
use crate::schema::{Field, Schema, Type, Unit};

pub const KEY: &[u8] = b"ARROW:schema";

pub struct Damaged;

pub fn apply(hint: &[u8], schema: &mut Schema) -> Result<(), Damaged> {
    let arrow = decode(hint).ok_or(Damaged)?;
    apply_to_fields(arrow.fields(), &mut schema.fields);
    Ok(())
}

fn decode(hint: &[u8]) -> Option<arrow_schema::Schema> {
    let framed = STANDARD.decode(hint).ok()?;
    // A length comes first and, since Arrow 0.15, a marker before that.
    let message = framed.strip_prefix(&[0xff; 4]).unwrap_or(&framed).get(4..)?;
    let bounded = flatbuffers::VerifierOptions {
        max_depth: 2 * limits::DEPTH + 8,
        // A table may be referred to many times, and is decoded anew for each.
        max_tables: message.len() / 4,
        max_apparent_size: message.len().saturating_mul(8),
        ..Default::default()
    };
    let schema = arrow_ipc::root_as_message_with_opts(&bounded, message).ok()?.header_as_schema()?;
    arrow_ipc::convert::try_fb_to_schema(schema).ok()
}

fn apply_to_fields(hints: &[FieldRef], fields: &mut [Field]) {
    let mut by_name = None;
    for (index, field) in fields.iter_mut().enumerate() {
        let hint = hints.get(index).filter(|hint| *hint.name() == field.name).or_else(|| {
            let all = || hints.iter().map(|hint| (hint.name().as_str(), hint)).collect::<HashMap<_, _>>();
            by_name.get_or_insert_with(all).get(field.name.as_str()).copied()
        });
        if let Some(hint) = hint {
            apply_to_field(hint.data_type(), field);
        }
    }
}

fn apply_to_field(hint: &DataType, field: &mut Field) {
    use DataType::{FixedSizeList, LargeList, LargeListView, List, ListView};
    match (hint, &mut field.ty) {
        (DataType::Duration(unit), Type::Int(64)) => {
            field.ty = Type::Duration(match unit {
                TimeUnit::Second => Unit::Second,
                TimeUnit::Millisecond => Unit::Milli,
                TimeUnit::Microsecond => Unit::Micro,
                TimeUnit::Nanosecond => Unit::Nano,
            });
            show(field, "duration");
        }
        (DataType::Dictionary(_, values), _) => {
            apply_to_field(values, field);
            show(field, "dictionary");
        }
        (DataType::Timestamp(_, Some(zone)), Type::Timestamp(..)) => show(field, zone),
        (DataType::LargeUtf8 | DataType::LargeBinary, _) => show(field, "large"),
        (DataType::Utf8View | DataType::BinaryView, _) => show(field, "view"),
        (DataType::Struct(hints), Type::Struct(fields)) => apply_to_fields(hints, fields),
        (
            List(hint) | LargeList(hint) | ListView(hint) | LargeListView(hint) | FixedSizeList(hint, _),
            Type::List(element),
        ) => {
            apply_to_field(hint.data_type(), element);
        }
        (DataType::Map(entry, _), Type::Map(parts)) => {
            if let DataType::Struct(hints) = entry.data_type() {
                hints
                    .iter()
                    .zip(parts.iter_mut())
                    .for_each(|(hint, part)| apply_to_field(hint.data_type(), part));
            }
        }
        _ => {}
    }
}

fn show(field: &mut Field, flavour: &str) {
    let annotation = &mut field.spelling.annotation;
    annotation.extend([if annotation.is_empty() { "" } else { " " }, "[Arrow: ", flavour, "]"]);
}
