//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use super::annotations::{Annotation, Level, of_checks, of_many, with_slashes};
use super::escape::printable;
use super::output::Output;

pub const OUTPUT: Output = Output {
    one: |report| render(&of_checks(&[(None, report)]), &report.reason),
    many: |many| render(&of_many(many), &many.reason),
    help: Some(""),
    download: None,
};

/// Every line is a command, as the runner would look for one anywhere in any other line.
fn render(annotations: &[Annotation], reason: &str) -> String {
    let summary = format!("::notice title=parqcheck::{}\n", text(reason));
    annotations.iter().map(command).chain([summary]).collect()
}

fn command(annotation: &Annotation) -> String {
    let level = match annotation.level {
        Level::Notice => "notice",
        Level::Warning => "warning",
        Level::Error => "error",
    };
    let properties = [
        ("file", annotation.file.as_deref().map(with_slashes)),
        ("line", annotation.line.map(|line| line.to_string())),
        ("col", annotation.column.map(|column| column.to_string())),
        ("title", Some(format!("{} ({})", annotation.title, annotation.rule))),
    ];
    let stated = |(key, value): (&str, Option<String>)| {
        Some(format!("{key}={}", text(&value?).replace(':', "%3A").replace(',', "%2C")))
    };
    let properties: Vec<String> = properties.into_iter().filter_map(stated).collect();
    let remedy = annotation.finding.map(|finding| format!("%0A{}", text(finding.remedy))).unwrap_or_default();
    format!("::{level} {}::{}{remedy}\n", properties.join(","), text(&annotation.message))
}

fn text(text: &str) -> String {
    printable(text).replace('%', "%25")
}
