//! Bytes as text, and its lines.

use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::limits;
pub use parqcheck_model::text::{BOM, Place, excerpt};

/// Finds the lines of many offsets in one text.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// The start of the line that `offset` is on.
    pub fn line_of(&self, offset: usize) -> Place {
        Place::new(1 + self.0.partition_point(|end| *end < offset), 1)
    }
}

/// The lines that are not blank, each with the place of its first letter, and without the blanks at its end.
pub fn content_lines(text: &str) -> impl Iterator<Item = (Place, &str)> + Clone {
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(|(index, line)| {
        let blanks = line.chars().take_while(|letter| letter.is_whitespace()).count();
        (Place::new(index + 1, blanks + 1), line.trim_end())
    })
}

pub fn decode(bytes: &[u8]) -> Result<&str> {
    // UTF-16 without a byte-order mark is valid UTF-8, but for being half NULs.
    std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(not_utf8)
}

pub fn not_utf8() -> Error {
    Error::new(
        Code::UnrecognizedFormat,
        "This is neither Parquet nor UTF-8 text. If it is a schema in another encoding, such as UTF-16, save it \
         as UTF-8.",
    )
}

/// Decodes bytes that were cut off at any point, perhaps inside a letter.
pub fn decode_start(bytes: &[u8]) -> Result<&str> {
    let last_letter = bytes.iter().rposition(|byte| !(0x80..0xc0).contains(byte));
    decode(&bytes[..last_letter.unwrap_or(bytes.len())])
}

/// Whether `word` is among `words`, which are separated by spaces. Case is ignored.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// `remedy` says how to have the tool print it whole.
pub fn cut_short(place: Place, remedy: &str) -> Error {
    let message = format!("The tool cut this output short, so part of the schema is missing. {remedy}");
    place.mark(Error::new(Code::Truncated, message))
}

pub fn too_long(what: &str) -> Error {
    let limit = limits::TEXT_BYTES >> 20;
    Error::new(
        Code::LimitExceeded,
        format!("{what} is longer than {limit} MiB, which is the limit. Keep only the part to check."),
    )
}

pub fn schema_too_long() -> Error {
    too_long("The schema text")
}
