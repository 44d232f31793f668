//! JSON text into values, with errors that name their place.

mod unique_keys;

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::Value;

use crate::error::{Code, Error, Result};
use crate::limits;
use crate::text::{BOM, Place, excerpt};
use unique_keys::UniqueKeys;

/// Avro and JSON Schema spend four brackets on each level of nullable records.
const DEPTH: usize = 4 * limits::DEPTH + 32;

/// Refuses a repeated key, whose first value would be lost unseen.
pub fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches(BOM);
    let value = parse_tolerantly(text)?;
    repeated_key(text, Place::default()).map_or(Ok(value), Err)
}

/// Keeps the last value of a repeated key, as the tools of other formats do.
pub fn parse_tolerantly(text: &str) -> Result<Value> {
    parse_at(text.trim_start_matches(BOM), Place::default(), None)
}

/// The error for the first key that comes twice in one object of `text`, which [`parse_at`] has accepted.
pub fn repeated_key(text: &str, start: Place) -> Option<Error> {
    let mut repeated = None;
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.disable_recursion_limit();
    let stop = UniqueKeys { repeated: &mut repeated }.deserialize(&mut parser).err()?;
    let message =
        format!("The key \"{}\" comes twice in one object. Keep one, or merge the two.", excerpt(&repeated?));
    // The parser stopped after the key. A quote inside a key follows a backslash, and its first quote does not.
    let read = &text.as_bytes()[..text.len().min(offset_of(&stop, text) + 1)];
    let closing = read.iter().rposition(|byte| *byte == b'"').unwrap_or(0);
    let before = read[..closing].windows(2).rposition(|pair| pair[0] != b'\\' && pair[1] == b'"');
    Some(start.after(&read[..before.map_or(0, |before| before + 1)]).mark(Error::new(Code::Syntax, message)))
}

/// Parses a value that begins at `start` in its file. Where `text` was cut short by a limit, that is `cut`,
/// and it is reported unless a syntax error comes first.
pub fn parse_at(text: &str, start: Place, cut: Option<Error>) -> Result<Value> {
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

/// The offset of the byte that the parser blames.
fn offset_of(error: &serde_json::Error, text: &str) -> usize {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    text.len().min(lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1))
}

fn syntax_error(error: &serde_json::Error, text: &str, start: Place) -> Error {
    let wording = error.to_string();
    let cause =
        if error.is_eof() { "it ends early" } else { wording.split(" at line ").next().unwrap_or("") };
    start.after(&text.as_bytes()[..offset_of(error, text)]).mark(invalid(cause))
}

pub fn invalid(cause: &str) -> Error {
    Error::new(Code::Syntax, format!("This is not valid JSON: {cause}. Correct it and check again."))
}

/// Counts the open brackets of JSON text, a byte at a time.
#[derive(Debug, Default)]
pub struct Nesting {
    depth: usize,
    pub in_string: bool,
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
