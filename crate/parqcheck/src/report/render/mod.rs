//! A report written out. `outline` and `many` decide what a document says; `text`, `markdown` and `html` only set it.
//!
//! An output is a module with an `OUTPUT`, and a row in the list below.

mod annotations;
mod block;
mod escape;
mod estimates;
mod github;
mod html;
mod junit;
mod many;
mod markdown;
mod offenders;
mod outline;
mod output;
mod sarif;
mod sql;
mod text;

pub use escape::printable;
pub use output::{Download, Output};

use super::{ManyReport, Report};

// The help and the page list them in this order.
output::outputs! {
    Text => text::PLAIN,
    /// Text with a terminal's colours.
    Ansi => text::COLOURED,
    Markdown => markdown::OUTPUT,
    Junit => junit::OUTPUT,
    /// Annotations for GitHub Actions.
    Github => github::OUTPUT,
    Sarif => sarif::OUTPUT,
    Html => html::OUTPUT,
    /// The remedy, if the options asked for one.
    Sql => sql::OUTPUT,
    /// The source's offending files, one path a line.
    Offenders => offenders::OF_SOURCE,
    TargetOffenders => offenders::OF_TARGET,
}

pub fn render(report: &Report, format: Format) -> String {
    (format.output().one)(report)
}

pub fn render_many(many: &ManyReport, format: Format) -> String {
    (format.output().many)(many)
}
