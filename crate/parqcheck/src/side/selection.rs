//! Which of a folder's files to open.

use std::collections::HashSet;

use parqcheck_tables::Found;

use super::{Given, ReadOptions, Side, Skipped, past};
use crate::dataset::{Collector, listing};
use crate::error::{Code, Error, Result};
use crate::limits;
use crate::words::{counted, grouped, listed};

/// Returns the positions of those files. What is left out goes to `side`, and directories to `collector`.
pub fn select(
    paths: &mut [String],
    options: &ReadOptions,
    side: &mut Side,
    collector: &mut Collector,
) -> Result<Vec<usize>> {
    if paths.iter().filter(|path| !listing::is_directory(path)).count() > limits::FILES {
        let limit = grouped(limits::FILES as u64);
        let message =
            format!("The folder holds more than {limit} files, which is the limit. Check it in parts.");
        return Err(Error::new(Code::LimitExceeded, message));
    }
    let found = parqcheck_tables::find(paths, !matches!(side.given, Given::Folder | Given::FilteredFolder));
    let format = found.as_ref().map(Found::title);
    match found.filter(|_| options.plain_folder != Some(true)) {
        Some(Found::Below(tables)) => return Err(holds_tables(&tables)),
        Some(found) => return Err(listing::table_format_error(found.title())),
        None => {}
    }
    side.table_format = format;
    let since = options.since.as_ref().and_then(|since| since.parse().ok());
    let scheme = options.partitioning.clone().unwrap_or_default();
    let too_old = since.map(|since| past::too_old(paths, &scheme, since)).unwrap_or_default();
    let (mut wanted, mut directories) = (Vec::new(), Vec::new());
    for (index, path) in paths.iter_mut().enumerate() {
        if too_old.get(index) == Some(&true) {
            side.left_in_the_past += usize::from(is_candidate(path));
            continue;
        }
        let skip_reason = listing::skip_reason(path);
        if listing::is_directory(path) {
            directories.push(index);
        } else if skip_reason.is_some() && !listing::is_in_hidden_directory(path) {
            collector.add_directory(&format!("{}/", listing::directory(path)));
        }
        let record =
            (format.is_some() && listing::is_table_record(path)).then_some("a table format's record");
        match skip_reason.or(record) {
            _ if listing::is_directory(path) => {}
            Some(reason) => side.skipped.push(Skipped { file: std::mem::take(path), reason }),
            None => wanted.push(index),
        }
    }
    // A file names its partition when it is read, so only the others need take memory this early.
    let filled: HashSet<&str> = wanted.iter().map(|index| listing::directory(&paths[*index])).collect();
    for path in directories.into_iter().map(|index| &paths[index]) {
        let is_named_later = scheme.file_names.is_empty() && filled.contains(listing::directory(path));
        if !is_named_later && !listing::is_in_hidden_directory(path) {
            collector.add_directory(path);
        }
    }
    Ok(wanted)
}

fn holds_tables(tables: &[(String, &str)]) -> Error {
    let folders: Vec<String> = tables.iter().map(|(root, _)| root.trim_end_matches('/').to_owned()).collect();
    let (code, what) = match tables {
        [(_, format)] => (Code::TableFormat, format!("a table in {format} format")),
        _ => (Code::SeveralTables, counted(tables.len() as u64, "table")),
    };
    let message = format!(
        "This folder holds {what}: {}. Give a table's own folder, check each member by itself (--each), or check all \
         the files as they lie, dead ones included (--plain-folder).",
        listed(&folders, 8)
    );
    Error::new(code, message).with_choices(folders)
}

pub fn is_candidate(path: &str) -> bool {
    !listing::is_directory(path) && listing::skip_reason(path).is_none()
}
