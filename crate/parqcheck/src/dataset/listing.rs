//! Which of a folder's files count, judged by their paths alone.

use crate::error::{Code, Error};

const MARKERS: [(&str, &str); 7] = [
    ("_SUCCESS", "a job's marker"),
    ("_metadata", "a summary of other files"),
    ("_common_metadata", "a summary of other files"),
    (".DS_Store", "a file manager's record"),
    ("Thumbs.db", "a file manager's record"),
    ("desktop.ini", "a file manager's record"),
    ("_last_checkpoint", "a table format's record"),
];

pub fn file_name(path: &str) -> &str {
    last_slash(path).map_or(path, |at| &path[at + 1..])
}

pub fn directory(path: &str) -> &str {
    last_slash(path).map_or("", |at| &path[..at])
}

/// By bytes: setting up a search for a `char` takes longer than a file's name does.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// A listing marks a directory with a closing slash.
pub fn is_directory(path: &str) -> bool {
    path.ends_with('/')
}

pub fn is_named_parquet(path: &str) -> bool {
    let extension = file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension);
    ["parquet", "parq", "pq"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// What the names of one writer's files share: their separators and their extension. `None` for a name with no
/// digit, such as `README`, which is no numbered part.
pub fn name_shape(path: &str) -> Option<String> {
    let name = file_name(path);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let separators = name.chars().filter(|letter| !letter.is_alphanumeric());
    name.contains(|letter: char| letter.is_ascii_digit())
        .then(|| separators.chain(extension.chars()).collect())
}

/// Engines pass over directories that start so, unless they name a partition.
pub fn is_in_hidden_directory(path: &str) -> bool {
    directory(path)
        .split('/')
        .any(|name| name.starts_with(['_', '.']) && !name.contains('=') && name != "." && name != "..")
}

/// Why a file is not worth opening.
pub fn skip_reason(path: &str) -> Option<&'static str> {
    let name = file_name(path);
    if let Some((_, reason)) = MARKERS.iter().find(|(marker, _)| name.eq_ignore_ascii_case(marker)) {
        Some(reason)
    } else if name.as_bytes().ends_with(b".crc") {
        Some("a checksum")
    } else if name.ends_with("_$folder$") {
        Some("a directory's placeholder")
    } else if is_in_hidden_directory(path) {
        Some("in a temporary or hidden directory")
    } else if name.starts_with('.') {
        Some("a hidden file")
    } else {
        None
    }
}

/// Whether a file that is not Parquet is a tool's bookkeeping, such as `_committed_123`, rather than a stray.
pub fn is_bookkeeping(path: &str) -> bool {
    file_name(path).starts_with('_')
}

/// The table format that this one path is a mark of. A side is judged by its whole listing instead.
pub fn table_format(path: &str) -> Option<&'static str> {
    let by_folder = directory(path).split('/').find_map(|name| match name {
        "_delta_log" => Some("Delta Lake"),
        ".hoodie" => Some("Hudi"),
        _ => None,
    });
    by_folder.or((is_iceberg_record(path) && file_name(path).contains(".metadata.json")).then_some("Iceberg"))
}

pub fn is_iceberg_record(path: &str) -> bool {
    file_name(directory(path)) == "metadata"
}

/// Iceberg and Paimon keep theirs in folders that are not hidden.
pub fn is_table_record(path: &str) -> bool {
    let is_paimons = matches!(file_name(directory(path)), "snapshot" | "schema" | "manifest");
    is_iceberg_record(path) || (is_paimons && !is_named_parquet(path))
}

pub fn table_format_error(format: &str) -> Error {
    let message = format!(
        "This folder is a table in {format} format, whose log is not read. It keeps deleted and replaced files, and only its log says \
         which are live, so a verdict on all of them could mislead. Give the table's CREATE TABLE instead, or \
         check the files as a plain folder (--plain-folder)."
    );
    Error::new(Code::TableFormat, message)
}
