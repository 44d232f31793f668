//! SARIF 2.1.0: one run, with a result for each annotation.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use super::annotations::{Annotation, Level, of_checks, of_many, with_slashes};
use super::escape::printable;
use super::output::{Download, Output};

pub const OUTPUT: Output = Output {
    one: |report| render(&of_checks(&[(None, report)])),
    many: |many| render(&of_many(many)),
    help: Some(""),
    download: Some(Download {
        title: "SARIF",
        file: "parqcheck.sarif",
        media_type: "application/sarif+json",
    }),
};

fn render(annotations: &[Annotation]) -> String {
    let rules: BTreeMap<&str, &Annotation> =
        annotations.iter().map(|annotation| (annotation.rule.as_str(), annotation)).collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "parqcheck",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.into_values().map(rule).collect::<Value>(),
            } },
            "invocations": [{ "executionSuccessful": !annotations.iter().any(|annotation| annotation.is_unread) }],
            "columnKind": "unicodeCodePoints",
            "results": annotations.iter().map(result).collect::<Value>(),
        }],
    });
    format!("{log:#}\n")
}

fn rule(example: &Annotation) -> Value {
    let mut rule = json!({ "id": example.rule, "shortDescription": message(example.title) });
    if let Some(finding) = example.finding {
        (rule["fullDescription"], rule["help"]) = (message(finding.why), message(finding.remedy));
    }
    rule
}

fn result(annotation: &Annotation) -> Value {
    let level = match annotation.level {
        Level::Notice => "note",
        Level::Warning => "warning",
        Level::Error => "error",
    };
    let mut result =
        json!({ "ruleId": annotation.rule, "level": level, "message": message(&annotation.message) });
    let mut location = Value::Null;
    if let Some(file) = &annotation.file {
        let physical = &mut location["physicalLocation"];
        physical["artifactLocation"]["uri"] = uri(file).into();
        for (key, number) in [("startLine", annotation.line), ("startColumn", annotation.column)] {
            if let Some(number) = number {
                physical["region"][key] = number.into();
            }
        }
    }
    if let Some(finding) = annotation.finding {
        if !finding.column.is_empty() {
            location["logicalLocations"] =
                json!([{ "fullyQualifiedName": printable(&finding.column), "kind": "member" }]);
        }
        if finding.waiver.is_some() && annotation.level != Level::Error {
            result["suppressions"] =
                json!([{ "kind": "external", "justification": "The policy accepts or ignores it." }]);
        }
    }
    if !location.is_null() {
        result["locations"] = json!([location]);
    }
    result
}

/// Even plain text may hold a link, `[text](target)`, or a placeholder, `{0}`. Viewers differ on undoing the escapes,
/// so only a text that could be taken for either gets them.
fn message(text: &str) -> Value {
    let mut text = printable(text);
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    if text.split('{').skip(1).any(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit())) {
        text = text.replace('{', "{{").replace('}', "}}");
    }
    json!({ "text": text })
}

/// A relative path stays relative, so that a viewer finds it in the repository.
fn uri(file: &str) -> String {
    let path = with_slashes(file);
    let (mut uri, rest) = match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            (format!("file:///{}", &path[..2]), &path[2..])
        }
        [b'/', ..] => ("file://".to_owned(), path.as_str()),
        _ => (String::new(), path.as_str()),
    };
    for byte in rest.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~=".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
