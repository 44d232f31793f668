//! Ways into a JSON value, which the readers share.

use serde_json::Value;

use super::text::is_among;
pub use parqcheck_model::json::parse;
pub(super) use parqcheck_model::json::{Nesting, invalid, parse_at, parse_tolerantly, repeated_key};

/// A number as JSON writes one.
pub fn float(text: &str) -> Option<f64> {
    text.trim().parse::<serde_json::Number>().ok()?.as_f64()
}

/// The items of an array. Any other value has none.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object, in their written order. Any other value has none.
pub(super) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The first key of `object` that is not among `known`, spelt exactly.
pub(super) fn unknown_key<'a>(object: &'a Value, known: &[&str]) -> Option<&'a str> {
    members(object).map(|(key, _)| key.as_str()).find(|key| !known.contains(key))
}

/// Whether every key of `object` is among `keys`, which are separated by spaces. Case is ignored.
pub(super) fn has_only(object: &Value, keys: &str) -> bool {
    members(object).all(|(key, _)| is_among(key, keys))
}

/// At least half, so that one mistake in a schema is reported rather than making a sample of it.
pub(super) fn mostly<T>(values: &[T], fits: impl Fn(&T) -> bool) -> bool {
    !values.is_empty() && 2 * values.iter().filter(|value| fits(value)).count() >= values.len()
}

/// Whether `object` has a list of fields, each with a name and a type.
pub(super) fn has_typed_fields(object: &Value) -> bool {
    let is_field = |field: &Value| field["name"].is_string() && field.get("type").is_some();
    object["fields"].as_array().is_some_and(|fields| fields.is_empty() || mostly(fields, is_field))
}

/// The items of an array, or else the one value.
pub(super) fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(super) fn field_id(value: &Value) -> Option<i32> {
    value.as_i64()?.try_into().ok()
}
