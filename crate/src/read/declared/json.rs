//! JSON text into values, with errors that name their place.

use serde::Deserialize;
use serde_json::Value;

use super::text::{BOM, Place};
use crate::error::{Code, Error, Result};
use crate::limits;

/// Avro and JSON Schema spend four brackets on each level of nullable records.
const DEPTH: usize = 4 * limits::DEPTH + 32;

pub fn parse(text: &str) -> Result<Value> {
    parse_at(text.trim_start_matches(BOM), Place::default(), None)
}

/// Parses a value that begins at `start` in its file. Where `text` was cut short by a limit, that is `cut`,
/// and it is reported unless a syntax error comes first.
pub(super) fn parse_at(text: &str, start: Place, cut: Option<Error>) -> Result<Value> {
    let mut nesting = Nesting::default();
    let too_deep_at = text.bytes().position(|byte| nesting.take(byte) > DEPTH);
    let (text, cut) = too_deep_at.map_or((text, cut), |end| (&text[..end], Some(limits::too_deep())));
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.disable_recursion_limit();
    match (Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)), cut) {
        (Ok(value), None) => Ok(value),
        (Ok(_), Some(cut)) => Err(cut),
        (Err(error), Some(cut)) if error.is_eof() => Err(cut),
        (Err(error), _) => Err(syntax_error(&error, text, start)),
    }
}

fn syntax_error(error: &serde_json::Error, text: &str, start: Place) -> Error {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let wording = error.to_string();
    let cause =
        if error.is_eof() { "it ends early" } else { wording.split(" at line ").next().unwrap_or("") };
    start.after(&text.as_bytes()[..offset.min(text.len())]).mark(invalid(cause))
}

pub(super) fn invalid(cause: &str) -> Error {
    Error::new(Code::Syntax, format!("This is not valid JSON: {cause}. Correct it and check again."))
}

/// Counts the open brackets of JSON text, a byte at a time.
#[derive(Debug, Default)]
pub(super) struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// The depth after `byte`.
    pub fn take(&mut self, byte: u8) -> usize {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth
    }
}

/// The items of an array. Any other value has none.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object, in their written order. Any other value has none.
pub(super) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub(super) fn field_id(value: &Value) -> Option<i32> {
    value.as_i64()?.try_into().ok()
}

/// A number by JSON's syntax. `str::parse` would add 14 KB of tables to the gzipped wasm.
pub fn float(text: &str) -> Option<f64> {
    parse(text).ok()?.as_f64()
}
