use std::collections::BTreeMap;

use super::grid::{Grid, Place, invalid};
use super::header::{self, Meaning};
use super::{count, json, sheet, totals};
use crate::build::require_full;
use crate::error::{Code, Error, Result};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub entries: Vec<Entry>,
    /// The columns that mean nothing else, and so may be partition keys.
    pub others: Vec<String>,
    pub has_paths: bool,
    pub has_checksums: bool,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub place: Place,
    pub table: Option<String>,
    pub path: Option<String>,
    pub rows: Option<u64>,
    pub bytes: Option<u64>,
    pub others: Vec<String>,
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        require_full();
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > limits::TEXT_BYTES {
            return Err(Error::new(
                Code::LimitExceeded,
                "The manifest is longer than 16 MiB, which is the limit.",
            ));
        }
        if text.contains('\0') {
            return Err(invalid(
                "The manifest is not UTF-8 text: it may be UTF-16 or a workbook. Save it as CSV in UTF-8.",
            ));
        }
        Self::of(&if text.trim_start().starts_with(['{', '[']) {
            json::read(text)
        } else {
            sheet::read(text)
        }?)
    }

    fn of(grid: &Grid) -> Result<Self> {
        let column = |meaning| match header::find(&grid.header, meaning)[..] {
            [first, second, ..] => Err(invalid(format!(
                "The columns \"{}\" and \"{}\" mean the same here. Keep the one that describes the data.",
                grid.header[first], grid.header[second]
            ))),
            ref found => Ok(found.first().copied()),
        };
        let (path, rows, bytes, table) = (
            column(Meaning::Path)?,
            column(Meaning::Rows)?,
            column(Meaning::Bytes)?,
            column(Meaning::Table)?,
        );
        let checksums = header::find(&grid.header, Meaning::Checksum);
        let is_other = |at: &usize| {
            ![path, rows, bytes, table].contains(&Some(*at))
                && !checksums.contains(at)
                && !grid.header[*at].is_empty()
        };
        let others: Vec<usize> = (0..grid.header.len()).filter(is_other).collect();
        let entry = |(place, cells): &(Place, Vec<String>)| {
            let cell = |at: Option<usize>| cells.get(at?).filter(|cell| !cell.is_empty());
            let required = |at: Option<usize>| {
                let missing = |at: usize| {
                    place.error(&format!("\"{}\" is empty. Fill it in, or delete the row.", grid.header[at]))
                };
                at.map(|at| cell(Some(at)).cloned().ok_or_else(|| missing(at))).transpose()
            };
            let number = |text: Option<String>| {
                text.map(|text| count::parse(&text).map_err(|why| place.error(&format!("\"{text}\" {why}"))))
                    .transpose()
            };
            // A listed file that is no data, such as a README, has a size and no rows.
            let has_size = path.is_some() && cell(bytes).is_some();
            Ok(Entry {
                place: *place,
                table: required(table)?,
                path: required(path)?,
                rows: number(if has_size { cell(rows).cloned() } else { required(rows)? })?,
                bytes: number(if rows.is_some() { cell(bytes).cloned() } else { required(bytes)? })?,
                others: others.iter().map(|at| cell(Some(*at)).cloned().unwrap_or_default()).collect(),
            })
        };
        if let Some(at) = others.iter().find(|at| rows.is_none() && may_count_rows(grid, **at, path)) {
            return Err(invalid(format!(
                "No column is named as a count of rows, and \"{}\" holds numbers. Name it rows, or delete it.",
                grid.header[*at]
            )));
        }
        totals::check(grid)?;
        Ok(Self {
            entries: grid.rows.iter().map(entry).collect::<Result<_>>()?,
            others: others.iter().map(|at| grid.header[*at].clone()).collect(),
            has_paths: path.is_some(),
            has_checksums: !checksums.is_empty(),
        })
    }

    /// What it leaves unchecked, if it lists files without their rows.
    pub fn caveat(&self) -> Option<String> {
        let unused = if self.others.is_empty() {
            String::new()
        } else {
            format!(" These of its columns were not understood: {}.", crate::words::listed(&self.others, 5))
        };
        let lacks_rows = self.has_paths
            && !self.entries.is_empty()
            && self.entries.iter().all(|entry| entry.rows.is_none());
        lacks_rows
            .then(|| format!("The manifest has no count of rows, so no file's rows were checked.{unused}"))
    }

    /// The same columns, with no entry.
    pub fn emptied(&self) -> Self {
        Self { entries: Vec::new(), others: self.others.clone(), ..*self }
    }

    /// One manifest for each table that `table_of` finds. It fails with the first entry that has none.
    pub fn split(&self, table_of: impl Fn(&Entry) -> Option<String>) -> Result<BTreeMap<String, Self>> {
        let mut by_table = BTreeMap::new();
        for entry in &self.entries {
            let table = table_of(entry).ok_or_else(|| {
                entry.place.error("It is not clear which table this is of. Add a column named table.")
            })?;
            by_table.entry(table).or_insert_with(|| self.emptied()).entries.push(entry.clone());
        }
        Ok(by_table)
    }
}

/// Whether a column holds whole numbers that are neither times nor parts of the paths.
fn may_count_rows(grid: &Grid, column: usize, path: Option<usize>) -> bool {
    const EARLIEST_TIME: u64 = 1_000_000_000;
    let is_count = |cell: &String| count::parse(cell).is_ok_and(|number| number < EARLIEST_TIME);
    let mut filled = grid.rows.iter().filter_map(|(_, cells)| {
        let cell = cells.get(column).filter(|cell| !cell.is_empty())?;
        Some((cell, path.and_then(|at| cells.get(at))))
    });
    filled.clone().all(|(cell, _)| is_count(cell))
        && filled.any(|(cell, path)| path.is_none_or(|path| !path.contains(&format!("={cell}/"))))
}
