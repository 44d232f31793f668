//! Keeps users' text as text.

use std::fmt::Write;

/// Spells out the characters that would move a terminal's cursor, break a line or reverse the text.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for letter in text.chars() {
        let steers = matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if letter.is_control() || steers {
            let _ = write!(printable, "{}", letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// For HTML and XML, in text and in attributes.
pub fn escape_markup(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    entities.iter().fold(printable(text), |text, (letter, entity)| text.replace(letter, entity))
}
