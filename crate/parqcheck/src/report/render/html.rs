//! The sign-off: one printable file, with no script and nothing to load.

use super::block::Block;
use super::escape::escape_markup as escape;
use super::many;
use super::outline::{Detail, outline};
use super::output::{Download, Output};
use crate::policy::Verdict;

pub const OUTPUT: Output = Output {
    one: |report| render(&outline(report, Detail::Full)),
    many: |many| render(&many::full(many)),
    help: Some("a sign-off"),
    download: Some(Download { title: "Sign-off", file: "parqcheck-sign-off.html", media_type: "text/html" }),
};

const HEAD: &str = include_str!("sign_off.html");
const SIGNATURES: &str = "<div class=\"sign\"><span>Name</span><span>Date</span><span>Signature</span></div>";

fn render(blocks: &[Block]) -> String {
    let body: Vec<String> = blocks.iter().map(block).collect();
    HEAD.replace("<!-- report -->", &body.join("\n"))
}

fn block(block: &Block) -> String {
    let class = |grade: &Option<Verdict>| grade.map_or("error", Verdict::adjective);
    match block {
        Block::Verdict(verdict, title, reason) => {
            format!("<header class=\"{}\"><h1>{title}</h1>{}</header>", class(verdict), element("p", reason))
        }
        Block::Warning(text) => {
            format!("<article class=\"coercible\"><b>Warning:</b> {}</article>", escape(text))
        }
        Block::Heading(heading) => element("h2", heading),
        Block::Paragraph(text) => element("p", text),
        Block::Bullets(bullets) => format!("<ul>{}</ul>", elements("li", bullets)),
        Block::Item(grade, label, headline, details) => {
            let details: Vec<String> =
                details.iter().map(|(caption, text)| element("dt", caption) + &element("dd", text)).collect();
            let (class, label, headline) = (class(grade), element("b", label), escape(headline));
            format!(
                "<article class=\"{class}\"><h3>{label} {headline}</h3><dl>{}</dl></article>",
                details.concat()
            )
        }
        Block::Table(rows) => {
            let body: Vec<String> =
                rows[1..].iter().map(|row| format!("<tr>{}</tr>", elements("td", row))).collect();
            format!(
                "<table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>",
                elements("th", &rows[0]),
                body.join("\n")
            )
        }
        Block::Code(code) => {
            format!("<pre>{}</pre>", code.lines().map(escape).collect::<Vec<_>>().join("\n"))
        }
        Block::PageBreak => "<hr>".into(),
        Block::Signatures => SIGNATURES.into(),
    }
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}

fn elements(tag: &str, texts: &[String]) -> String {
    texts.iter().map(|text| element(tag, text)).collect()
}
