use super::block::Block;
use super::escape::printable;
use super::many;
use super::outline::{Detail, outline};
use super::output::{Download, Output};

pub const OUTPUT: Output = Output {
    one: |report| render(&outline(report, Detail::Brief)),
    many: |many| render(&many::brief(many)),
    help: Some(""),
    download: Some(Download { title: "Markdown", file: "parqcheck-report.md", media_type: "text/markdown" }),
};

fn render(blocks: &[Block]) -> String {
    let parts: Vec<String> = blocks.iter().map(block).collect();
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Verdict(_, title, reason) => format!("## parqcheck: {title}\n\n{}", escape(reason)),
        Block::Warning(text) => format!("> **Warning:** {}", escape(text)),
        Block::Heading(heading) => format!("### {}", escape(heading)),
        Block::Paragraph(text) => escape(text),
        Block::Bullets(bullets) => lines(bullets.iter().map(|bullet| format!("- {}", escape(bullet)))),
        Block::Item(_, label, headline, details) => {
            let details = details.iter().map(|(caption, text)| match *caption {
                "" => format!("  - {}", escape(text)),
                _ => format!("  - {caption}: {}", escape(text)),
            });
            format!("- **{}**: {}\n{}", escape(label), escape(headline), lines(details))
        }
        Block::Table(rows) => {
            let line = |row: &Vec<String>| {
                format!("| {} |", row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
            };
            let mut table: Vec<String> = rows.iter().map(line).collect();
            table.insert(1, "|---".repeat(rows[0].len()) + "|");
            table.join("\n")
        }
        Block::Code(code) => {
            // A fence ends only at one as long as itself.
            let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}sql\n{}\n{fence}", lines(code.lines().map(printable)))
        }
        Block::Signatures | Block::PageBreak => String::new(),
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

/// Keeps text from becoming markup, a link, a mention or a list.
fn escape(text: &str) -> String {
    let text = printable(text.trim_start());
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let in_word = before.ends_with(|letter: char| letter.is_ascii_alphanumeric())
            && after.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '$' | '#' | '@' => true,
            '_' => !in_word,
            '-' | '+' | '=' => at == 0,
            ':' => after.starts_with("//"),
            '.' | ')' => {
                before.ends_with("www") || (at < 10 && before.bytes().all(|byte| byte.is_ascii_digit()))
            }
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([letter]));
        // Hosts find mentions after the escapes are gone; a word joiner is invisible, and stops them.
        if letter == '@' {
            escaped.push_str("&#8288;");
        }
    }
    escaped
}
