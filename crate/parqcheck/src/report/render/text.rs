use super::block::Block;
use super::escape::printable;
use super::many;
use super::outline::{Detail, outline};
use super::output::Output;
use crate::policy::Verdict;

pub const PLAIN: Output = Output {
    one: |report| render(&outline(report, Detail::Brief), false),
    many: |many| render(&many::brief(many), false),
    help: Some("default"),
    download: None,
};

pub const COLOURED: Output = Output {
    one: |report| render(&outline(report, Detail::Brief), true),
    many: |many| render(&many::brief(many), true),
    help: None,
    download: None,
};

const BOLD: &str = "1";
const DIM: &str = "2";
/// A table's column is padded to its widest cell, up to this many characters.
const WIDEST_COLUMN: usize = 48;

fn render(blocks: &[Block], colour: bool) -> String {
    let paint = |style: &str, text: &str| match (colour, printable(text)) {
        (true, text) => format!("\x1b[{style}m{text}\x1b[0m"),
        (false, text) => text,
    };
    let mut lines: Vec<String> = Vec::new();
    let mut after_heading = true;
    for block in blocks {
        if !std::mem::replace(&mut after_heading, matches!(block, Block::Heading(_))) {
            lines.push(String::new());
        }
        match block {
            Block::Verdict(verdict, title, reason) => {
                lines.extend([paint(style(*verdict), title), printable(reason)]);
            }
            Block::Warning(text) => {
                lines.push(paint(style(Some(Verdict::CoercibleMismatch)), &format!("! {text}")));
            }
            Block::Heading(heading) => lines.push(paint(BOLD, heading)),
            Block::Paragraph(text) => lines.push(printable(text)),
            Block::Bullets(bullets) => {
                lines.extend(bullets.iter().map(|bullet| format!("  - {}", printable(bullet))));
            }
            Block::Item(grade, label, headline, details) => {
                lines.push(format!(
                    "  {} {}",
                    paint(style(*grade), &format!("[{label}]")),
                    printable(headline)
                ));
                lines.extend(details.iter().map(|(caption, text)| match *caption {
                    "" => format!("    {}", printable(text)),
                    _ => format!("    {} {}", paint(DIM, &format!("{caption:<5}")), printable(text)),
                }));
            }
            Block::Table(rows) => {
                let aligned = align(rows).into_iter().enumerate();
                lines.extend(aligned.map(|(index, line)| if index == 0 { paint(DIM, &line) } else { line }));
            }
            Block::Code(code) => lines.extend(code.lines().map(|line| format!("  {}", printable(line)))),
            Block::Signatures | Block::PageBreak => {}
        }
    }
    lines.join("\n") + "\n"
}

fn style(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        None => "1;35",
        Some(Verdict::ExactMatch) => "1;32",
        Some(Verdict::TolerableDrift) => "1;36",
        Some(Verdict::CoercibleMismatch) => "1;33",
        Some(Verdict::IrreconcilableDrift) => "1;31",
    }
}

fn align(rows: &[Vec<String>]) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |index: usize| {
        rows.iter().map(|row| row[index].chars().count().min(WIDEST_COLUMN)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:<width$}")).collect();
        cells.concat().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
