//! A report written out. `outline` decides what a document says; `text`, `markdown` and `html` only set it.

mod annotations;
mod block;
mod estimates;
mod github;
mod html;
mod junit;
mod many;
mod markdown;
mod outline;
mod sarif;
mod text;

use std::fmt::Write;

use serde::Deserialize;

use super::{Report, Summary};
use crate::build::require_full;
pub use many::render_many;
use outline::Detail;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExportFormat"))]
pub enum Format {
    Text,
    /// Text with a terminal's colours.
    Ansi,
    Markdown,
    Html,
    Junit,
    /// The remedy, if the options asked for one.
    Sql,
    /// The source's offending files, one path a line.
    Offenders,
    TargetOffenders,
    /// Annotations for GitHub Actions.
    Github,
    Sarif,
}

pub fn render(report: &Report, format: Format) -> String {
    require_full();
    match format {
        Format::Text | Format::Ansi => {
            text::render(&outline::outline(report, Detail::Brief), format == Format::Ansi)
        }
        Format::Markdown => markdown::render(&outline::outline(report, Detail::Brief)),
        Format::Html => html::render(&outline::outline(report, Detail::Full)),
        Format::Offenders => offenders(Some(&report.source)),
        Format::TargetOffenders => offenders(report.target.as_ref()),
        Format::Github => github::render(&annotations::of_checks(&[(None, report)]), &report.reason),
        Format::Sarif => sarif::render(&annotations::of_checks(&[(None, report)])),
        Format::Junit => junit::render(report),
        Format::Sql => sql(report).unwrap_or_default(),
    }
}

fn sql(report: &Report) -> Option<String> {
    let remedy = report.remedy.as_ref()?;
    let caveats = report.caveats.iter().map(|caveat| format!("-- NOTE: {}", printable(caveat)));
    let mut scripts = [&remedy.alter, &remedy.select].map(|script| script.trim_end().to_owned());
    if scripts.iter().all(|script| !script.is_empty()) {
        scripts[0].insert_str(0, "-- EITHER widen the target, and load the source as it is:\n");
        scripts[1]
            .insert_str(0, "-- OR leave the target as it is, and convert the source. Do not run both:\n");
    }
    Some(format!("{}\n", caveats.chain(scripts).collect::<Vec<_>>().join("\n\n").trim()))
}

fn offenders(side: Option<&Summary>) -> String {
    side.iter().flat_map(|side| &side.offenders.paths).map(|path| printable(path) + "\n").collect()
}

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
fn escape_markup(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    entities.iter().fold(printable(text), |text, (letter, entity)| text.replace(letter, entity))
}
