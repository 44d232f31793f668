//! Places in a text, and excerpts of it, for messages.

use crate::error::Error;

pub const BOM: &str = "\u{feff}";

/// How much of the input's own wording a message or a spelling repeats.
const EXCERPT_LETTERS: usize = 120;

/// A line and a column, both counted from 1. A column counts letters, as an editor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    line: usize,
    column: usize,
}

impl Default for Place {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl Place {
    pub fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    pub fn line_number(self) -> Option<u32> {
        self.line.try_into().ok()
    }

    pub fn after(mut self, bytes: &[u8]) -> Self {
        for byte in bytes {
            match byte {
                b'\n' => self = Self { line: self.line.saturating_add(1), column: 1 },
                // These continue a letter of UTF-8.
                0x80..0xc0 => {}
                _ => self.column = self.column.saturating_add(1),
            }
        }
        self
    }

    /// Puts the error here, wherever it was before.
    pub fn mark(self, mut error: Error) -> Error {
        if let (Some(line), Some(column)) = (error.line, error.column) {
            let old_mark = Error::new(error.code, "").at(line as usize, column as usize).message;
            error.message = error.message.replacen(&old_mark, "", 1);
        }
        error.at(self.line, self.column)
    }
}

pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
