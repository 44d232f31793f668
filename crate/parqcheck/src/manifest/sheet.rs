//! A manifest as a spreadsheet or a SQL client saves it.

use super::grid::{Grid, Place, invalid};
use super::header::is_header;
use crate::error::Result;

/// A title may take this many rows above the header.
const TITLE_ROWS: usize = 20;
const SHOWN_LETTERS: usize = 60;

pub fn read(text: &str) -> Result<Grid> {
    // Where several separators give a header, as with a lone column, the one that gives most columns is right.
    let headers = [b'|', b'\t', b';', b','].into_iter().filter_map(|separator| {
        let (at, (_, header)) =
            records(text, separator).take(TITLE_ROWS).enumerate().find(|(_, (_, cells))| is_header(cells))?;
        Some((separator, at, header))
    });
    let (separator, at, header) = headers.max_by_key(|(_, _, header)| header.len()).ok_or_else(|| {
        let first: String = text.trim_start().lines().next().unwrap_or_default().chars().take(SHOWN_LETTERS).collect();
        invalid(format!(
            "No row names a count among the manifest's columns, and the first is \"{first}\". It needs a header with rows, \
             records, count or bytes, beside a path (file or path) or the partition keys."
        ))
    })?;
    let (mut rows, mut total) = (Vec::new(), None);
    for (place, cells) in
        records(text, separator).skip(at + 1).filter(|(_, cells)| !is_decoration(cells) && *cells != header)
    {
        if is_total(&cells) {
            total = Some((place, cells));
            continue;
        }
        if cells.len() > header.len() {
            return Err(place.error("This row has more cells than the header. Put quotes around a value that holds the separator."));
        }
        rows.push((place, cells));
    }
    let facts = records(text, separator).take(at).filter_map(|(_, cells)| cells.try_into().ok()).collect();
    Ok(Grid { header, rows, facts, total })
}

/// Those that are not empty, without the empty cells at their ends.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (Place, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // A record's position is that of the blank lines before it.
    let (mut line, mut counted) = (1, 0);
    reader.into_records().flatten().filter_map(move |record| {
        let start = usize::try_from(record.position()?.byte()).ok()?;
        let start = text.len() - text.get(start..)?.trim_start_matches(['\r', '\n']).len();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim_matches('"').to_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some((Place::Line(line), cells))
    })
}

/// A rule under the header, psql's `(3 rows)`, or MySQL's `3 rows in set`.
fn is_decoration(cells: &[String]) -> bool {
    let is_tally = |only: &String| {
        (only.starts_with('(') && (only.ends_with("rows)") || only.ends_with("row)")))
            || only.contains(" rows in set")
            || only.starts_with("1 row in set")
    };
    cells.iter().all(|cell| cell.chars().all(|letter| "-+=:".contains(letter)))
        || matches!(cells, [only] if is_tally(only))
}

fn is_total(cells: &[String]) -> bool {
    let first =
        cells.iter().find(|cell| !cell.is_empty()).map(|cell| cell.to_ascii_lowercase()).unwrap_or_default();
    ["total", "totals", "grand total", "sum"].contains(&first.trim_end_matches(':'))
}
